//! Many blueprints under one budget: one search each.

use std::iter::zip;
use std::sync::Arc;

use arrayvec::ArrayVec;
use geodes::{Blueprint, Blueprints, Build, Plan, Scoring, Solver};
use puzzle_kit::{Options, Status};
use search_core::{Limit, Stats};

use super::packing::{pack, unpack};
use crate::answer::spool::Spool;
use crate::answer::{Answer, Detail, Piece};
use crate::failure::Result;

/// Plans go to the spool this many at a time, so that the threads seldom wait for its lock.
const PLANS_AT_ONCE: usize = 32;

/// The result for each blueprint that counts, in order.
#[derive(Default)]
pub struct Runs {
    pub each: Vec<Run>,
    /// The work of the searches that ended with a proof, which are not run again.
    settled: Stats,
    /// `None` before the first search.
    spool: Option<Arc<Spool>>,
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
    pub fn builds(&self, index: usize) -> Result<Vec<Build>> {
        let Run { plan_start, plan_len, .. } = self.each[index];
        let Some(spool) = &self.spool else { return Ok(Vec::new()) };
        Ok(unpack(&spool.read(plan_start, plan_len as usize)?))
    }
}

/// Searches the blueprints of `piece` that have no proof. Each keeps its best plan and its tightest
/// bound.
pub fn run(piece: &mut Piece<Blueprints>, options: &Options) -> Result<()> {
    let (batch, Answer { question, status, stats, plans }) = (piece.batch, &mut piece.answer);
    let (puzzle, Runs { each, settled, spool }) = (&question.puzzle, plans);
    let some = &puzzle.counted()[piece.searches.clone()];
    each.resize(some.len(), Run { bound: u32::MAX, ..Run::default() });
    let spool = spool.get_or_insert_with(|| batch.spool.clone());

    let mut solver =
        Solver::new(&puzzle.scenario, options).threads(batch.context.threads_for_one_search());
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
        let stats = if solution.optimal().is_some() { &mut *settled } else { &mut unsettled };
        *stats = stats.then(solution.stats);
        solution.status
    };

    let mut packed = Vec::new();
    for (blueprints, runs) in zip(some.chunks(PLANS_AT_ONCE), each.chunks_mut(PLANS_AT_ONCE)) {
        let mut replanned = ArrayVec::<&mut Run, PLANS_AT_ONCE>::new();
        for (blueprint, run) in zip(blueprints, runs).filter(|(_, run)| !run.is_proven) {
            let status = solve(blueprint);
            limit = limit_to_report(limit, status.limit());
            run.is_proven = status.limit().is_none();
            let (plan, bound) = puzzle.scenario.plan_and_bound(status)?;
            run.bound = run.bound.min(bound as u32);
            if plan.geodes >= run.geodes.into() {
                let start = packed.len();
                pack(&plan.builds, &mut packed);
                run.geodes = plan.geodes as u32;
                (run.plan_start, run.plan_len) = (start as u64, (packed.len() - start) as u32);
                replanned.push(run);
            }
        }
        if !packed.is_empty() {
            let offset = spool.append(&packed)?;
            replanned.into_iter().for_each(|run| run.plan_start += offset);
            packed.clear();
        }
    }
    if limit.is_some() {
        batch.count_if_late(some.len());
    }
    piece.proven = each.iter().filter(|run| run.is_proven).count();
    (*status, *stats) = (score(puzzle.scoring, some, each, limit)?, settled.then(unsettled));
    Ok(())
}

/// The whole answer, from those of its `pieces` in order.
pub fn join(mut pieces: Vec<Answer<Blueprints>>) -> Result<Answer<Blueprints>> {
    let limit = pieces.iter().map(|piece| piece.status.limit()).fold(None, limit_to_report);
    let mut whole = pieces.remove(0);
    let (puzzle, each) = (&whole.question.puzzle, &mut whole.plans.each);
    each.reserve_exact(puzzle.counted().len() - each.len());
    for piece in pieces {
        whole.stats = whole.stats.then(piece.stats);
        each.extend(piece.plans.each);
    }
    whole.status = score(puzzle.scoring, &puzzle.all, each, limit)?;
    Ok(whole)
}

/// The status of `blueprints` as a whole. Their `runs` are all optimal, unless a `limit` stopped some.
fn score(
    scoring: Scoring,
    blueprints: &[Blueprint],
    runs: &[Run],
    limit: Option<Limit>,
) -> Result<Status<u64>> {
    let total = |geodes: fn(&Run) -> u32| {
        scoring.total(blueprints, runs.iter().map(|run| geodes(run).into()))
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
