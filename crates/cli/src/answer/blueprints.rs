//! Many blueprints under one budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use geodes::{Blueprint, Plan, Scenario, Scoring, Solver};
use puzzle_kit::Options;
use search_core::{Limit, Stats};

use super::spool::{Slot, Spool};
use super::{Answer, Detail, Verdict, cause};
use crate::context::Context;
use crate::failure::Failure;

/// Once the time is up, this many more blueprints still get a greedy plan and a first bound. That
/// is cheap, but a million of them would overrun the timeout.
const GRACE: usize = 2_000;
/// Plans go to the spool this many at a time, so that the threads seldom wait for it.
const PLANS_AT_ONCE: usize = 32;

/// The result for one blueprint. No count of geodes within the limits passes 32 bits.
#[derive(Clone, Copy)]
pub struct Run {
    pub geodes: u32,
    /// No plan beats this.
    pub bound: u32,
    /// Its plan, which [`Answer::builds`] reads.
    pub slot: Slot,
}

impl Run {
    /// The better plan and the tighter bound of two runs of one blueprint.
    fn or_better(self, other: Self) -> Self {
        let better = if other.geodes > self.geodes { other } else { self };
        Self { bound: self.bound.min(other.bound), ..better }
    }
}

/// What the threads share.
pub struct Batch<'a> {
    context: &'a Context,
    pub detail: Detail,
    pub spool: Arc<Spool>,
    overdue: AtomicUsize,
}

impl<'a> Batch<'a> {
    pub fn new(context: &'a Context, detail: Detail) -> Self {
        let spool = Arc::new(Spool::new(context.plan_memory()));
        Self { context, detail, spool, overdue: 0.into() }
    }

    /// Why no more blueprints should even be tried, if so.
    fn exhausted(&self) -> Option<Limit> {
        (self.overdue.load(Relaxed) > GRACE).then(|| self.context.overrun()).flatten()
    }

    /// Solves `blueprints`. If the time runs out, it falls back on the `earlier` runs of them.
    pub fn solve(
        &self,
        blueprints: &[Blueprint],
        scenario: &Scenario,
        options: &Options,
        earlier: &[Run],
    ) -> Result<Answer, Failure> {
        let mut solver = Solver::new(scenario, options);
        let (mut stats, mut limit) = (Stats::default(), self.exhausted());
        let given_up = limit.is_some();
        let mut run = |blueprint: &Blueprint, packed: &mut Vec<u8>| -> Result<Run, Failure> {
            let (mut bound, mut plan) = (scenario.conceivable_geodes(), None);
            if !given_up {
                let solution = match self.detail {
                    Detail::Plans => solver.solve(blueprint),
                    Detail::Numbers => solver
                        .most_geodes(blueprint)
                        .map(|geodes| Plan { builds: Vec::new(), geodes }),
                };
                let verdict;
                (verdict, plan) = Verdict::of(solution.status, |plan| plan.geodes)?;
                if let Verdict::Optimal(most) | Verdict::Stopped { bound: most, .. } = verdict {
                    bound = bound.min(most);
                }
                (stats, limit) = (stats.then(solution.stats), cause(limit, verdict.limit()));
            }
            let Plan { builds, geodes } =
                plan.unwrap_or(Plan { builds: Vec::new(), geodes: scenario.given_geodes() });
            Ok(Run {
                geodes: geodes as u32,
                bound: bound as u32,
                slot: Slot::pack(&builds, packed),
            })
        };

        let mut runs: Vec<Run> = Vec::with_capacity(blueprints.len());
        let mut packed: Vec<u8> = Vec::new();
        for some in blueprints.chunks(PLANS_AT_ONCE) {
            packed.clear();
            for blueprint in some {
                runs.push(run(blueprint, &mut packed)?);
            }
            let slots = runs.iter_mut().rev().take(some.len()).map(|run| &mut run.slot);
            self.spool.store(&packed, slots)?;
        }
        if limit.is_some() && self.context.overrun().is_some() {
            self.overdue.fetch_add(blueprints.len(), Relaxed);
            runs.iter_mut().zip(earlier).for_each(|(run, &earlier)| *run = run.or_better(earlier));
        }
        let verdict = verdict(blueprints, &runs, Scoring::QualitySum, limit)?;
        Ok(Answer { verdict, stats, moves: Vec::new(), runs, spool: self.spool.clone() })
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
