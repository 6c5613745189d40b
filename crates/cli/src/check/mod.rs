//! Checking plans: reading them, matching each to its question, and reporting what is found.
//!
//! What a step is, and how a plan is judged, is up to each puzzle's folder.

mod claim;
pub mod finding;
mod json;
mod json_value;
mod text;

use std::path::Path;

use puzzle_kit::text::is_blank;
use puzzle_kit::{InputKind, Options};

use crate::context::Context;
use crate::failure::Failure;
use crate::input;
use crate::profile::Profile;
use crate::question::{Configurable, Question, Variant};
pub use claim::{Claim, Steps};
use finding::Finding;
pub use json_value::Json;
pub use text::{MAX_MOVES, numbers_after, past_limit};

/// Receives each finding as soon as it is made.
pub type OnFinding<'a> = dyn FnMut(Finding) -> Result<(), Failure> + 'a;

/// A puzzle whose plans can be checked.
pub trait Checkable: Configurable {
    type Steps: Steps;

    /// The plans in `source`, in order. A puzzle that has forms of its own tries them here.
    fn read_plans(&self, source: &str, checker: &Checker) -> Plans<Self> {
        read_json_or_text::<Self>(source, checker.file, checker.puzzles)
    }

    /// Checks each plan in `steps`, or `only` the one for that item of a list.
    fn check_steps(
        question: &Question<Self>,
        steps: &Self::Steps,
        only: Option<u32>,
        options: &Options,
        report: &mut OnFinding,
    ) -> Result<(), Failure>;
}

pub type Plans<P> = Result<Vec<Claim<<P as Checkable>::Steps>>, Failure>;

/// Reads the two forms that every puzzle has. JSON lines must have one for the input `file`.
pub fn read_json_or_text<P: Checkable>(
    source: &str,
    file: &Path,
    puzzles: &'static [Profile],
) -> Plans<P> {
    match source.trim_start_matches(is_blank).starts_with('{') {
        true => json::parse(source, file, P::NAME, puzzles),
        false => text::parse(source, puzzles).map_err(|error| Failure::at(&error, source)),
    }
}

/// One run of `statewalk check`.
pub struct Checker<'a> {
    pub context: &'a Context,
    pub puzzles: &'static [Profile],
    /// The names of the input and of the file of plans.
    pub file: &'a Path,
    pub plan: &'a Path,
    /// What the command line asks for.
    pub variant: &'a Variant,
    pub only: Option<u32>,
    pub report: &'a mut OnFinding<'a>,
}

impl Checker<'_> {
    /// Checks every plan that the command line asks for against `input`.
    pub fn check<P: Checkable>(&mut self, input: P) -> Result<(), Failure> {
        let claims = input::read(self.plan, |source| input.read_plans(source, self))?;
        let part = self.variant.part;
        (claims.iter().filter(|claim| may_match(claim.variant.part, part)))
            .try_for_each(|claim| self.check_claim(input.clone(), claim))
            .map_err(|failure| failure.in_file(&self.plan.to_string_lossy()))
    }

    fn check_claim<P: Checkable>(
        &mut self,
        input: P,
        claim: &Claim<P::Steps>,
    ) -> Result<(), Failure> {
        let questions = merge(self.variant, &claim.variant)?.sole_questions(input, self.puzzles)?;
        // The item asked for must exist, even if there is no plan for it.
        questions[0].only(self.only)?;
        if let Some(form) = claim.foreign {
            let (holds, kind) = (if P::IS_LIST { "holds" } else { "is" }, InputKind::of::<P>());
            let message = format!("this plan {}, but the input {holds} {kind}", form.effect);
            return Err(Failure::new(message));
        }
        self.context.alone(|options| {
            P::check_steps(&questions[0], &claim.steps, self.only, options, self.report)
        })
    }
}

/// Whether two choices agree, or either is left open.
pub fn may_match<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

/// The question that the command line and the plan describe between them.
fn merge(given: &Variant, stored: &Variant) -> Result<Variant, Failure> {
    let mut settings = given.settings.clone();
    for (name, numbers) in &stored.settings {
        if settings.insert(name, numbers.clone()).is_some_and(|given| given != *numbers) {
            let message = format!("the plan was made with other {name} than --{name} gives");
            return Err(Failure::new(message));
        }
    }
    Ok(Variant { part: given.part.or(stored.part), settings })
}
