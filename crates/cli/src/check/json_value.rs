//! JSON that is parsed one field at a time, with errors that give their place in the whole source.

use std::collections::BTreeMap;

use puzzle_kit::text::span_of;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::failure::Failure;

/// The fields of an object, not yet parsed: which of them matter depends on the puzzle.
pub type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// One value in a JSON source.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    source: &'a str,
    pub value: &'a str,
}

impl<'a> Json<'a> {
    /// The field `name` of an object in `source`, unless it is missing or `null`.
    pub fn field(source: &'a str, fields: &Fields<'a>, name: &str) -> Option<Self> {
        let value = fields.get(name)?.get();
        (value != "null").then_some(Self { source, value })
    }

    /// The `value` that is a slice of `source`.
    pub fn at(source: &'a str, value: &'a str) -> Self {
        Self { source, value }
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T, Failure> {
        serde_json::from_str(self.value).map_err(|error| self.locate(&error))
    }

    /// The refusal for an `error` whose line and column count from the start of this value.
    pub fn locate(self, error: &serde_json::Error) -> Failure {
        let before = &self.source[..span_of(self.value, self.source).start];
        let indent = before.rsplit('\n').next().filter(|_| error.line() == 1).map(str::len);
        let line = before.matches('\n').count() + error.line();
        let column = indent.unwrap_or(0) + error.column();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        not_a_plan(format_args!("{cause} at line {line} column {column}"))
    }
}

/// Parses the field `name` of an object in `source`.
pub fn get<'a, T: Deserialize<'a>>(
    source: &'a str,
    fields: &Fields<'a>,
    name: &str,
) -> Result<Option<T>, Failure> {
    Json::field(source, fields, name).map(Json::parse).transpose()
}

pub fn not_a_plan(cause: impl std::fmt::Display) -> Failure {
    Failure::new(format_args!("this is not a plan in JSON: {cause}"))
}
