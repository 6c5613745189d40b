//! Best-first branch and bound with the pooled bound, which answers nearly every blueprint.
//!
//! The work is in the bound, which runs a relaxed factory for eight states at a time.
//!
//! | File | Job |
//! |---|---|
//! | `model.rs` | Chooses eight states to bound, and tries a greedy finish |
//! | `bound.rs` | The relaxed factory |
//! | `lag.rs` | Its correction for having one factory |
//! | `lanes.rs` | Vectors and masks |

mod bound;
mod lag;
mod lanes;
mod model;

use std::cmp::Reverse;

use puzzle_kit::Relay;
use search_core::{Budget, Searcher, Store};

use super::Job;
use super::state::State;
use crate::{Options, Plan, Scenario, Solution, Status};
pub use bound::upper_bounds;
pub use lanes::{LANES, Lanes, Long, Short, is_short};
use model::{Gain, Leg, Model};

pub type Search<'a, L, St> =
    Searcher<State<<L as Lanes>::Amounts>, Leg, Gain, St, Relay<'a, fn(Gain) -> u64>>;

pub fn search<'a, L: Lanes, St: Default>(
    scenario: &Scenario,
    options: &Options<'a>,
    budget: Budget,
) -> Search<'a, L, St> {
    let gained: fn(Gain) -> u64 = |Reverse(geodes)| geodes.into();
    Searcher::default()
        .budget(budget)
        .observed_by(options.relay(gained).above(scenario.given_geodes()))
}

/// A stopped search always has a plan, no worse than the greedy one.
pub fn solve<L: Lanes, St: Store<State<L::Amounts>>>(
    search: &mut Search<L, St>,
    &Job { blueprint, scenario, wants_builds, .. }: &Job,
) -> Solution<Plan> {
    let mut model = Model::<L>::new(blueprint, scenario);
    let outcome = search.branch_and_bound(&mut model);
    let geodes = |gain: u32| scenario.given_geodes() + u64::from(gain);
    let plan = |legs: &[Leg], gain: u32| Plan {
        builds: if wants_builds { model.builds(legs) } else { Vec::new() },
        geodes: geodes(gain),
    };
    // A search that stops at once has neither a plan nor much of a bound, but both are cheap.
    let bound = |proven: Option<Gain>| {
        let first = upper_bounds::<L>(&model.costs, &[model.start; LANES]).highest();
        geodes(proven.map_or(u32::MAX, |it| it.0).min(first as u32))
    };
    let mut solution =
        Solution::from_outcome(outcome, |path| plan(&path.actions, path.cost.0), bound);
    if let Status::Stopped { best, .. } = &mut solution.status {
        let greedy = model.start.greedy_total(&model.costs) as u32;
        if best.as_ref().is_none_or(|best| best.geodes < geodes(greedy)) {
            *best = Some(plan(&[Leg::GREEDY], greedy));
        }
    }
    solution
}
