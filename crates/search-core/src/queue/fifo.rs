//! The queue for states that have no priority.

use crate::Limit;
use crate::memory::Ledger;

/// A first-in, first-out list whose memory the ledger can count.
#[derive(Debug)]
pub struct Fifo<T> {
    /// The next to leave is last.
    leaving: Vec<T>,
    waiting: Vec<T>,
}

impl<T> Default for Fifo<T> {
    fn default() -> Self {
        Self { leaving: Vec::new(), waiting: Vec::new() }
    }
}

impl<T> Fifo<T> {
    #[inline]
    pub fn clear(&mut self) {
        self.leaving.clear();
        self.waiting.clear();
    }

    #[inline]
    pub fn push(&mut self, item: T, ledger: &mut Ledger) -> Result<(), Limit> {
        ledger.push(&mut self.waiting, item)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.leaving.is_empty() && !self.waiting.is_empty() {
            std::mem::swap(&mut self.leaving, &mut self.waiting);
            self.leaving.reverse();
        }
        self.leaving.pop()
    }
}
