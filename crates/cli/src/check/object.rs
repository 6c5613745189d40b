//! A JSON object that is parsed one field at a time, as the fields that matter depend on the puzzle.

use std::collections::BTreeMap;

use puzzle_kit::text::span_of;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::failure::{Failure, Result};

pub type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub struct Object<'a> {
    /// The whole text, in which errors are given their place.
    pub source: &'a str,
    pub fields: Fields<'a>,
}

impl<'a> Object<'a> {
    /// The text of the field `name`, unless it is missing or `null`.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.fields.get(name).map(|value| value.get()).filter(|&value| value != "null")
    }

    /// Parses that text.
    pub fn get<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text| serde_json::from_str(text).map_err(|it| locate(&it, text, self.source));
        self.text(name).map(parse).transpose()
    }
}

/// The refusal for an `error` whose line and column count from the start of `part` of `source`.
pub fn locate(error: &serde_json::Error, part: &str, source: &str) -> Failure {
    let before = &source[..span_of(part, source).start];
    let indent = before.rsplit('\n').next().filter(|_| error.line() == 1).map(str::len);
    let line = before.matches('\n').count() + error.line();
    let column = indent.unwrap_or(0) + error.column();
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    not_a_plan(format_args!("{cause} at line {line} column {column}"))
}

pub fn not_a_plan(cause: impl std::fmt::Display) -> Failure {
    Failure::new(format_args!("this is not a plan in JSON: {cause}"))
}
