//! The tuned solver: branch and bound over the order of the builds.
//!
//! A move jumps straight to the next build, and a geode robot is credited with its whole yield at
//! once. Two searches share those moves. The first has a bound that needs no preparation, and
//! settles a puzzle's blueprint in microseconds. If it takes long, the second goes on from its plan.
//!
//! | Path | Job |
//! |---|---|
//! | `state.rs`, `costs.rs`, `amounts.rs` | The moves, on packed numbers |
//! | `pooled/` | The first search |
//! | `priced/` | The second search |
//! | `order.rs` | From moves to a plan's builds |
//!
//! `docs/geodes.md` proves that none of it loses an optimum.

mod amounts;
mod costs;
mod order;
mod pooled;
mod priced;
mod state;
#[cfg(test)]
mod tests;

use search_core::{Budget, Limit, Pareto, Tree};

use crate::{Blueprint, Mineral, Options, Plan, Scenario, Solution, Status};
use pooled::{Long, Search, Short};

/// One blueprint to solve.
pub struct Job<'j, 'a> {
    pub blueprint: &'j Blueprint,
    pub scenario: &'j Scenario,
    pub options: &'j Options<'a>,
    /// Without this, the plan's builds may be left empty.
    pub wants_builds: bool,
    /// The threads for the second search, or 0 for one on each core.
    #[cfg_attr(not(feature = "rayon"), expect(dead_code))]
    pub threads: usize,
}

impl Job<'_, '_> {
    /// What the user's budget has left for another search, if the last one ran out of expansions.
    /// Otherwise zero.
    #[inline]
    fn expansions_left(&self, so_far: &Solution<Plan>) -> u64 {
        match so_far.status {
            Status::Stopped { limit: Limit::Expansions, .. } => {
                self.options.budget.allowed_expansions() - so_far.stats.expanded
            }
            _ => 0,
        }
    }
}

/// The first search, in the form that suits a scenario.
pub enum Tuned<'a> {
    /// For few minutes and small numbers: 16-bit lanes, and no comparing of states.
    Short(Search<'a, Short, Tree>),
    /// 32-bit lanes, a finer lag, and dominance.
    Long(Search<'a, Long, Pareto>),
}

/// After this many expansions a short search starts again as a long one. Puzzle blueprints take
/// far fewer, but with odd costs the same states come up over and over.
const SHORT_PATIENCE: u64 = 1000;

/// The expansions that a long search gets. The more ore a robot costs, the weaker the pooled
/// bound is, and the sooner prices take over. With the puzzle's costs the long search is the quicker one
/// even where it needs thousands of expansions.
fn long_patience(blueprint: &Blueprint) -> u64 {
    let ore = u64::from(blueprint.useful_robots()[Mineral::Ore]).clamp(4, 32);
    (1 << 19) / (ore * ore)
}

impl<'a> Tuned<'a> {
    pub fn new(scenario: &Scenario, options: &Options<'a>) -> Self {
        if pooled::is_short(scenario) {
            let budget = at_most(SHORT_PATIENCE, options);
            Self::Short(pooled::search::<Short, _>(scenario, options, budget))
        } else {
            Self::Long(pooled::search::<Long, _>(scenario, options, Budget::default()))
        }
    }

    #[inline]
    pub fn solve(&mut self, job: &Job<'_, 'a>) -> Solution<Plan> {
        let first = match self {
            Self::Short(short) => pooled::solve::<Short, _>(short, job),
            Self::Long(long) => {
                // The searcher keeps its memory, but each blueprint has its own budget.
                let empty = pooled::search::<Long, _>(job.scenario, job.options, Budget::default());
                let budget = at_most(long_patience(job.blueprint), job.options);
                *long = std::mem::replace(long, empty).budget(budget);
                pooled::solve::<Long, _>(long, job)
            }
        };
        if job.expansions_left(&first) == 0 { first } else { self.go_on(job, first) }
    }

    /// Frees the memory of the search that gave up, and runs the later ones in the time that is left.
    #[cold]
    fn go_on(&mut self, job: &Job<'_, 'a>, mut so_far: Solution<Plan>) -> Solution<Plan> {
        let time = match std::mem::replace(self, Self::new(job.scenario, job.options)) {
            Self::Long(long) => long.remaining_budget(),
            Self::Short(short) => {
                let expansions = job.expansions_left(&so_far).min(long_patience(job.blueprint));
                let budget = { short }.remaining_budget().expansions(expansions);
                let mut long = pooled::search::<Long, Pareto>(job.scenario, job.options, budget);
                so_far = join(so_far, pooled::solve::<Long, _>(&mut long, job));
                long.remaining_budget()
            }
        };
        match (job.expansions_left(&so_far), &so_far.status) {
            (left @ 1.., Status::Stopped { best: Some(plan), bound, .. }) => {
                let last = priced::solve(job, time.expansions(left), plan, *bound);
                join(so_far, last)
            }
            _ => so_far,
        }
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

/// The user's budget, with no more than so many `expansions`.
fn at_most(expansions: u64, Options { budget, .. }: &Options) -> Budget {
    budget.clone().expansions(budget.allowed_expansions().min(expansions))
}
