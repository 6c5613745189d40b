//! An error with its place in the text.

use std::ops::Range;

use crate::text::{is_line_end, lines, quote, span_of};

/// Why a text is refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
    /// The cause, in the puzzle's words.
    pub message: String,
}

impl ParseError {
    /// An error about the bytes `span` of `text`.
    #[cold]
    #[must_use]
    pub fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let before = text.get(..span.start).unwrap_or(text).trim_start_matches('\u{feff}');
        let (mut line, mut column, mut previous) = (1, 1, '\0');
        for c in before.chars() {
            line += usize::from(is_line_end(c) && (previous, c) != ('\r', '\n'));
            column = if is_line_end(c) { 1 } else { column + 1 };
            previous = c;
        }
        Self { line, column, span, message: message.into() }
    }

    /// An error about `part`, which is a slice of `text`.
    #[must_use]
    pub fn at(text: &str, part: &str, message: impl Into<String>) -> Self {
        Self::new(text, span_of(part, text), message)
    }

    /// The error for a text that has no `puzzle` in it at all.
    #[must_use]
    pub fn nothing_found(text: &str, puzzle: &str) -> Self {
        let Some(first) = lines(text).next() else {
            return Self::new(text, 0..0, format!("the file is empty; expected a {puzzle}"));
        };
        let hint = match first.to_ascii_lowercase().contains("log in") {
            true => "; that is the site's log-in message, so log in and save your input again",
            false => "",
        };
        Self::at(text, first, format!("this is no {puzzle}: it starts with {}{hint}", quote(first)))
    }
}
