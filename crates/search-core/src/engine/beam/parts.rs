//! Makes one layer of the parts that several workers have gathered.

use super::super::Meter;
use super::executor::{Executor, MIN_STATES_PER_WORKER, SharedOf, WorkerOf};
use super::worker::{ROUND, Shared, Task, Worker};
use crate::memory::Ledger;
use crate::store::Lookup;
use crate::{Cost, Halt, Limit, Problem, Store};

/// Closes each node that another worker has too, or dominates.
pub fn close_duplicates<P: Problem, St: Store<P::State>>(
    problem: &mut P,
    executor: &mut impl Executor<P, St>,
    workers: &mut [WorkerOf<P>],
    shared: &SharedOf<P, St>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    if matches!(St::LOOKUP, Lookup::Nothing) {
        return Ok(());
    }
    let pools = Vec::from_iter(workers.iter_mut().map(|it| std::mem::take(&mut it.layer.pool)));
    let shared = Shared { task: Task::FindDuplicates, pools: &pools, ..*shared };
    executor.work(problem, workers, &shared, meter)?;
    for (worker, mut pool) in workers.iter_mut().zip(pools) {
        worker.duplicates.drain(..).for_each(|id| _ = pool.nodes.close(id));
        worker.layer.pool = pool;
    }
    Ok(())
}

/// Narrows each part to about its share of the best `width` states of all, judging by a sample.
pub fn divide_width<S, A, C: Cost>(workers: &mut [Worker<S, A, C>], width: usize) {
    const SAMPLES: usize = 1024;
    let total: usize = workers.iter().map(|worker| worker.layer.len()).sum();
    if total <= width {
        return;
    }
    let (stride, mut samples) = (total / SAMPLES + 1, Vec::new());
    for (place, worker) in workers.iter().enumerate() {
        // Among equal ranks, the workers take turns.
        samples.extend(
            worker.layer.sample(stride).enumerate().map(|(turn, rank)| (rank, turn, place)),
        );
    }
    if width / stride < samples.len() {
        let (best, ..) = samples.select_nth_unstable(width / stride);
        for (place, worker) in workers.iter_mut().enumerate() {
            worker.layer.width = stride * (1 + best.iter().filter(|it| it.2 == place).count());
        }
    }
}

/// Hands parents to the workers that are about to run out.
pub fn balance<S: Clone, A: Clone, C: Cost>(
    workers: &mut [Worker<S, A, C>],
    ledger: &mut Ledger,
) -> Result<(), Limit> {
    for idle in 0..workers.len() {
        let left = |place: usize| workers[place].parents.len();
        let busiest = (0..workers.len()).max_by_key(|&place| left(place)).unwrap_or(idle);
        if left(idle) < ROUND
            && left(busiest) >= left(idle) + MIN_STATES_PER_WORKER
            && let Ok([busiest, idle]) = workers.get_disjoint_mut([busiest, idle])
        {
            busiest.share_parents(idle, ledger)?;
        }
    }
    Ok(())
}
