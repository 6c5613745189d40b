//! Counts the work and watches the budget.

use std::sync::atomic::Ordering;
use std::time::Duration;

use web_time::Instant;

use crate::memory::{Ledger, owns_heap};
use crate::{Budget, Limit, Stats, Store};

/// The time between two reports, once a search is large.
const REPORT_PERIOD: Duration = Duration::from_millis(1);
/// The most expansions between two readings of the exact clock, where it is read at all.
const CLOCK_STRIDE: u64 = 64;
/// The most successors between two checks of the budget.
pub const STEPS_BETWEEN_CHECKS: usize = 64;

/// The statistics and the budget of one search.
///
/// With no deadline, cancel flag or observer, an expansion costs one comparison here.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    pub budget: Budget,
    pub stats: Stats,
    pub ledger: Ledger,
    pub deadline: Option<Instant>,
    is_observed: bool,
    /// States that another part of the same search holds.
    pub held_elsewhere: u64,
    /// The count of expansions at which there is next something to check.
    next_check: u64,
    /// The count of successors at which the budget is next checked.
    next_step_check: u64,
    /// The successors between two measurements of their heap memory.
    sampling_period: usize,
    /// The system's coarse clock, which moves every few milliseconds but is far quicker to read. It
    /// is read at every expansion, so that expansions which turn slow cannot outrun a deadline.
    tick: u64,
    /// The time of the last report, and the count of expansions then.
    last_report: Option<(Instant, u64)>,
}

impl Meter {
    /// A meter whose search starts now.
    pub fn new(budget: Budget) -> Self {
        let mut meter = Self { budget, ..Self::default() };
        meter.start(false);
        meter
    }

    #[inline]
    pub fn start(&mut self, is_observed: bool) {
        self.ledger.open(self.budget.memory);
        (self.stats, self.deadline, self.is_observed) =
            (Stats::default(), self.budget.end(), is_observed);
        (self.next_step_check, self.sampling_period, self.tick, self.last_report) = (0, 1, 0, None);
        self.held_elsewhere = 0;
        let is_watched = self.deadline.is_some() || self.budget.cancel.is_some() || is_observed;
        self.next_check = if is_watched { 0 } else { self.budget.expansions };
    }

    /// Counts an expansion if the budget allows it, and says whether a report is due.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<bool, Limit> {
        let is_due = self.stats.expanded >= self.next_check && self.check_expansion()?;
        self.stats.expanded += 1;
        Ok(is_due)
    }

    #[inline(never)]
    fn check_expansion(&mut self) -> Result<bool, Limit> {
        self.check_cancel()?;
        if self.stats.expanded >= self.budget.expansions {
            return Err(Limit::Expansions);
        }
        if self.deadline.is_none() && !self.is_observed {
            return Ok(false);
        }
        let tick = coarsetime::Instant::now_without_cache_update().as_ticks();
        let has_ticked = std::mem::replace(&mut self.tick, tick) != tick;
        match self.stats.expanded {
            0 if self.deadline.is_none() => Ok(false),
            expanded if has_ticked || expanded % CLOCK_STRIDE == 0 => self.check_clock(),
            _ => Ok(false),
        }
    }

    /// Reads the exact clock, and says whether a report is due. A small search reports whenever its
    /// work has doubled.
    pub fn check_clock(&mut self) -> Result<bool, Limit> {
        let (now, expanded) = (Instant::now(), self.stats.expanded);
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Limit::Time);
        }
        let is_due = self.is_observed
            && self
                .last_report
                .is_none_or(|(time, work)| now - time >= REPORT_PERIOD || expanded >= 2 * work);
        if is_due {
            self.last_report = Some((now, expanded));
        }
        Ok(is_due)
    }

    #[inline(always)]
    pub fn check_cancel(&self) -> Result<(), Limit> {
        match &self.budget.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Limit::Cancelled),
            _ => Ok(()),
        }
    }

    /// Checks the time and the cancel flag in the middle of a long piece of work.
    #[cold]
    pub fn check(&self) -> Result<(), Limit> {
        self.check_cancel()?;
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// Counts `count` successors, and now and then checks the budget, since one state may have
    /// any number. `sample` gives a recent state.
    #[inline(always)]
    pub fn generate<'a, S: 'a, A>(
        &mut self,
        count: usize,
        store: &impl Store<S>,
        sample: impl FnOnce() -> &'a S,
    ) -> Result<(), Limit> {
        self.stats.generated += count as u64;
        match self.stats.generated >= self.next_step_check {
            true => self.check_steps::<S, A>(0, owns_heap::<S, A>().then(|| (store, sample()))),
            false => Ok(()),
        }
    }

    #[inline(always)]
    pub fn steps_between_checks<S, A>(&self) -> usize {
        if owns_heap::<S, A>() { self.sampling_period } else { STEPS_BETWEEN_CHECKS }
    }

    /// Checks the budget, counting the `waiting` successors that are listed but not yet stored.
    /// `sample` is one of them, if they may own heap memory.
    #[cold]
    pub fn check_steps<S, A>(
        &mut self,
        waiting: usize,
        sample: Option<(&impl Store<S>, &S)>,
    ) -> Result<(), Limit> {
        self.check()?;
        if let Some((store, state)) = sample {
            let each = self.ledger.weigh::<A>(waiting + 1, || store.heap_bytes(state))?;
            // Measure often while little is known, or while a few more values would fill the budget.
            let affordable = self.ledger.limit / 16 / each.max(1);
            self.sampling_period =
                affordable.min(2 * self.sampling_period).clamp(1, STEPS_BETWEEN_CHECKS);
        }
        self.next_step_check = self.stats.generated + self.steps_between_checks::<S, A>() as u64;
        Ok(())
    }

    /// Records the number of `states` now held, for the peak in the statistics.
    #[inline(always)]
    pub fn hold(&mut self, states: u64) {
        if states + self.held_elsewhere > self.stats.stored {
            self.stats.stored = states + self.held_elsewhere;
        }
    }

    #[inline]
    pub fn stats(&self) -> Stats {
        Stats { peak_bytes: self.ledger.peak(), ..self.stats }
    }

    /// A meter for one of `count` threads, with an equal part of the memory that is free once the
    /// copies of the model have their `tables`.
    #[cfg(feature = "rayon")]
    pub fn share(&mut self, count: usize, tables: usize) -> Result<Self, Limit> {
        self.ledger.fits(tables)?;
        let mut share = Self { is_observed: false, ..self.clone() };
        let used = self.ledger.total();
        share.ledger.limit = used + (self.ledger.limit - used - tables) / count;
        Ok(share)
    }

    /// Adds what the threads did with their `meters`, which were all copies of `share`.
    #[cfg(feature = "rayon")]
    pub fn take_back<'a>(&mut self, share: &Self, meters: impl Iterator<Item = &'a Self>) {
        for meter in meters {
            self.stats.expanded += meter.stats.expanded - share.stats.expanded;
            self.stats.generated += meter.stats.generated - share.stats.generated;
            self.ledger.take_back(&share.ledger, &meter.ledger);
        }
    }

    /// What is left of the time and the memory, for a further stage of the same job. It has no
    /// limit on expansions, since those count only the problem's own states.
    pub fn remainder(&self) -> Budget {
        Budget {
            timeout: None,
            deadline: self.deadline,
            expansions: u64::MAX,
            memory: self.budget.memory.saturating_sub(self.ledger.total()),
            cancel: self.budget.cancel.clone(),
        }
    }
}
