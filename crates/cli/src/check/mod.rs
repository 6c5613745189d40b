//! Checking plans: reading them, matching each to its question, and reporting what is found.
//!
//! What a step is, and how a plan is judged, is up to each puzzle's folder.

mod claim;
pub mod finding;
mod json;
mod json_value;
mod read;
mod text;

use std::path::Path;

use puzzle_kit::{InputKind, Options};

use crate::context::Context;
use crate::failure::Failure;
use crate::input;
use crate::profile::Profile;
use crate::question::{Configurable, HORIZON, Question, Variant};
pub use claim::{Claim, Steps};
use finding::Finding;
pub use json_value::Json;
pub use read::plans as read_plans;
pub use text::{MAX_MOVES, numbers_after, past_limit};

/// Receives each finding as soon as it is made.
pub type OnFinding<'a> = dyn FnMut(Finding) -> Result<(), Failure> + 'a;

/// A puzzle whose plans can be checked.
pub trait Checkable: Configurable {
    type Steps: Steps;

    /// For a message: its own forms of a plan, and its plan text.
    const FORMS: &str;

    /// The plans that `source` holds in forms other than JSON and plan text, in order.
    fn read_own_forms(&self, _source: &str, _request: &Request) -> Plans<Self> {
        Ok(Vec::new())
    }

    /// The plans in a `source` that reads as the plan text `claims`. Its comments may hold a plan
    /// in another form, on which the steps are only notes.
    fn reconsider(
        &self,
        claims: Vec<Claim<Self::Steps>>,
        _source: &str,
        _request: &Request,
    ) -> Vec<Claim<Self::Steps>> {
        claims
    }

    /// For a `source` without a plan: the line that comes nearest to one, and why it is none.
    fn why_no_plan(_source: &str) -> Option<(&str, String)> {
        None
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

/// What the command line asks for.
pub struct Request<'a> {
    pub puzzles: &'static [Profile],
    /// The name of the input.
    pub file: &'a Path,
    pub variant: &'a Variant,
    /// For a list: the item to check, or the one that a plan without an id is for.
    pub only: Option<u32>,
}

/// One run of `statewalk check`.
pub struct Checker<'a> {
    pub context: &'a Context,
    pub request: Request<'a>,
    /// The name of the file of plans.
    pub plan: &'a Path,
    pub report: &'a mut OnFinding<'a>,
}

impl Checker<'_> {
    /// Checks every plan that the command line asks for against `input`.
    pub fn check<P: Checkable>(&mut self, input: P) -> Result<(), Failure> {
        // The item asked for must exist, even if there is no plan for it.
        input.only(self.request.only)?;
        let claims = input::read(self.plan, |source| read_plans(&input, source, &self.request))?;
        let part = self.request.variant.part;
        (claims.iter().filter(|claim| may_match(claim.variant.part, part)))
            .try_for_each(|claim| self.check_claim(input.clone(), claim))
            .map_err(|failure| failure.in_file(&self.plan.to_string_lossy()))
    }

    fn check_claim<P: Checkable>(
        &mut self,
        input: P,
        claim: &Claim<P::Steps>,
    ) -> Result<(), Failure> {
        let Request { puzzles, variant, only, .. } = self.request;
        let questions = merge(variant, &claim.variant)?.sole_questions(input, puzzles)?;
        if let Some(form) = claim.foreign {
            let (holds, kind) = (if P::IS_LIST { "holds" } else { "is" }, InputKind::of::<P>());
            let message = format!("this plan {}, but the input {holds} {kind}", form.effect);
            return Err(Failure::new(message));
        }
        self.context.alone(|options| {
            P::check_steps(&questions[0], &claim.steps, only, options, self.report)
        })
    }
}

impl Variant {
    /// Whether it says which part or which horizon a plan is for.
    fn names_question(&self) -> bool {
        self.part.is_some() || self.settings.contains_key(HORIZON)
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
