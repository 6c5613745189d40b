//! The tuned solver: decide who waits where, and move afterwards.
//!
//! Every solution pays the unobstructed energy. What it pays above that is **waste**: the detours
//! of amphipods (*pods* here) that wait in the hallway off their direct path. The search minimises
//! waste, and most of its time would go on dead ends, so it rules those out before anyone moves.
//! One search runs through three kinds of node:
//!
//! | Step | What it decides | Files |
//! |---|---|---|
//! | Order | When each room *opens*, which it does as its last stranger leaves | `order.rs`, `pod.rs` |
//! | Assignment | The side of the hallway for each pod. A *draft* has them for the first few | `draft.rs`, `bookings.rs`, `sets.rs` |
//! | Moves | Who goes next | `moves.rs`, `state.rs`, `stack.rs`, `forecast.rs` |
//!
//! `layout.rs` numbers the stops, `model.rs` joins the three, and `record.rs` writes out the plan.
//!
//! The rules are numbered as in `docs/amphipod.md`, which proves that together they lose no optimum.

mod bookings;
mod draft;
mod forecast;
mod layout;
mod model;
mod moves;
mod order;
mod pod;
mod record;
mod sets;
mod stack;
mod state;
#[cfg(test)]
mod tests;

use search_core::{Budget, Limit, Outcome, Path, Searcher, Verdict};

use crate::{Burrow, Options, Plan, Solution};
use layout::{Layout, Waste};
use model::{Model, Node};
use moves::Choice;

pub fn least_energy(burrow: &Burrow) -> Solution<u64> {
    search(burrow, &Options::default(), |_, _, energy| energy)
}

pub fn solve(burrow: &Burrow, options: &Options) -> Solution<Plan> {
    search(burrow, options, |model, path, energy| Plan {
        moves: record::moves(burrow, model, path),
        energy,
    })
}

/// The expansions that A* gets, which take a few tenths of a second. It is the quickest way to a
/// proof, but it has no plan until it ends, and it holds every node. [`Searcher::solve`] takes about
/// twice as long, finds good plans at once, and needs a fraction of the memory.
const PATIENCE: u64 = 1 << 19;

fn search<T>(
    burrow: &Burrow,
    options: &Options,
    answer: impl FnOnce(&Model, &Path<Node, Option<Choice>, Waste>, u64) -> T,
) -> Solution<T> {
    let unobstructed = burrow.unobstructed_energy(&burrow.position);
    let energy = |waste: Waste| unobstructed + 2 * u64::from(waste);
    let searcher =
        |budget: Budget| Searcher::new().budget(budget).observed_by(options.relay(energy));
    let mut model = Model::new(Layout::new(burrow));

    let allowed = options.budget.allowed_expansions();
    let mut first = searcher(options.budget.clone().expansions(allowed.min(PATIENCE)));
    let (mut outcome, mut proven) = (first.astar(&mut model), None);
    let left = allowed - outcome.stats.expanded;
    if let Verdict::Stopped { limit: Limit::Expansions | Limit::Memory, bound, .. } =
        outcome.verdict
        && left > 0
    {
        let mut second = searcher(first.remaining_budget().expansions(left));
        drop(first);
        let Outcome { verdict, stats } = second.solve(&mut model);
        (outcome, proven) = (Outcome { verdict, stats: outcome.stats.then(stats) }, bound);
    }
    Solution::from_outcome(
        outcome,
        |path| answer(&model, &path, energy(path.cost)),
        |bound| energy(bound.max(proven).unwrap_or(0)),
    )
}
