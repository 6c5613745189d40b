//! The tuned solver: best-first branch and bound over the order of the builds.
//!
//! A move jumps straight to the next build, and a geode robot is credited with its whole yield at
//! once. The work is in the bound, which runs a relaxed factory for eight states at a time:
//!
//! ```text
//! state.rs    the moves        model.rs  which eight states to bound, and a greedy finish
//! bound.rs    the relaxation   lag.rs    its correction for having one factory
//! amounts.rs  packed numbers   lanes.rs  vectors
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
use search_core::{Pareto, Searcher, Stats, Store, Tree};

use crate::{Blueprint, Options, Plan, Scenario, Solution, Status};
use lanes::{LANES, Lanes, Long, Short};
use model::{Gain, Leg, Model};
use state::State;

type Search<'a, L, St> =
    Searcher<State<<L as Lanes>::Amounts>, Leg, Gain, St, Relay<'a, fn(Gain) -> u64>>;

/// After this many expansions a short search starts again as a long one. Puzzle blueprints take
/// far fewer, but with odd prices the same states come up over and over.
const SHORT_EXPANSIONS: u64 = 1000;

/// The two searchers, each made when it is first needed.
pub struct Tuned<'a> {
    options: &'a Options<'a>,
    /// For few minutes and small numbers: 16-bit lanes, and no comparing of states.
    short: Option<Search<'a, Short, Tree>>,
    /// 32-bit lanes, a finer lag, and dominance.
    long: Option<Search<'a, Long, Pareto>>,
}

impl<'a> Tuned<'a> {
    pub fn new(scenario: &Scenario, options: &'a Options<'a>) -> Self {
        let short =
            lanes::is_short(scenario).then(|| search::<Short, _>(options, SHORT_EXPANSIONS));
        Self { options, short, long: None }
    }

    /// Solves `blueprint`. The plan's builds are written out only if they are `wanted`.
    #[inline]
    pub fn solve(
        &mut self,
        blueprint: &Blueprint,
        scenario: &Scenario,
        wanted: bool,
    ) -> Solution<Plan> {
        let mut spent = Stats::default();
        if let Some(short) = &mut self.short {
            let solution = solve::<Short, _>(short, blueprint, scenario, wanted);
            if solution.stats.expanded < SHORT_EXPANSIONS {
                return solution;
            }
            spent = solution.stats;
        }
        let long = self.long.get_or_insert_with(|| search::<Long, _>(self.options, u64::MAX));
        let Solution { status, stats } = solve::<Long, _>(long, blueprint, scenario, wanted);
        Solution { status, stats: spent.then(stats) }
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

fn search<'a, L: Lanes, St: Default>(options: &Options<'a>, expansions: u64) -> Search<'a, L, St> {
    let geodes: fn(Gain) -> u64 = |Reverse(geodes)| geodes.into();
    Searcher::default()
        .budget(options.budget.clone().expansions(expansions))
        .observed_by(options.relay(geodes))
}
