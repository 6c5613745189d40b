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
use search_core::{Budget, Limit, Pareto, Searcher, Store, Tree};

use crate::{Blueprint, Options, Plan, Scenario, Solution, Status};
use lanes::{LANES, Lanes, Long, Short};
use model::{Gain, Leg, Model};
use state::State;

type Search<'a, L, St> =
    Searcher<State<<L as Lanes>::Amounts>, Leg, Gain, St, Relay<'a, fn(Gain) -> u64>>;

/// After this many expansions a short search starts again as a long one. Puzzle blueprints take
/// far fewer, but with odd prices the same states come up over and over.
const SHORT_EXPANSIONS: u64 = 1000;

/// The searcher that suits a scenario.
pub enum Tuned<'a> {
    /// For few minutes and small numbers: 16-bit lanes, and no comparing of states.
    Short(Search<'a, Short, Tree>),
    /// 32-bit lanes, a finer lag, and dominance.
    Long(Search<'a, Long, Pareto>),
}

impl<'a> Tuned<'a> {
    pub fn new(scenario: &Scenario, options: &Options<'a>) -> Self {
        let budget = options.budget.clone();
        if lanes::is_short(scenario) {
            let expansions = budget.allowed_expansions().min(SHORT_EXPANSIONS);
            Self::Short(search::<Short, _>(scenario, options, budget.expansions(expansions)))
        } else {
            Self::Long(search::<Long, _>(scenario, options, budget))
        }
    }

    /// Solves `blueprint`. The plan's builds are written out only if they are `wanted`.
    #[inline]
    pub fn solve(
        &mut self,
        blueprint: &Blueprint,
        scenario: &Scenario,
        options: &Options<'a>,
        wanted: bool,
    ) -> Solution<Plan> {
        let short = match self {
            Self::Short(short) => short,
            Self::Long(long) => return solve::<Long, _>(long, blueprint, scenario, wanted),
        };
        let first = solve::<Short, _>(short, blueprint, scenario, wanted);
        let left = options.budget.allowed_expansions() - first.stats.expanded;
        if left == 0 || !matches!(first.status, Status::Stopped { limit: Limit::Expansions, .. }) {
            return first;
        }
        let long = &mut search::<Long, Pareto>(
            scenario,
            options,
            short.remaining_budget().expansions(left),
        );
        // The two searches share one memory budget, so the short one gives its memory back.
        *self = Self::new(scenario, options);
        join(first, solve::<Long, _>(long, blueprint, scenario, wanted))
    }
}

/// The work of both searches, with the better plan and bound if neither has finished.
fn join(first: Solution<Plan>, second: Solution<Plan>) -> Solution<Plan> {
    let status = match (first.status, second.status) {
        (
            Status::Stopped { best: early, bound: loose, .. },
            Status::Stopped { limit, best, bound },
        ) => {
            let best = early.into_iter().chain(best).max_by_key(|plan| plan.geodes);
            Status::Stopped { limit, best, bound: bound.min(loose) }
        }
        (_, status) => status,
    };
    Solution { status, stats: first.stats.then(second.stats) }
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

fn search<'a, L: Lanes, St: Default>(
    scenario: &Scenario,
    options: &Options<'a>,
    budget: Budget,
) -> Search<'a, L, St> {
    let gained: fn(Gain) -> u64 = |Reverse(geodes)| geodes.into();
    Searcher::default()
        .budget(budget)
        .observed_by(options.relay(gained).above(scenario.given_geodes()))
}
