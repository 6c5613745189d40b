//! The states waiting to be expanded, most promising first.
//!
//! One queue serves every cost type, with no hint from the user. A [`Quickheap`] orders the entries
//! by comparing them. Once the search is large, those whose [key](Cost::key) is not due yet wait in
//! a [`Wheel`] of buckets instead, which compares nothing.

mod fifo;
mod quickheap;
mod wheel;

use crate::memory::Ledger;
use crate::store::NodeId;
use crate::{Cost, Limit};
pub use fifo::Fifo;
use quickheap::Quickheap;
use wheel::Wheel;

/// The wheel is worth its memory after this many entries have been sorted.
const SMALL_SEARCH: usize = 400;

/// A queued node.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C> {
    /// Lower leaves first.
    pub priority: C,
    /// The steps to the node. At equal priority, the deeper node is likely nearer a goal.
    pub depth: u32,
    pub node: NodeId,
}

impl<C: Cost> Entry<C> {
    /// Whether this leaves before `other`, which came later.
    #[inline(always)]
    fn leaves_before(&self, other: &Self) -> bool {
        self.priority < other.priority
            || self.priority == other.priority && self.depth >= other.depth
    }
}

#[derive(Debug)]
pub struct Queue<C> {
    due: Quickheap<C>,
    wheel: Wheel<C>,
}

impl<C> Default for Queue<C> {
    fn default() -> Self {
        Self { due: Quickheap::default(), wheel: Wheel::new() }
    }
}

impl<C: Cost> Queue<C> {
    /// Empties the queue. Equal priorities will leave deepest first if it is `by_depth`.
    #[inline]
    pub fn clear(&mut self, by_depth: bool) {
        self.due.clear(by_depth);
        self.wheel.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>, ledger: &mut Ledger) -> Result<(), Limit> {
        if self.wheel.is_due(&entry) {
            self.due.push(entry, ledger)
        } else {
            self.wheel.push(entry, ledger)
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, ledger: &mut Ledger) -> Result<Option<Entry<C>>, Limit> {
        if self.due.ready().is_empty() {
            self.settle(ledger)?;
        }
        Ok(self.due.pop())
    }

    /// Just after an entry of this `priority` has left: those that tie with it.
    #[inline]
    pub fn ties(&self, priority: C) -> &[Entry<C>] {
        let ready = self.due.ready();
        &ready[ready.partition_point(|entry| entry.priority > priority)..]
    }

    /// An upper limit on the number of [`ties`](Self::ties).
    #[inline(always)]
    pub fn max_ties(&self) -> usize {
        self.due.ready().len()
    }

    #[inline(never)]
    fn settle(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        if self.due.sorted_count() > SMALL_SEARCH && !self.wheel.is_started() {
            self.start_wheel(ledger)?;
        }
        if !self.due.settle(ledger)? {
            self.due.refill(|entries| self.wheel.release(entries, ledger))?;
            self.due.settle(ledger)?;
        }
        Ok(())
    }

    /// Moves everything but the entries with the lowest key to the wheel.
    #[cold]
    fn start_wheel(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        let keys = self.due.iter().map(|entry| entry.priority.key());
        self.wheel.start(keys.min().unwrap_or(0), ledger)?;
        for &entry in self.due.iter() {
            if !self.wheel.is_due(&entry) {
                self.wheel.push(entry, ledger)?;
            }
        }
        self.due.retain(|entry| self.wheel.is_due(entry));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::*;

    fn agrees_with_a_heap<C: Cost + std::fmt::Debug>(cost: impl Fn(i64) -> C) {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut queue, mut ledger) = (Queue::default(), Ledger::default());
        for spread in [1, 3, 70, 5_000, 1 << 20, 1 << 45] {
            for fall_back in [0, 1, spread / 4] {
                ledger.open(usize::MAX);
                queue.clear(spread % 2 == 0);
                let mut model = BinaryHeap::new();
                let mut now = 0;
                for node in 0..20_000 {
                    if rng.u8(..5) < 3 {
                        let value = now + rng.i64(-fall_back..=spread);
                        let priority = cost(value);
                        let entry = Entry { priority, depth: rng.u32(..9), node };
                        queue.push(entry, &mut ledger).unwrap();
                        model.push(Reverse((priority, value)));
                    } else {
                        let expected = model.pop().map(|Reverse(pair)| pair);
                        let popped = queue.pop(&mut ledger).unwrap();
                        assert_eq!(popped.map(|e| e.priority), expected.map(|pair| pair.0));
                        now = expected.map_or(now, |pair| pair.1);
                    }
                }
            }
        }
    }

    #[test]
    fn every_kind_of_key_leaves_in_order() {
        agrees_with_a_heap(|value| value);
        agrees_with_a_heap(|value| i128::from(value) << 30);
        agrees_with_a_heap(|value| Reverse(-value));
        agrees_with_a_heap(|value| (value >> 3, value & 7));
        agrees_with_a_heap(|value| [0, value]);
        #[cfg(feature = "ordered-float")]
        agrees_with_a_heap(|value| ordered_float::OrderedFloat(value as f64 / 7.0));
    }
}
