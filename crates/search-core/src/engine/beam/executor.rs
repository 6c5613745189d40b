//! Runs the workers of a beam search, on one thread or several.

use super::super::Meter;
use super::HashIndexed;
use super::worker::{Shared, Worker};
use crate::{Halt, Problem, Store};

/// The fewest states of a layer that are worth a thread.
pub const MIN_STATES_PER_WORKER: usize = 128;

pub type WorkerOf<P> = Worker<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
pub type SharedOf<'a, P, St> = Shared<
    'a,
    <P as Problem>::State,
    <P as Problem>::Action,
    <P as Problem>::Cost,
    HashIndexed<'a, St>,
>;

pub trait Executor<P: Problem, St> {
    /// The number of workers for a pass of this width.
    fn size(&self, width: usize) -> usize;

    /// Gives every worker one round, and says whether a report is due.
    fn work(
        &mut self,
        problem: &mut P,
        workers: &mut [WorkerOf<P>],
        shared: &SharedOf<P, St>,
        meter: &mut Meter,
    ) -> Result<bool, Halt>;
}

/// The calling thread alone.
pub struct OneThread;

impl<P: Problem, St: Store<P::State>> Executor<P, St> for OneThread {
    fn size(&self, _: usize) -> usize {
        1
    }

    #[inline]
    fn work(
        &mut self,
        problem: &mut P,
        workers: &mut [WorkerOf<P>],
        shared: &SharedOf<P, St>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        workers
            .iter_mut()
            .try_fold(false, |is_due, worker| Ok(worker.work(problem, shared, meter)? | is_due))
    }
}

#[cfg(feature = "rayon")]
pub use threads::Threads;

#[cfg(feature = "rayon")]
mod threads {
    use super::super::worker::{ROUND, Task};
    use super::{
        Executor, Halt, MIN_STATES_PER_WORKER, Meter, OneThread, Problem, SharedOf, Store, WorkerOf,
    };
    use crate::memory::{own_faults, owns_heap};

    /// Rayon's pool. The calling thread takes part with the model itself, and each other worker has a
    /// copy, made when it is first needed.
    pub struct Threads<P>(pub Vec<P>);

    impl<P, St> Executor<P, St> for Threads<P>
    where
        P: Problem<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync> + Clone + Send,
        St: Store<P::State> + Sync,
    {
        fn size(&self, width: usize) -> usize {
            // Asking for the number of threads starts them.
            match width / MIN_STATES_PER_WORKER {
                0 | 1 => 1,
                shares => shares.min(rayon::current_num_threads()),
            }
        }

        fn work(
            &mut self,
            problem: &mut P,
            workers: &mut [WorkerOf<P>],
            shared: &SharedOf<P, St>,
            meter: &mut Meter,
        ) -> Result<bool, Halt> {
            let count = workers.len();
            let is_near_expansion_limit =
                meter.budget.expansions - meter.stats.expanded < (count * ROUND) as u64;
            // Roughly what each worker has to do, in expansions.
            let workloads = workers.iter().map(|worker| match shared.task {
                Task::Expand => worker.parents.len(),
                Task::FindDuplicates | Task::ChooseParents => worker.layer.len() / 8,
            });
            if workloads.clone().filter(|&work| work > 0).count() < 2
                || workloads.sum::<usize>() < MIN_STATES_PER_WORKER
                || is_near_expansion_limit
            {
                return OneThread.work(problem, workers, shared, meter);
            }
            self.0.resize_with(count - 1, || problem.clone());
            let tables = self.0.iter().map(P::table_bytes).sum();
            let share = meter.share(count, tables)?;
            let mut results = vec![(share.clone(), Ok(false)); count];
            rayon::in_place_scope(|scope| {
                let mut jobs = workers.iter_mut().rev().zip(&mut results);
                for (copy, (worker, slot)) in self.0.iter_mut().zip(&mut jobs) {
                    scope.spawn(move |_| {
                        *slot = work_on_pool_thread(worker, copy, shared, slot.0.clone())
                    });
                }
                for (worker, slot) in jobs {
                    let mut meter = slot.0.clone();
                    let result = worker.work(problem, shared, &mut meter);
                    *slot = (meter, result);
                }
            });
            meter.take_back(&share, results.iter().map(|slot| &slot.0));
            results.into_iter().try_for_each(|slot| slot.1.map(drop))?;
            Ok(meter.check_clock()?)
        }
    }

    /// A round on one of the pool's threads. Its page faults tell the calling thread how much of the
    /// growth of the process is this search's.
    fn work_on_pool_thread<P: Problem, St: Store<P::State>>(
        worker: &mut WorkerOf<P>,
        problem: &mut P,
        shared: &SharedOf<P, St>,
        mut meter: Meter,
    ) -> (Meter, Result<bool, Halt>) {
        let faults = || if owns_heap::<P::State, P::Action>() { own_faults() } else { 0 };
        let before = faults();
        meter.ledger.gauge.is_on_pool_thread = true;
        let result = worker.work(problem, shared, &mut meter);
        meter.ledger.gauge.pool_faults += faults() - before;
        (meter, result)
    }
}
