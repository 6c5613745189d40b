//! `statewalk check`.

mod builds;
mod finding;
mod moves;

use std::collections::HashMap;
use std::io::Write;

use geodes::Blueprint;
use puzzle_kit::Options;

use crate::args::{Check, Variant};
use crate::context::Context;
use crate::ending::Ending;
use crate::failure::{Failure, written};
use crate::input::{self, Puzzle, is_standard_stream};
use crate::plan::{self, BuildOrder, Claim, json};
use crate::question::{Question, Subject};
use finding::Finding;

pub fn run(args: &Check, out: &mut impl Write) -> Result<Ending, Failure> {
    if is_standard_stream(&args.file) && is_standard_stream(&args.plan) {
        return Err(Failure::new("the input and the plan cannot both be standard input"));
    }
    let context = Context::new(args.search.algorithm, args.search.limits);
    let puzzle = Puzzle::load(&args.file)?;
    let claims = input::read(&args.plan, |source| plan::parse(source, &args.file))?;
    let in_plan = |failure: Failure| failure.in_file(&args.plan.to_string_lossy());

    let given = &args.search.variant;
    let mut ending: Option<Ending> = None;
    for claim in claims.iter().filter(|it| may_match(it.variant.part, given.part)) {
        let asked = merge(given, &claim.variant).and_then(|it| it.sole_questions(&puzzle));
        let question = asked.map_err(in_plan)?[0];
        let tell = |finding: Finding| {
            let reason = || format!("{}: {}", args.plan.display(), finding.summary());
            ending.get_or_insert_default().record(finding.exit(), reason);
            context.hide_progress();
            written(match args.json {
                true => json::write_line(out, &args.file, finding),
                false => write!(out, "{finding}"),
            })
        };
        context
            .alone(|options| check(options, &puzzle, &question, claim, args.blueprint, tell))
            .map_err(in_plan)?;
    }
    ending.ok_or_else(|| {
        in_plan(Failure::new("there is no plan here for the part or blueprint asked for"))
    })
}

/// Whether two choices agree, or either is left open.
fn may_match<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

/// The question that the command line and the plan describe between them.
fn merge(given: &Variant, stored: &Variant) -> Result<Variant, Failure> {
    fn agree<T: Clone + PartialEq>(
        name: &str,
        given: &Option<T>,
        stored: &Option<T>,
    ) -> Result<Option<T>, Failure> {
        match (given, stored) {
            (Some(a), Some(b)) if a != b => Err(Failure::new(format_args!(
                "the plan was made with other {name} than --{name} gives"
            ))),
            _ => Ok(given.clone().or(stored.clone())),
        }
    }
    Ok(Variant {
        part: given.part.or(stored.part),
        minutes: agree("minutes", &given.minutes, &stored.minutes)?,
        robots: agree("robots", &given.robots, &stored.robots)?,
        stock: agree("stock", &given.stock, &stored.stock)?,
        weights: agree("weights", &given.weights, &stored.weights)?,
    })
}

/// Checks each plan in `claim`, or `only` that for one blueprint, and `tell`s what it finds.
fn check(
    options: &Options,
    puzzle: &Puzzle,
    question: &Question,
    claim: &Claim,
    only: Option<u32>,
    mut tell: impl FnMut(Finding) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let default = puzzle.blueprint(only)?;
    match (question.subject, puzzle) {
        (Subject::Burrow(burrow), _) if claim.orders.is_empty() => {
            tell(moves::check(question, &burrow, &claim.moves, options)?)
        }
        (Subject::Blueprints(_, scenario, _), Puzzle::Geodes(all)) if claim.moves.is_empty() => {
            let by_id: HashMap<u32, &Blueprint> = all.iter().map(|it| (it.id(), it)).collect();
            let nothing = [BuildOrder::default()];
            let orders = if claim.orders.is_empty() { &nothing[..] } else { &claim.orders };
            for order in orders.iter().filter(|order| may_match(order.blueprint, only)) {
                let Some(blueprint) = order.blueprint.map_or(default, |id| by_id.get(&id).copied())
                else {
                    let id = order.blueprint.unwrap_or(0);
                    return Err(Failure::new(format_args!("the input has no blueprint {id}")));
                };
                tell(builds::check(question, blueprint, &scenario, &order.builds, options)?)?;
            }
            Ok(())
        }
        (Subject::Burrow(_), _) => {
            Err(Failure::new("this plan builds robots, but the input is a burrow"))
        }
        _ => Err(Failure::new("this plan moves amphipods, but the input holds blueprints")),
    }
}
