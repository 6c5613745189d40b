//! `statewalk check`: reading plans, matching each to its question, and reporting what is found.
//!
//! What a step is, and how a plan is judged, is up to each puzzle's folder.

pub mod finding;
mod json;
mod object;
mod read;
mod steps;
mod text;

use puzzle_kit::{InputKind, Options};

use crate::args::Check;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::input;
use crate::output::Output;
use crate::question::{Question, Variant};
use finding::Finding;
pub use object::Object;
pub use read::plans as read_plans;
pub use steps::{Claim, Claims, StepForm, Steps};
pub use text::{MAX_MOVES, numbers_after, past_limit};

/// Receives each finding as soon as it is made.
pub type OnFinding<'a> = dyn FnMut(Finding) -> Result<()> + 'a;

/// Checks every plan that `args` ask for against `input`. The puzzle's `judge` applies its rules.
pub fn run<P: Frontend, S: Steps<Puzzle = P>>(
    input: &P,
    args: &Check,
    context: &Context,
    out: &mut Output,
    judge: impl Fn(&Question<P>, &S, &Options, &mut OnFinding) -> Result<()>,
) -> Result<()> {
    // The item asked for must exist, even if there is no plan for it.
    input.only(args.blueprint)?;
    let claims = input::read(&args.plan, |source| read_plans::<S>(input, source, args))?;
    let (given, mut has_findings) = (&args.search.variant, false);
    let mut report = |finding: Finding| {
        has_findings = true;
        out.record(finding.exit(), || format!("{}: {}", args.plan.display(), finding.summary()));
        context.hide_progress();
        if args.json { out.json(&args.file, finding) } else { write!(out, "{finding}") }
    };
    let check = |claim: &Claim<S>| {
        let questions = merge(given, &claim.variant)?.sole_questions(input)?;
        if let Some(StepForm { effect, .. }) = claim.foreign {
            let (holds, kind) = (if P::IS_LIST { "holds" } else { "is" }, InputKind::of::<P>());
            return Err(Failure::new(format!("this plan {effect}, but the input {holds} {kind}")));
        }
        context.alone(|options| judge(&questions[0], &claim.steps, options, &mut report))
    };
    let mut asked_for = claims.iter().filter(|claim| may_match(claim.variant.part, given.part));
    asked_for.try_for_each(check).map_err(|failure| failure.in_file(&args.plan))?;
    let no_plan = Failure::new("there is no plan here for the part or blueprint asked for");
    if has_findings { Ok(()) } else { Err(no_plan.in_file(&args.plan)) }
}

/// Whether two choices agree, or either is left open.
pub fn may_match<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

/// The question that the command line and the plan describe between them.
fn merge(given: &Variant, stored: &Variant) -> Result<Variant> {
    let mut settings = given.settings.clone();
    for (name, numbers) in &stored.settings {
        if settings.insert(name, numbers.clone()).is_some_and(|given| given != *numbers) {
            let message = format!("the plan was made with other {name} than --{name} gives");
            return Err(Failure::new(message));
        }
    }
    Ok(Variant { part: given.part.or(stored.part), settings })
}
