//! A plan as it was read, and what `check` needs of a puzzle to read it.

use puzzle_kit::ParseError;

use super::Object;
use crate::args::Check;
use crate::failure::Result;
use crate::frontend::Frontend;
use crate::question::Variant;

/// The most parts that plan text or one JSON line may hold.
pub const MAX_PARTS: usize = 64;

/// A plan, before any rule has been applied to it.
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

pub type Claims<S> = Vec<Claim<S>>;

/// How a puzzle's steps are written. With it, `check` can tell that a plan is for another puzzle.
pub struct StepForm {
    /// For messages: "a build such as `3 clay`".
    pub example: &'static str,
    /// For messages: this plan "builds robots".
    pub effect: &'static str,
    /// The field of a JSON result that holds the steps.
    pub json_field: &'static str,
    /// Whether a line of plan text is one of these steps, even a faulty one.
    pub is_step: fn(&str) -> bool,
}

/// One puzzle's steps, as somebody wrote them.
pub trait Steps: Default {
    type Puzzle: Frontend;

    /// For a message: the puzzle's own forms of a plan, and its plan text.
    const FORMS: &str;

    fn is_empty(&self) -> bool;

    /// Adds the step in `line`, a slice of `source`. Returns `false` if the line is no such step.
    fn add_line(&mut self, source: &str, line: &str) -> Result<bool, ParseError>;

    /// Reads the [`StepForm::json_field`] of a JSON `result`.
    fn from_json(result: &Object) -> Result<Self>;

    /// The plans that a text holds in forms other than JSON and plan text, in order.
    fn read_own_forms(_: &Self::Puzzle, _: &str, _: &Check) -> Result<Claims<Self>> {
        Ok(Vec::new())
    }

    /// The plans in a text that reads as the plan text `listed`. Its comments may hold a plan in
    /// another form, on which the steps are only notes.
    fn reconsider(listed: Claims<Self>, _: &Self::Puzzle, _: &str, _: &Check) -> Claims<Self> {
        listed
    }

    /// For a text without a plan: the line that comes nearest to one, and why it is none.
    fn why_no_plan(_: &str) -> Option<(&str, String)> {
        None
    }
}
