//! What the searches of one [`Context::spread`] share.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use search_core::Limit;

use super::spool::Spool;
use crate::context::Context;

/// Once the time is up, this many more searches still start, for a greedy plan and a first bound.
/// That is cheap, but a million of them would overrun the timeout.
const MAX_LATE_SEARCHES: usize = 2_000;

/// Whether plans are wanted, or only their values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Numbers,
    Plans,
}

pub struct Batch<'a> {
    pub context: &'a Context,
    pub detail: Detail,
    pub spool: Arc<Spool>,
    late_searches: AtomicUsize,
}

impl<'a> Batch<'a> {
    pub fn new(context: &'a Context, detail: Detail) -> Self {
        let spool = Arc::new(Spool::new(context.plan_memory()));
        Self { context, detail, spool, late_searches: 0.into() }
    }

    /// Counts `searches` that were stopped, if the timeout or Ctrl-C has ended the whole command.
    pub fn count_if_late(&self, searches: usize) {
        if self.context.overrun().is_some() {
            self.late_searches.fetch_add(searches, Relaxed);
        }
    }

    /// The reason to start no more searches, if there is one.
    pub fn reason_to_skip(&self) -> Option<Limit> {
        (self.late_searches.load(Relaxed) > MAX_LATE_SEARCHES).then(|| self.context.overrun())?
    }
}
