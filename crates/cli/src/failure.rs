//! How the command ends, and how it says why.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use puzzle_kit::ParseError;
use puzzle_kit::text::{is_line_end, visible};

/// The exit code. With several files, the highest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// The burrow is unsolvable, or the plan is illegal or incomplete.
    Refuted = 1,
    BadInput = 2,
    Stopped = 3,
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// Whoever read the output has gone, which is no cause for a message.
    ClosedPipe,
    Refused {
        file: Option<String>,
        message: String,
        excerpt: Option<Excerpt>,
    },
}

/// The line at fault, cut to a length that can be shown.
#[derive(Clone, Debug)]
pub struct Excerpt {
    line: usize,
    text: String,
    mark: Range<usize>,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Refused { file: None, message: message.to_string(), excerpt: None }
    }

    /// A refusal that shows its place in `text`.
    pub fn at(error: &ParseError, text: &str) -> Self {
        const REACH: usize = 200;
        let in_line = |c: &char| !is_line_end(*c) && *c != '\u{feff}';
        let forwards =
            |text: &str| visible(&text.chars().take_while(in_line).take(REACH).collect::<String>());
        let Range { start, end } = error.span;
        let backwards: Vec<char> =
            text[..start].chars().rev().take_while(in_line).take(REACH).collect();
        let before = visible(&backwards.iter().rev().collect::<String>());
        let mark = before.len()..before.len() + forwards(&text[start..end]).len();
        let excerpt = Excerpt { line: error.line, text: before + &forwards(&text[start..]), mark };
        let excerpt = (!excerpt.text.trim().is_empty()).then_some(excerpt);
        Self::Refused { file: None, message: error.to_string(), excerpt }
    }

    /// Names the file at fault, unless one is named already.
    pub fn in_file(mut self, name: &str) -> Self {
        if let Self::Refused { file: file @ None, .. } = &mut self {
            *file = Some(name.to_owned());
        }
        self
    }

    /// Writes the refusal to standard error.
    pub fn report(&self) -> Exit {
        if let Self::Refused { file, message, excerpt } = self {
            let title = visible(
                &file.as_ref().map_or(message.clone(), |file| format!("{file}: {message}")),
            );
            let mut group = Group::with_title(Level::ERROR.primary_title(title));
            if let Some(Excerpt { line, text, mark }) = excerpt {
                let mark = AnnotationKind::Primary.span(mark.clone());
                group = group.element(Snippet::source(text).line_start(*line).annotation(mark));
            }
            // If standard error is closed too, there is nobody left to tell.
            let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
        }
        Exit::BadInput
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClosedPipe => f.write_str("the output was closed"),
            Self::Refused { message, .. } => f.write_str(message),
        }
    }
}

/// Only output errors come this way. Each read names its own file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format_args!("cannot write the output: {error}")),
        }
    }
}

impl From<amphipod::Error> for Failure {
    fn from(error: amphipod::Error) -> Self {
        Self::new(error)
    }
}

impl From<geodes::Error> for Failure {
    fn from(error: geodes::Error) -> Self {
        Self::new(error)
    }
}
