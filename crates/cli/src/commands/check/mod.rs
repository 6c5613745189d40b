//! `statewalk check`.

mod builds;
mod finding;
mod moves;

use std::collections::HashMap;
use std::io::Write;

use geodes::Blueprint;

use crate::args::{Check, Variant};
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::{self, Puzzle, is_standard_stream};
use crate::plan::json::{self, Results};
use crate::plan::{self, BuildOrder, Claim};
use crate::question::{Question, Subject};
use finding::Finding;

pub fn run(args: &Check, out: &mut impl Write) -> Result<Exit, Failure> {
    if is_standard_stream(&args.file) && is_standard_stream(&args.plan) {
        return Err(Failure::new("the input and the plan cannot both be standard input"));
    }
    let context = Context::new(args.search.algorithm, args.search.limits);
    let puzzle = Puzzle::load(&args.file)?;
    let claims = input::read(&args.plan, |source| plan::parse(source, &args.file))?;
    let in_plan = |failure: Failure| failure.in_file(&args.plan.to_string_lossy());

    let given = &args.search.variant;
    let (mut first, mut findings): (Option<Question>, Vec<Finding>) = (None, Vec::new());
    for claim in
        claims.iter().filter(|it| it.variant.part.zip(given.part).is_none_or(|(a, b)| a == b))
    {
        let question = merge(given, &claim.variant)
            .map_err(in_plan)?
            .sole_questions(&puzzle)
            .map_err(in_plan)?[0];
        findings
            .extend(check(&context, &puzzle, &question, claim, args.blueprint).map_err(in_plan)?);
        first = first.or(Some(question));
    }
    let Some(first) = first.filter(|_| !findings.is_empty()) else {
        return Err(in_plan(Failure::new(
            "there is no plan here for the part or blueprint asked for",
        )));
    };

    let exit = findings.iter().map(Finding::exit).fold(Exit::Done, Exit::max);
    match args.json {
        true => {
            json::write_line(out, &args.file.to_string_lossy(), Results::new(&first, findings))?
        }
        false => findings.iter().try_for_each(|finding| write!(out, "{finding}"))?,
    }
    Ok(exit)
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

fn check(
    context: &Context,
    puzzle: &Puzzle,
    question: &Question,
    claim: &Claim,
    only: Option<u32>,
) -> Result<Vec<Finding>, Failure> {
    let default = puzzle.blueprint(only)?;
    match (question.subject, puzzle) {
        (Subject::Burrow(burrow), _) if claim.orders.is_empty() => Ok(vec![
            context.alone(|options| moves::check(question, &burrow, &claim.moves, options))?,
        ]),
        (Subject::Blueprints(_, scenario, _), Puzzle::Geodes(all)) if claim.moves.is_empty() => {
            let by_id: HashMap<u32, &Blueprint> = all.iter().map(|it| (it.id(), it)).collect();
            let nothing = [BuildOrder::default()];
            let orders = if claim.orders.is_empty() { &nothing[..] } else { &claim.orders };
            let wanted =
                orders.iter().filter(|order| order.blueprint.zip(only).is_none_or(|(a, b)| a == b));
            context.alone(|options| {
                let check = |order: &BuildOrder| {
                    let blueprint = order.blueprint.map_or(default, |id| by_id.get(&id).copied());
                    let unknown = || {
                        Failure::new(format_args!(
                            "the input has no blueprint {}",
                            order.blueprint.unwrap_or(0)
                        ))
                    };
                    builds::check(
                        question,
                        blueprint.ok_or_else(unknown)?,
                        &scenario,
                        &order.builds,
                        options,
                    )
                };
                wanted.map(check).collect()
            })
        }
        (Subject::Burrow(_), _) => {
            Err(Failure::new("this plan builds robots, but the input is a burrow"))
        }
        _ => Err(Failure::new("this plan moves amphipods, but the input holds blueprints")),
    }
}
