//! Counts the work, watches the budget and tells the observer.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crate::{Budget, Limit, Stats};

/// The time that should pass between two looks at the clock.
const CLOCK_PERIOD: Duration = Duration::from_millis(1);
/// The most expansions between two looks at the clock, in case they suddenly slow down.
const LONGEST_STRIDE: u64 = 1024;
/// The expansions before an observer's first report, so that tiny searches never read the clock.
const FIRST_REPORT: u64 = 64;

/// Between checks, an expansion costs one comparison. With nothing to watch there are no checks.
pub struct Meter<'a> {
    pub stats: Stats,
    budget: &'a Budget,
    deadline: Option<Instant>,
    next_check: u64,
    next_clock: u64,
    last_clock: Option<Instant>,
    stride: u64,
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(budget: &'a Budget, observed: bool) -> Self {
        let deadline = budget.end();
        let next_clock = match (deadline, observed) {
            (Some(_), _) => 0,
            (None, true) => FIRST_REPORT,
            (None, false) => u64::MAX,
        };
        let stats = Stats::default();
        let mut meter = Self {
            stats,
            budget,
            deadline,
            next_check: 0,
            next_clock,
            last_clock: None,
            stride: 1,
        };
        meter.plan_check();
        meter
    }

    /// Counts an expansion if the budget allows it, and says whether a report is due.
    #[inline]
    pub fn expand(&mut self) -> Result<bool, Limit> {
        let report = self.stats.expanded >= self.next_check && self.check()?;
        self.stats.expanded += 1;
        Ok(report)
    }

    /// The budget for a further stage of the same job: its clock does not start again, and the
    /// expansions, which count the problem's own states, are done.
    pub fn remainder(&self) -> Budget {
        Budget {
            timeout: None,
            deadline: self.deadline,
            expansions: u64::MAX,
            ..self.budget.clone()
        }
    }

    #[inline]
    fn plan_check(&mut self) {
        self.next_check = match self.budget.cancel {
            Some(_) => 0,
            None => self.next_clock.min(self.budget.expansions),
        };
    }

    #[cold]
    fn check(&mut self) -> Result<bool, Limit> {
        if self.budget.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Limit::Cancelled);
        }
        if self.stats.expanded >= self.budget.expansions {
            return Err(Limit::Expansions);
        }
        if self.stats.expanded < self.next_clock {
            return Ok(false);
        }
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Limit::Time);
        }
        let early = self.last_clock.replace(now).is_some_and(|last| now - last < CLOCK_PERIOD);
        self.stride =
            if early { self.stride * 2 } else { self.stride / 2 }.clamp(1, LONGEST_STRIDE);
        self.next_clock = self.stats.expanded + self.stride;
        self.plan_check();
        Ok(true)
    }
}
