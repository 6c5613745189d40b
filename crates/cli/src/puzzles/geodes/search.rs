//! Many blueprints under one budget: one search each.

use std::ops::Range;
use std::sync::Arc;

use geodes::{Blueprint, Blueprints, Build, Plan, Scoring, Solver};
use puzzle_kit::{Options, Status};
use search_core::{Limit, Stats};

use super::packing::{pack, unpack};
use crate::answer::spool::Spool;
use crate::answer::{Answer, Batch, Detail, Searchable};
use crate::failure::Failure;

/// Plans go to the spool this many at a time, so that the threads seldom wait for its lock.
const PLANS_AT_ONCE: usize = 32;

/// The result for each blueprint that counts, in order.
pub struct Runs {
    pub each: Vec<Run>,
    /// The work of the searches that ended with a proof, which are not run again.
    settled: Stats,
    spool: Arc<Spool>,
}

/// The result for one blueprint. No count of geodes within the limits passes 32 bits.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub geodes: u32,
    /// No plan beats this.
    pub bound: u32,
    is_proven: bool,
    /// Where its packed plan lies in the spool.
    plan_start: u64,
    plan_len: u32,
}

impl Runs {
    /// The plan of the blueprint at `index`.
    pub fn builds(&self, index: usize) -> Result<Vec<Build>, Failure> {
        let Run { plan_start, plan_len, .. } = self.each[index];
        Ok(unpack(&self.spool.read(plan_start, plan_len as usize)?))
    }
}

impl Run {
    /// The better plan and the tighter bound of two runs of one blueprint.
    fn or_better(self, other: Self) -> Self {
        let better = if other.is_proven || other.geodes > self.geodes { other } else { self };
        Self { bound: self.bound.min(other.bound), ..better }
    }
}

impl Searchable for Blueprints {
    type Plans = Runs;

    fn searches(&self) -> usize {
        self.counted().len()
    }

    fn unproven(answer: &Answer<Self>) -> usize {
        answer.plans.each.iter().filter(|run| !run.is_proven).count()
    }

    fn search(
        &self,
        some: Range<usize>,
        batch: &Batch,
        options: &Options,
        earlier: Option<Answer<Self>>,
    ) -> Result<Answer<Self>, Failure> {
        let some = &self.counted()[some];
        let (mut settled, earlier) =
            earlier.map(|it| (it.plans.settled, it.plans.each)).unwrap_or_default();
        let mut solver =
            Solver::new(&self.scenario, options).threads(batch.context.threads_for_one_search());
        let (mut unsettled, mut limit, skipped) = (Stats::default(), None, batch.reason_to_skip());
        let mut solve = |blueprint: &Blueprint| {
            if let Some(limit) = skipped {
                return Status::Stopped { limit, best: None, bound: u64::MAX };
            }
            let without_builds = |geodes: u64| Plan { builds: Vec::new(), geodes };
            let solution = match batch.detail {
                Detail::Plans => solver.solve(blueprint),
                Detail::Numbers => solver.most_geodes(blueprint).map(without_builds),
            };
            let stats = if solution.optimal().is_some() { &mut settled } else { &mut unsettled };
            *stats = stats.then(solution.stats);
            solution.status
        };

        let (mut each, mut packed) = (Vec::with_capacity(some.len()), Vec::new());
        for blueprints in some.chunks(PLANS_AT_ONCE) {
            for blueprint in blueprints {
                if earlier.get(each.len()).is_some_and(|run| run.is_proven) {
                    // The earlier run takes this one's place below.
                    each.push(Run { bound: u32::MAX, ..Run::default() });
                    continue;
                }
                let status = solve(blueprint);
                let is_proven = status.limit().is_none();
                limit = limit_to_report(limit, status.limit());
                let (plan, bound) = self.scenario.plan_and_bound(status).map_err(Failure::new)?;
                let start = packed.len();
                pack(&plan.builds, &mut packed);
                each.push(Run {
                    geodes: plan.geodes as u32,
                    bound: bound as u32,
                    is_proven,
                    plan_start: start as u64,
                    plan_len: (packed.len() - start) as u32,
                });
            }
            if !packed.is_empty() {
                let offset = batch.spool.append(&packed)?;
                each.iter_mut().rev().take(blueprints.len()).for_each(|it| it.plan_start += offset);
                packed.clear();
            }
        }
        if limit.is_some() && batch.is_overdue() {
            batch.count_late(each.len());
        }
        each.iter_mut().zip(earlier).for_each(|(run, earlier)| *run = run.or_better(earlier));
        let status = score(self.scoring, some, &each, limit)?;
        let plans = Runs { each, settled, spool: batch.spool.clone() };
        Ok(Answer { status, stats: settled.then(unsettled), plans })
    }

    fn join(&self, pieces: Vec<Answer<Self>>) -> Result<Answer<Self>, Failure> {
        let limit = pieces.iter().map(|piece| piece.status.limit()).fold(None, limit_to_report);
        let stats = pieces.iter().fold(Stats::default(), |sum, piece| sum.then(piece.stats));
        let spool = pieces[0].plans.spool.clone();
        let mut each: Vec<Run> = Vec::with_capacity(self.searches());
        pieces.into_iter().for_each(|piece| each.extend(piece.plans.each));
        let status = score(self.scoring, &self.all, &each, limit)?;
        Ok(Answer { status, stats, plans: Runs { each, settled: stats, spool } })
    }
}

/// The status of `blueprints` as a whole. Their `runs` are all optimal, unless a `limit` stopped some.
fn score(
    scoring: Scoring,
    blueprints: &[Blueprint],
    runs: &[Run],
    limit: Option<Limit>,
) -> Result<Status<u64>, Failure> {
    let total = |geodes: fn(&Run) -> u32| {
        scoring.total(blueprints, runs.iter().map(|run| geodes(run).into())).map_err(Failure::new)
    };
    let best = total(|run| run.geodes)?;
    Ok(match limit {
        Some(limit) => Status::Stopped { limit, best: Some(best), bound: total(|run| run.bound)? },
        None => Status::Optimal(best),
    })
}

/// Which of two limits to name when both stopped searches. Ctrl-C and the timeout end the whole
/// command, so they come before the memory of one search.
fn limit_to_report(one: Option<Limit>, other: Option<Limit>) -> Option<Limit> {
    let rank = |limit: &Limit| (*limit == Limit::Cancelled, *limit == Limit::Time);
    one.into_iter().chain(other).max_by_key(rank)
}
