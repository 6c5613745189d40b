//! The tuned solver: plan first, move afterwards.
//!
//! Every solution pays the unobstructed energy. What it pays above that is **waste**: the detours
//! of amphipods (*pods* here) that wait in the hallway off their direct path. The search minimises
//! waste, and most of its time would go on dead ends, so it rules those out before anyone moves.
//! One A* runs through three kinds of node:
//!
//! ```text
//! the order in which the rooms open  ──►  a side of the hallway for each pod  ──►  the moves
//!          order.rs, pod.rs                 draft.rs, bookings.rs, sets.rs      stage.rs, scene.rs,
//!                                                                               stack.rs, forecast.rs
//! ```
//!
//! `layout.rs` numbers the stops, `model.rs` joins the three, and `script.rs` writes out the moves.
//!
//! A room *opens* when its last stranger leaves. The rules are numbered as in `docs/amphipod.md`,
//! which proves that together they lose no optimum.

mod bookings;
mod draft;
mod forecast;
mod layout;
mod model;
mod order;
mod pod;
mod scene;
mod script;
mod sets;
mod stack;
mod stage;
#[cfg(test)]
mod tests;

use search_core::{Path, Searcher};

use crate::{Burrow, Options, Plan, Solution};
use layout::{Layout, Waste};
use model::{Model, Node};
use stage::Choice;

pub fn least_energy(burrow: &Burrow) -> Solution<u64> {
    search(burrow, &Options::default(), |_, _, energy| energy)
}

pub fn solve(burrow: &Burrow, options: &Options) -> Solution<Plan> {
    search(burrow, options, |model, path, energy| Plan {
        moves: script::moves(burrow, model, path),
        energy,
    })
}

fn search<T>(
    burrow: &Burrow,
    options: &Options,
    answer: impl FnOnce(&Model, &Path<Node, Option<Choice>, Waste>, u64) -> T,
) -> Solution<T> {
    let unobstructed = burrow.unobstructed_energy(&burrow.position);
    let energy = |waste: Waste| unobstructed + 2 * u64::from(waste);
    let mut model = Model::new(Layout::new(burrow));
    let searcher = Searcher::new().budget(options.budget.clone());
    let outcome = searcher.observed_by(options.relay(energy)).astar(&mut model);
    Solution::from_outcome(
        outcome,
        |path| answer(&model, &path, energy(path.cost)),
        |bound| energy(bound.unwrap_or(0)),
    )
}
