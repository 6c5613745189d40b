//! The budget of a whole command, and how its searches share it.

use std::io::IsTerminal;
use std::iter::zip;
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
/// How long each search may take in each turn before the last. All have a good plan after these.
const TURNS: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(2500)];
/// With a timeout, the turns take at most these parts of it, so that many searches can have one.
const TURN_SHARES: [u32; 2] = [50, 10];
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
    /// How many of its searches have not ended with a proof.
    fn unproven(&self) -> usize;

    /// Runs those again from the start, and returns the limit that stopped them, if one did.
    fn run(&mut self, options: &Options) -> Option<Limit>;
}

type Tasks<'t> = Vec<&'t mut dyn Task>;

fn unproven(tasks: &Tasks) -> usize {
    tasks.iter().map(|task| task.unproven()).sum()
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
        let result = self.with_options(self.budget(None), work);
        self.hide_progress();
        result
    }

    pub fn hide_progress(&self) {
        self.indicator.iter().for_each(Indicator::hide);
    }

    /// Gives `work` the options for searches within `budget`, which also end with the command.
    fn with_options<R>(&self, budget: Budget, work: impl FnOnce(&Options) -> R) -> R {
        let observer =
            self.indicator.as_ref().map(|indicator| |progress| indicator.observe(progress));
        work(&Options {
            algorithm: self.algorithm,
            budget: budget.cancel(cancel_flag()),
            observer: observer.as_ref().map(|it| it as _),
        })
    }

    /// Runs every task, on as many threads as are worth starting.
    ///
    /// Hard searches take turns, so that none keeps the others from finding a good plan. A task that
    /// needs more than a thread's share of the memory is run again with all of it.
    pub fn spread(&self, tasks: Tasks) {
        if let Some(indicator) = &self.indicator {
            indicator.expect(unproven(&tasks));
        }
        let (mut waiting, mut too_large) = (self.trial(tasks), Vec::new());
        for turn in self.turns() {
            waiting = self.run_in_parallel(waiting, turn, &mut too_large);
        }
        waiting.append(&mut too_large);
        self.retry_alone(waiting);
        self.hide_progress();
    }

    /// Runs tasks on this thread for [`TRIAL_TIME`], since most jobs end sooner than threads could
    /// start. Returns the one that was cut short and those after it.
    fn trial<'t>(&self, mut tasks: Tasks<'t>) -> Tasks<'t> {
        if self.may_use_threads(tasks.len()) {
            let until = Instant::now() + TRIAL_TIME;
            let budget =
                self.budget(None).deadline(self.deadline.map_or(until, |it| it.min(until)));
            let cut_short = (tasks.iter_mut())
                .position(|task| self.run(*task, budget.clone()) == Some(Limit::Time));
            tasks.drain(..cut_short.unwrap_or(tasks.len()));
        }
        tasks
    }

    /// How long one search may take in each parallel run. The textbook searches have no plan until they
    /// end, so they get a single run with no such limit.
    fn turns(&self) -> Vec<Option<Duration>> {
        let time = self.time_left(Duration::MAX);
        match self.algorithm {
            Algorithm::Auto => {
                zip(TURNS, TURN_SHARES).map(|(turn, share)| Some(turn.min(time / share))).collect()
            }
            _ => vec![None],
        }
    }

    /// Gives every search a `turn`, on the threads if there are any. Returns the tasks that need more
    /// time, and adds to `too_large` those that need more than a thread's share of the memory.
    fn run_in_parallel<'t>(
        &self,
        mut tasks: Tasks<'t>,
        turn: Option<Duration>,
        too_large: &mut Tasks<'t>,
    ) -> Tasks<'t> {
        if unproven(&tasks) < 2 || turn.is_some() && self.overrun().is_some() {
            return tasks;
        }
        let pool = self.may_use_threads(tasks.len()).then(|| self.pool()).flatten();
        let limits: Vec<Option<Limit>> = match pool {
            Some(pool) => {
                let threads = pool.current_num_threads().min(tasks.len());
                let budget = self.budget(turn).memory(self.memory / THREADS_SHARE / threads);
                let tasks = tasks.par_iter_mut().with_max_len(1);
                pool.install(|| tasks.map(|task| self.run(*task, budget.clone())).collect())
            }
            None => tasks.iter_mut().map(|task| self.run(*task, self.budget(turn))).collect(),
        };
        let mut waiting = Vec::new();
        for (task, limit) in zip(tasks, limits) {
            match limit {
                Some(Limit::Memory) if pool.is_some() => too_large.push(task),
                Some(Limit::Time) if self.overrun().is_none() => waiting.push(task),
                _ => {}
            }
        }
        waiting
    }

    /// Runs one task after another, each with all the memory and all the threads. The tuned searches
    /// get equal parts of the time that is left, and another go if others leave them a larger one.
    fn retry_alone(&self, mut tasks: Tasks) {
        let takes_turns = self.algorithm == Algorithm::Auto;
        if takes_turns && self.deadline.is_none() && unproven(&tasks) > 1 {
            // The first may now run for minutes, and some may not yet have had the memory for a good plan.
            tasks.retain_mut(|it| self.run(*it, self.budget(Some(TURNS[0]))) == Some(Limit::Time));
        }
        let mut last_part = None;
        while !tasks.is_empty() {
            let mut searches = unproven(&tasks);
            let part = |searches: usize| {
                let is_shared = self.deadline.is_some() && takes_turns;
                is_shared.then(|| self.time_left(Duration::MAX).div_f64(searches.max(1) as f64))
            };
            if last_part.replace(part(searches)).is_some_and(|last| part(searches) <= last) {
                return;
            }
            tasks.retain_mut(|task| {
                let budget = self.budget(part(searches));
                searches -= task.unproven();
                self.run(*task, budget) == Some(Limit::Time)
            });
        }
    }

    /// All of the memory and the time, but only a `turn` of it for any one search.
    fn budget(&self, turn: Option<Duration>) -> Budget {
        let budget = self.deadline.into_iter().fold(Budget::default(), Budget::deadline);
        turn.into_iter().fold(budget.memory(self.memory), Budget::timeout)
    }

    /// The threads that a search on this thread may start, or 0 for one on each core.
    pub fn threads_for_one_search(&self) -> usize {
        let is_one_of_many = rayon::current_thread_index().is_some();
        if is_one_of_many { 1 } else { self.threads.map_or(0, |it| it.get().min(MAX_THREADS)) }
    }

    fn may_use_threads(&self, tasks: usize) -> bool {
        tasks > 1 && self.threads != NonZeroUsize::new(1)
    }

    fn run(&self, task: &mut dyn Task, budget: Budget) -> Option<Limit> {
        let unproven = task.unproven();
        let limit = self.with_options(budget, |options| task.run(options));
        self.indicator.iter().for_each(|indicator| indicator.count(unproven - task.unproven()));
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
