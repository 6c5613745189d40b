//! The exit code, and the reason for it.

use std::cmp::Ordering;
use std::io::Write;
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use puzzle_kit::Status;
use puzzle_kit::text::visible;

/// The exit code. With several files, the highest stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done = 0,
    /// The puzzle is unsolvable, or the plan is illegal or incomplete.
    Refuted = 1,
    BadInput = 2,
    Stopped = 3,
}

/// The highest exit code so far, with the first result that called for it.
#[derive(Default)]
#[must_use]
pub struct Ending {
    exit: Exit,
    reason: String,
    /// How many later results called for the same code.
    others: usize,
}

impl Ending {
    /// Takes account of one result, and asks for its `reason` if that may have to be given.
    pub fn record(&mut self, exit: Exit, reason: impl FnOnce() -> String) {
        match exit.cmp(&self.exit) {
            Ordering::Greater => *self = Self { exit, reason: reason(), others: 0 },
            Ordering::Equal => self.others += 1,
            Ordering::Less => {}
        }
    }

    /// Takes account of the `status` of a search on `file`, which the reason calls by its `title`.
    pub fn record_status(
        &mut self,
        status: Status<u64>,
        file: &Path,
        title: impl FnOnce() -> String,
    ) {
        let exit = match status {
            Status::Optimal(_) => Exit::Done,
            Status::Unsolvable => Exit::Refuted,
            Status::Stopped { .. } | Status::Failed(_) => Exit::Stopped,
        };
        self.record(exit, || format!("{}: {}: {status}", file.display(), title()));
    }

    /// Writes the reason for a code of 1 or 3 to standard error. Bad input has had its own message.
    pub fn report(self) -> Exit {
        match (self.exit, self.others) {
            (Exit::Done | Exit::BadInput, _) => {}
            (_, 0) => note(&self.reason),
            (_, others) => note(&format!("{} (and {others} more)", self.reason)),
        }
        self.exit
    }
}

/// Writes a line to standard error that is not about bad input.
pub fn note(text: &str) {
    tell(Group::with_title(Level::NOTE.primary_title(visible(text))));
}

/// Writes a message to standard error. A failure is ignored, as there is nowhere to report it.
pub fn tell(message: Group) {
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[message]));
}
