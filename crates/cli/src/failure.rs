//! Why the command refuses its input, or cannot go on.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Snippet};
use puzzle_kit::ParseError;
use puzzle_kit::text::{is_line_end, visible};

use crate::output::{Exit, tell};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Failure {
    file: Option<String>,
    message: String,
    excerpt: Option<Excerpt>,
}

/// The line at fault, cut to a length that can be shown.
#[derive(Clone, Debug)]
struct Excerpt {
    line: usize,
    text: String,
    mark: Range<usize>,
}

impl Failure {
    pub fn new<M: Display>(message: M) -> Self {
        Self { file: None, message: message.to_string(), excerpt: None }
    }

    /// A refusal that shows its place in `text`.
    pub fn at(error: &ParseError, text: &str) -> Self {
        /// The most characters that are shown before the fault, and after it.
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
        Self { file: None, message: error.to_string(), excerpt }
    }

    /// Names the file at fault, unless one is named already.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.to_string_lossy().into());
        self
    }

    /// Writes the refusal to standard error.
    pub fn report(&self) -> Exit {
        let Self { file, message, excerpt } = self;
        let title =
            visible(&file.as_ref().map_or(message.clone(), |file| format!("{file}: {message}")));
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(Excerpt { line, text, mark }) = excerpt {
            let mark = AnnotationKind::Primary.span(mark.clone());
            group = group.element(Snippet::source(text).line_start(*line).annotation(mark));
        }
        tell(group);
        Exit::BadInput
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
