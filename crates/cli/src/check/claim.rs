//! A plan as it was read, before any rule has been applied to it.

use puzzle_kit::ParseError;

use super::json_value::Json;
use crate::failure::Failure;
use crate::profile::StepForm;
use crate::question::Variant;

/// The most parts that plan text or one JSON line may hold.
pub const MAX_PARTS: usize = 64;

#[derive(Default)]
pub struct Claim<S> {
    /// Where it starts in the file, counted from 1.
    pub line: usize,
    /// The question that the plan says it answers.
    pub variant: Variant,
    pub steps: S,
    /// The form of the steps that it has for another puzzle, if it has any.
    pub foreign: Option<&'static StepForm>,
}

/// One puzzle's steps, as plan text and JSON hold them.
pub trait Steps: Default {
    /// Adds the step in `line`, a slice of `source`. Returns `false` if the line is no such step.
    fn add_line(&mut self, source: &str, line: &str) -> Result<bool, ParseError>;

    fn is_empty(&self) -> bool;

    /// Reads the value of its [`StepForm::json_field`].
    fn from_json(value: Json) -> Result<Self, Failure>;
}
