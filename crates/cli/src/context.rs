//! The budget of a whole command, and how its searches share it.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Args;
use puzzle_kit::{Algorithm, Options};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use search_core::{Budget, Limit};

use crate::interrupt::{cancel_flag, is_interrupted};
use crate::progress::Indicator;

/// Work that ends within this is not worth starting threads for.
const TRIAL_TIME: Duration = Duration::from_millis(1);
/// The threads together get one part in this many of the memory. The share is small because
/// allocators keep what a thread has freed, and a search that runs alone afterwards cannot use it.
const THREADS_SHARE: usize = 16;
const MAX_THREADS: usize = 256;
/// Each thread has a stack and a heap, so the budget must have this much for each. Two are always allowed.
const MEMORY_PER_THREAD: usize = 256 << 10;
/// Plans that wait to be printed get one part in this many of the memory. It comes on top of what
/// the searches take, so that asking for plans changes no answer.
const PLANS_SHARE: usize = 16;
/// A small job needs no temporary file, however small its budget.
const MIN_PLAN_MEMORY: usize = 64 << 10;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Budget")]
pub struct Limits {
    /// Stop after this long, with the best plan so far and a bound
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop rather than let the searches use more than this
    #[arg(long, value_name = "SIZE", default_value = "2GiB")]
    pub max_memory: ByteSize,
    /// The most threads to use [default: every core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5")
}

/// Work for one thread, which [`Context::spread`] may run more than once. It keeps its own result.
pub trait Task: Send {
    /// How many searches it has, for the progress line.
    fn searches(&self) -> usize;

    /// Does the work from the start, and returns the limit that stopped it, if one did.
    fn run(&mut self, options: &Options) -> Option<Limit>;
}

pub struct Context {
    algorithm: Algorithm,
    deadline: Option<Instant>,
    memory: usize,
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
    indicator: Option<Indicator>,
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
        (self.memory / PLANS_SHARE).max(MIN_PLAN_MEMORY)
    }

    /// Runs `work` on this thread, with the whole budget.
    pub fn alone<R>(&self, work: impl FnOnce(&Options) -> R) -> R {
        let result = self.with_options(self.memory, None, work);
        self.hide_progress();
        result
    }

    pub fn hide_progress(&self) {
        self.indicator.iter().for_each(Indicator::hide);
    }

    /// Gives `work` the options for a search with this much `memory`, which also ends at `until`.
    fn with_options<R>(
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

    /// Runs every task, on as many threads as are worth starting.
    ///
    /// A task that needs more than a thread's share of the memory is run again with all of it. So
    /// neither its answer nor the limit that stops it depends on the number of threads.
    pub fn spread(&self, tasks: Vec<&mut dyn Task>) {
        if let Some(indicator) = &self.indicator {
            indicator.expect(tasks.iter().map(|task| task.searches()).sum());
        }
        let unfinished = self.trial(tasks);
        let unfinished = self.run_in_parallel(unfinished);
        self.retry_alone(unfinished);
        self.hide_progress();
    }

    /// Runs tasks on this thread for [`TRIAL_TIME`], since most jobs end sooner than threads could
    /// start. Returns the one that was cut short and those after it.
    fn trial<'t>(&self, mut tasks: Vec<&'t mut dyn Task>) -> Vec<&'t mut dyn Task> {
        if self.may_use_threads(tasks.len()) {
            let until = Some(Instant::now() + TRIAL_TIME);
            let cut_short = (tasks.iter_mut())
                .position(|task| self.run(*task, self.memory, until) == Some(Limit::Time));
            tasks.drain(..cut_short.unwrap_or(tasks.len()));
        }
        tasks
    }

    /// Runs tasks on the threads, each with a share of the memory. Returns those that outgrew their
    /// share, or all of them if no threads are used.
    fn run_in_parallel<'t>(&self, tasks: Vec<&'t mut dyn Task>) -> Vec<&'t mut dyn Task> {
        let Some(pool) = self.may_use_threads(tasks.len()).then(|| self.pool()).flatten() else {
            return tasks;
        };
        let share = self.memory / THREADS_SHARE / pool.current_num_threads().min(tasks.len());
        let if_out_of_memory = |task: &'t mut dyn Task| {
            (self.run(task, share, None) == Some(Limit::Memory)).then_some(task)
        };
        pool.install(|| {
            tasks.into_par_iter().with_max_len(1).filter_map(if_out_of_memory).collect()
        })
    }

    /// Runs one task after another on this thread, each with the whole budget.
    fn retry_alone(&self, tasks: Vec<&mut dyn Task>) {
        for task in tasks {
            self.run(task, self.memory, None);
        }
    }

    fn may_use_threads(&self, tasks: usize) -> bool {
        tasks > 1 && self.threads != NonZeroUsize::new(1)
    }

    fn run(&self, task: &mut dyn Task, memory: usize, until: Option<Instant>) -> Option<Limit> {
        let limit = self.with_options(memory, until, |options| task.run(options));
        if let (None, Some(indicator)) = (limit, &self.indicator) {
            indicator.count(task.searches());
        }
        limit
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
            let max = (self.memory / MEMORY_PER_THREAD).clamp(2, MAX_THREADS);
            ThreadPoolBuilder::new().num_threads(wanted.get().min(max)).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
