//! What a command leaves behind: its results, its exit code and the reason for that.

use std::cmp::Ordering;
use std::fmt;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use puzzle_kit::Status;
use puzzle_kit::text::visible;
use serde::Serialize;

use crate::answer::Answer;
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::json::Line;

/// The exit code. With several files, the highest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// The puzzle is unsolvable, or the plan is illegal or incomplete.
    Refuted = 1,
    BadInput = 2,
    Stopped = 3,
}

impl From<&Status<u64>> for Exit {
    fn from(status: &Status<u64>) -> Self {
        match status {
            Status::Optimal(_) => Self::Done,
            Status::Unsolvable => Self::Refuted,
            Status::Stopped { .. } | Status::Failed(_) => Self::Stopped,
        }
    }
}

pub struct Output {
    pub stdout: BufWriter<Stdout>,
    /// The highest exit code so far, and the first result that called for it.
    exit: Exit,
    reason: String,
    /// How many later results called for the same code.
    others: usize,
}

impl Output {
    pub fn new() -> Self {
        let stdout = BufWriter::with_capacity(1 << 16, io::stdout());
        Self { stdout, exit: Exit::Done, reason: String::new(), others: 0 }
    }

    /// For `write!`.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        written(self.stdout.write_fmt(text))
    }

    /// Writes one JSON line about `file`, with the fields of `rest`.
    pub fn json(&mut self, file: &Path, rest: impl Serialize) -> Result<()> {
        let line = serde_json::to_writer(&mut self.stdout, &Line::new(file, rest));
        written(line.map_err(io::Error::from).and_then(|()| writeln!(self.stdout)))
    }

    pub fn flush(&mut self) -> Result<()> {
        written(self.stdout.flush())
    }

    /// Takes account of one result, and asks for its `reason` if that may have to be given.
    pub fn record(&mut self, exit: Exit, reason: impl FnOnce() -> String) {
        match exit.cmp(&self.exit) {
            Ordering::Greater => (self.exit, self.reason, self.others) = (exit, reason(), 0),
            Ordering::Equal => self.others += 1,
            Ordering::Less => {}
        }
    }

    /// Takes account of an `answer` about `file`.
    pub fn record_answer(&mut self, file: &Path, answer: &Answer<impl Frontend>) {
        let Answer { question, status, .. } = answer;
        self.record(status.into(), || {
            format!("{}: {}: {status}", file.display(), question.title())
        });
    }

    /// Writes the reason for a code of 1 or 3 to standard error. Bad input has had its own message.
    pub fn end(self) -> Exit {
        match (self.exit, self.others) {
            (Exit::Done | Exit::BadInput, _) => {}
            (_, 0) => note(&self.reason),
            (_, others) => note(&format!("{} (and {others} more)", self.reason)),
        }
        self.exit
    }
}

/// The `result` of a write to standard output. A reader that has gone is no failure: the command
/// goes on, so that its exit code is the same as if all had been read.
pub fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("cannot write the output: {error}")))
        }
        _ => Ok(()),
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
