//! Many blueprints under one budget.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use geodes::{Blueprint, Build, Plan, Scenario, Scoring, Solver};
use puzzle_kit::Options;
use search_core::{Limit, Stats};

use super::{Answer, Verdict};
use crate::context::Context;
use crate::failure::Failure;

/// Once the time is up, this many more blueprints still get a greedy plan and a first bound. That
/// is cheap, but a million of them would overrun the timeout.
const GRACE: usize = 2_000;

/// The result for one blueprint. No count of geodes within the limits passes 32 bits.
pub struct Run {
    pub geodes: u32,
    /// No plan beats this.
    pub bound: u32,
    pub builds: Box<[Build]>,
}

impl Run {
    /// The memory of a run with so many builds.
    pub fn bytes(builds: usize) -> usize {
        size_of::<Self>() + builds * size_of::<Build>()
    }
}

/// What the threads share.
pub struct Batch<'a> {
    context: &'a Context,
    /// The memory for plans, if they are kept.
    for_plans: Option<usize>,
    in_plans: AtomicUsize,
    overdue: AtomicUsize,
}

impl<'a> Batch<'a> {
    pub fn new(context: &'a Context, for_plans: Option<usize>) -> Self {
        Self { context, for_plans, in_plans: 0.into(), overdue: 0.into() }
    }

    /// Why no more blueprints should even be tried, if so.
    fn exhausted(&self) -> Option<Limit> {
        let full = self.for_plans.is_some_and(|most| self.in_plans.load(Relaxed) > most);
        let late = (self.overdue.load(Relaxed) > GRACE).then(|| self.context.overrun()).flatten();
        late.or(full.then_some(Limit::Memory))
    }

    pub fn solve(
        &self,
        blueprints: &[Blueprint],
        scenario: &Scenario,
        options: &Options,
    ) -> Result<Answer, Failure> {
        let mut solver = Solver::new(scenario, options);
        let (mut stats, mut limit) = (Stats::default(), self.exhausted());
        let given_up = limit.is_some();
        let mut runs: Vec<Run> = Vec::with_capacity(blueprints.len());
        for blueprint in blueprints {
            let (mut bound, mut plan) = (scenario.conceivable_geodes(), None);
            if !given_up {
                let solution = match self.for_plans {
                    Some(_) => solver.solve(blueprint),
                    None => solver
                        .most_geodes(blueprint)
                        .map(|geodes| Plan { builds: Vec::new(), geodes }),
                };
                let verdict;
                (verdict, plan) = Verdict::of(solution.status, |plan| plan.geodes)?;
                if let Verdict::Optimal(most) | Verdict::Stopped { bound: most, .. } = verdict {
                    bound = bound.min(most);
                }
                (stats, limit) = (stats.then(solution.stats), limit.or(verdict.limit()));
            }
            let Plan { builds, geodes } =
                plan.unwrap_or(Plan { builds: Vec::new(), geodes: scenario.given_geodes() });
            runs.push(Run {
                geodes: geodes as u32,
                bound: bound as u32,
                builds: builds.as_slice().into(),
            });
        }
        if limit.is_some() && self.context.overrun().is_some() {
            self.overdue.fetch_add(blueprints.len(), Relaxed);
        } else if limit.is_none() {
            self.in_plans
                .fetch_add(runs.iter().map(|run| Run::bytes(run.builds.len())).sum(), Relaxed);
        }
        let verdict = verdict(blueprints, &runs, Scoring::QualitySum, limit)?;
        Ok(Answer { verdict, stats, moves: Vec::new(), runs })
    }
}

/// Scores `runs`, which are all optimal unless a `limit` stopped some.
pub fn verdict(
    blueprints: &[Blueprint],
    runs: &[Run],
    scoring: Scoring,
    limit: Option<Limit>,
) -> Result<Verdict, Failure> {
    let score = |geodes: fn(&Run) -> u32| {
        let mut each = blueprints.iter().zip(runs);
        each.try_fold(scoring.empty(), |sum, (blueprint, run)| {
            scoring.add(sum, blueprint, geodes(run).into())
        })
    };
    let best = score(|run| run.geodes)?;
    Ok(match limit {
        Some(limit) => Verdict::Stopped { limit, best: Some(best), bound: score(|run| run.bound)? },
        None => Verdict::Optimal(best),
    })
}
