//! When a search gives up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use web_time::Instant;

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

    /// Stops at this moment, which several searches can share. In a browser it is a
    /// `web_time::Instant`; everywhere else that is the standard type.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops after listing the successors of this many states.
    pub fn expansions(self, expansions: u64) -> Self {
        Self { expansions, ..self }
    }

    /// Stops rather than hold more than this many bytes, even while a table grows.
    ///
    /// The search's own tables are counted exactly. The heap memory of states and actions is
    /// measured as the search runs, to within a half, unless
    /// [`state_bytes`](crate::Problem::state_bytes) gives it exactly.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops once `flag` is set, from any thread. A search that ends with it set is `Stopped`.
    ///
    /// That is also how a model whose successors can fail gives up, without its missing steps being
    /// taken for a dead end:
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use search_core::{Budget, Limit, Searcher, Verdict, problem};
    ///
    /// let read_roads = |town: u32| if town < 2 { Ok(vec![(town + 1, 5)]) } else { Err("no map") };
    ///
    /// let (failed, mut error) = (Arc::new(AtomicBool::new(false)), None);
    /// let roads = |&town: &u32| {
    ///     read_roads(town).unwrap_or_else(|cause| {
    ///         error = Some(cause);
    ///         failed.store(true, Ordering::Relaxed);
    ///         Vec::new()
    ///     })
    /// };
    /// let mut searcher = Searcher::new().budget(Budget::default().cancel(failed.clone()));
    /// let outcome = searcher.dijkstra(problem([0], roads, |&town| town == 9));
    /// assert!(matches!(outcome.verdict, Verdict::Stopped { limit: Limit::Cancelled, .. }));
    /// assert_eq!(error, Some("no map"));
    /// ```
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The number of [`expansions`](Self::expansions) that this allows.
    pub fn allowed_expansions(&self) -> u64 {
        self.expansions
    }

    /// When a search that starts now must end.
    #[inline]
    pub(crate) fn end(&self) -> Option<Instant> {
        let timed_out = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        timed_out.into_iter().chain(self.deadline).min()
    }
}

/// What stopped a search: a part of its [`Budget`], or its cost limit.
// As wide as a node's number. A `Result` of the two is then written and read in whole words, which
// spares the processor a stall in the hottest loops. The same goes for `Fault`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[repr(u32)]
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
    /// The [cost limit](crate::Searcher::cost_limit): any path that there is costs more.
    #[error("no path within the cost limit")]
    Cost,
}
