//! The budget of a whole command, and how its searches share it.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use puzzle_kit::{Algorithm, Options};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use search_core::{Budget, Limit};

use crate::args::Limits;
use crate::interrupt::{cancel_flag, is_interrupted};
use crate::progress::Indicator;

/// Work that ends within this is not worth starting threads for.
const SMALL_JOB: Duration = Duration::from_millis(1);
/// The threads together get one part in this many of the memory. Allocators keep what a thread has
/// freed, so it comes on top of what a search that runs alone then takes.
const THREADS_SHARE: usize = 16;
const MOST_THREADS: usize = 256;
/// Past two, there is at most one thread for this much of the budget, as each has a stack and a heap.
const MEMORY_PER_THREAD: usize = 256 << 10;
/// Plans that wait to be printed get one part in this many of the memory. It comes on top of what
/// the searches take, so that asking for plans changes no answer.
const PLANS_SHARE: usize = 16;
/// A small job needs no temporary file, however small its budget.
const LEAST_FOR_PLANS: usize = 64 << 10;

pub struct Context {
    algorithm: Algorithm,
    deadline: Option<Instant>,
    memory: usize,
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
    pub indicator: Option<Indicator>,
}

impl Context {
    /// Starts the clock.
    pub fn new(algorithm: Algorithm, limits: Limits) -> Self {
        Self {
            algorithm,
            deadline: limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            memory: limits.max_memory.as_u64().try_into().unwrap_or(usize::MAX),
            threads: limits.threads,
            pool: OnceLock::new(),
            indicator: std::io::stderr().is_terminal().then(Indicator::new),
        }
    }

    /// The time that is left, but no more than `most`.
    pub fn time_left(&self, most: Duration) -> Duration {
        self.deadline
            .map_or(most, |deadline| deadline.saturating_duration_since(Instant::now()).min(most))
    }

    /// The memory for plans that wait to be printed.
    pub fn plan_memory(&self) -> usize {
        (self.memory / PLANS_SHARE).max(LEAST_FOR_PLANS)
    }

    /// Runs `work` on this thread, with the whole budget.
    pub fn alone<R>(&self, work: impl FnOnce(&Options) -> R) -> R {
        let result = self.share(self.memory, None, work);
        self.hide_progress();
        result
    }

    pub fn hide_progress(&self) {
        self.indicator.iter().for_each(Indicator::hide);
    }

    fn share<R>(
        &self,
        memory: usize,
        until: Option<Instant>,
        work: impl FnOnce(&Options) -> R,
    ) -> R {
        let budget = Budget::default().memory(memory).cancel(cancel_flag());
        let deadline = self.deadline.into_iter().chain(until).min();
        let observer =
            self.indicator.as_ref().map(|indicator| |progress| indicator.observe(progress));
        work(&Options {
            algorithm: self.algorithm,
            budget: deadline.into_iter().fold(budget, Budget::deadline),
            observer: observer.as_ref().map(|it| it as _),
        })
    }

    /// Runs `work` on every item, and returns the results in order. `work` also returns the limit
    /// that stopped it, if one did.
    ///
    /// Threads start only if the job turns out not to be small. An item that needs more than its
    /// thread's share of the memory is done again afterwards, alone, so that neither its answer nor
    /// the limit that stops it depends on the number of threads. `work` then gets its first result
    /// too, in case the time runs out.
    pub fn spread<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T, &Options, Option<R>) -> (R, Option<Limit>) + Sync,
    ) -> Vec<R> {
        let run = |item: &T, memory: usize, until: Option<Instant>, earlier: Option<R>| {
            self.share(memory, until, |options| work(item, options, earlier))
        };
        let may_spread = items.len() > 1 && self.threads != NonZeroUsize::new(1);
        let until = may_spread.then(|| Instant::now() + SMALL_JOB);
        let first = items.iter().map(|item| run(item, self.memory, until, None));
        let in_time = first.take_while(|(_, limit)| !(may_spread && *limit == Some(Limit::Time)));
        let mut results: Vec<R> = in_time.map(|(result, _)| result).collect();

        let rest = &items[results.len()..];
        let alone = |item: &T, earlier: Option<R>| run(item, self.memory, None, earlier).0;
        match (rest.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => {
                let share =
                    self.memory / THREADS_SHARE / pool.current_num_threads().min(rest.len());
                let tries: Vec<(R, Option<Limit>)> = pool.install(|| {
                    rest.par_iter().with_max_len(1).map(|it| run(it, share, None, None)).collect()
                });
                results.extend(tries.into_iter().zip(rest).map(
                    |((result, limit), item)| match limit {
                        Some(Limit::Memory) => alone(item, Some(result)),
                        _ => result,
                    },
                ));
            }
            None => results.extend(rest.iter().map(|item| alone(item, None))),
        }
        self.hide_progress();
        results
    }

    /// Why the whole command must stop, if it must.
    pub fn overrun(&self) -> Option<Limit> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        is_interrupted().then_some(Limit::Cancelled).or(late.then_some(Limit::Time))
    }

    /// `None` if threads cannot be had.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok())?;
            let most = (self.memory / MEMORY_PER_THREAD).clamp(2, MOST_THREADS);
            ThreadPoolBuilder::new().num_threads(wanted.get().min(most)).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
