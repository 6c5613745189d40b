//! The tuned solver: best-first branch and bound over the order of the builds.
//!
//! A move jumps straight to the next build, and a geode robot is credited with its whole yield at
//! once. The work is in the bound, which runs a relaxed factory for eight states at a time:
//!
//! ```text
//! state.rs  the moves        model.rs  which eight states to bound, and a greedy finish
//! bound.rs  the relaxation   lag.rs    its one-factory correction      lanes.rs  the vectors
//! ```
//!
//! `docs/geodes.md` proves that none of it loses an optimum.

mod amounts;
mod bound;
mod lag;
mod lanes;
mod model;
mod state;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use puzzle_kit::Relay;
use search_core::{Pareto, Searcher, Store, Tree};

use crate::{Blueprint, Options, Plan, Scenario, Solution, Status};
use lanes::{LANES, Lanes, Long, Short};
use model::{Gain, Leg, Model};
use state::State;

type Search<'a, L, St> =
    Searcher<State<<L as Lanes>::Amounts>, Leg, Gain, St, Relay<'a, fn(Gain) -> u64>>;

/// A searcher that suits the scenario.
pub enum Tuned<'a> {
    /// Few minutes and small numbers: 16-bit lanes, and too few states for dominance to pay.
    Short(Search<'a, Short, Tree>),
    /// 32-bit lanes, an exact lag, and dominance.
    Long(Search<'a, Long, Pareto>),
}

impl<'a> Tuned<'a> {
    pub fn new(scenario: &Scenario, options: &Options<'a>) -> Self {
        match lanes::is_short(scenario) {
            true => Self::Short(search::<Short, _>(options)),
            false => Self::Long(search::<Long, _>(options)),
        }
    }

    /// Solves `blueprint`. The plan's builds are written out only if they are `wanted`.
    #[inline]
    pub fn solve(
        &mut self,
        blueprint: &Blueprint,
        scenario: &Scenario,
        wanted: bool,
    ) -> Solution<Plan> {
        match self {
            Self::Short(search) => solve::<Short, _>(search, blueprint, scenario, wanted),
            Self::Long(search) => solve::<Long, _>(search, blueprint, scenario, wanted),
        }
    }
}

fn solve<L: Lanes, St: Store<State<L::Amounts>>>(
    search: &mut Search<L, St>,
    blueprint: &Blueprint,
    scenario: &Scenario,
    wanted: bool,
) -> Solution<Plan> {
    let mut model = Model::<L>::new(blueprint, scenario);
    let outcome = search.branch_and_bound(&mut model);
    let geodes = |gain: u32| scenario.given_geodes() + u64::from(gain);
    let plan = |legs: &[Leg], gain: u32| Plan {
        builds: if wanted { model.builds(legs) } else { Vec::new() },
        geodes: geodes(gain),
    };
    // A search that stops at once has neither a plan nor much of a bound, but both are cheap.
    let bound = |proven: Option<Gain>| {
        let first = bound::most_geodes::<L>(&model.prices, &[model.start; LANES]).highest();
        geodes(proven.map_or(u32::MAX, |it| it.0).min(first as u32))
    };
    let mut solution =
        Solution::from_outcome(outcome, |path| plan(&path.actions, path.cost.0), bound);
    if let Status::Stopped { best: best @ None, .. } = &mut solution.status {
        *best = Some(plan(&[Leg::GREEDY], model.start.greedy_total(&model.prices) as u32));
    }
    solution
}

fn search<'a, L: Lanes, St: Default>(options: &Options<'a>) -> Search<'a, L, St> {
    let geodes: fn(Gain) -> u64 = |Reverse(geodes)| geodes.into();
    Searcher::default().budget(options.budget.clone()).observed_by(options.relay(geodes))
}
