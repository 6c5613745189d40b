//! When a search gives up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// Limits on a search. The default allows 2 GiB of memory and any amount of time.
///
/// ```
/// use search_core::{Budget, Limit, Searcher, Verdict, problem};
///
/// let endless = problem([0_u64], |&n| [(n + 1, 1_u64)], |_| false);
/// let outcome = Searcher::new().budget(Budget::default().expansions(100)).dijkstra(endless);
/// assert_eq!(
///     outcome.verdict,
///     Verdict::Stopped { limit: Limit::Expansions, best: None, bound: Some(100) },
/// );
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Budget {
    pub(crate) timeout: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) expansions: u64,
    pub(crate) memory: usize,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            timeout: None,
            deadline: None,
            expansions: u64::MAX,
            memory: Self::DEFAULT_MEMORY,
            cancel: None,
        }
    }
}

impl Budget {
    /// The memory that a search may use unless told otherwise: 2 GiB.
    pub const DEFAULT_MEMORY: usize = 2 << 30;

    /// Stops each search this long after it starts.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops at this moment, which several searches can share.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops after listing the successors of this many states, unless a lower number is set.
    pub fn expansions(self, expansions: u64) -> Self {
        Self { expansions: expansions.min(self.expansions), ..self }
    }

    /// Stops rather than hold more than this many bytes, even while a table grows.
    ///
    /// Heap memory that states or the model own counts as far as
    /// [`state_bytes`](crate::Problem::state_bytes) and
    /// [`table_bytes`](crate::Problem::table_bytes) declare it.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops at the next expansion once `flag` is set, from any thread.
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// When a search that starts now must end.
    pub(crate) fn end(&self) -> Option<Instant> {
        let timed_out = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        timed_out.into_iter().chain(self.deadline).min()
    }
}

/// The part of a [`Budget`] that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The timeout or the deadline.
    #[error("out of time")]
    Time,
    /// The number of expansions.
    #[error("out of expansions")]
    Expansions,
    /// The memory, or the 2³⁰ states that one search can number.
    #[error("out of memory")]
    Memory,
    /// The cancel flag.
    #[error("cancelled")]
    Cancelled,
}
