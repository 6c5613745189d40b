//! The states waiting to be expanded, most promising first.
//!
//! One queue serves every cost type, with no hint from the user. It has three parts:
//!
//! - a short sorted **stack**, where the next entries to leave stand. A good successor usually
//!   belongs on top, so it passes through without touching the rest;
//! - a binary **heap**, for entries that belong deep in the stack;
//! - once the search is large, a [`Wheel`] of buckets, for entries whose [key](Cost::key) is not
//!   due yet.

mod wheel;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::memory::Ledger;
use crate::store::NodeId;
use crate::{Cost, Limit};
use wheel::Wheel;

/// How far down the stack an entry may be inserted.
const STACK_REACH: usize = 8;
/// The size at which the heap hands over to the wheel.
const SMALL_HEAP: usize = 64;

/// A queued node. The greater of two entries leaves first.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C> {
    /// Lower leaves first.
    pub priority: C,
    /// At equal priority, higher leaves first: a longer path has less left to guess.
    pub depth: u32,
    pub node: NodeId,
}

impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority).then_with(|| self.depth.cmp(&other.depth))
    }
}

impl<C: Cost> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Entry<C> {}

#[derive(Debug)]
pub struct Queue<C> {
    stack: Vec<Entry<C>>,
    heap: BinaryHeap<Entry<C>>,
    wheel: Wheel<C>,
    /// Entries that the wheel has released.
    released: usize,
}

impl<C: Cost> Queue<C> {
    pub fn new() -> Self {
        Self { stack: Vec::new(), heap: BinaryHeap::new(), wheel: Wheel::new(), released: 0 }
    }

    pub fn clear(&mut self) {
        self.stack.clear();
        self.heap.clear();
        self.wheel.clear();
        self.released = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>, ledger: &mut Ledger) -> Result<(), Limit> {
        if self.wheel.is_due(&entry) {
            self.push_due(entry, ledger)
        } else {
            self.wheel.push(entry, ledger)
        }
    }

    #[inline(always)]
    fn push_due(&mut self, entry: Entry<C>, ledger: &mut Ledger) -> Result<(), Limit> {
        let mut at = self.stack.len();
        if at >= STACK_REACH && self.stack[at - STACK_REACH] > entry {
            return self.push_deep(entry.priority, entry.depth, entry.node, ledger);
        }
        ledger.push(&mut self.stack, entry)?;
        while at > 0 && self.stack[at - 1] > entry {
            self.stack[at] = self.stack[at - 1];
            at -= 1;
        }
        self.stack[at] = entry;
        Ok(())
    }

    /// Takes the entry in parts, which lets the caller keep it in registers.
    #[inline(never)]
    fn push_deep(
        &mut self,
        priority: C,
        depth: u32,
        node: NodeId,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        let len = self.heap.len();
        if len == self.heap.capacity() {
            self.heap.reserve_exact(ledger.regrow::<Entry<C>>(len, len + 1)? - len);
        }
        self.heap.push(Entry { priority, depth, node });
        if len >= SMALL_HEAP && !self.wheel.is_turning() {
            self.start_wheel(ledger)?;
        }
        Ok(())
    }

    /// Moves everything but the entries with the lowest key to the wheel.
    #[cold]
    fn start_wheel(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        let keys = self.stack.iter().chain(&self.heap).map(|entry| entry.priority.key());
        self.wheel.start(keys.min().unwrap_or(0), ledger)?;
        for &entry in self.stack.iter().chain(&self.heap) {
            if !self.wheel.is_due(&entry) {
                self.wheel.push(entry, ledger)?;
            }
        }
        self.stack.retain(|entry| self.wheel.is_due(entry));
        self.heap.retain(|entry| self.wheel.is_due(entry));
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self, ledger: &mut Ledger) -> Result<Option<Entry<C>>, Limit> {
        if let Some(deep) = self.heap.peek() {
            if self.stack.last().is_none_or(|top| deep > top) {
                return Ok(self.heap.pop());
            }
        } else if self.stack.is_empty() {
            self.refill(ledger)?;
        }
        Ok(self.stack.pop())
    }

    /// The next entry, if it is at hand and its priority is at most `limit`.
    #[inline(always)]
    pub fn pop_up_to(&mut self, limit: C) -> Option<Entry<C>> {
        let limit = self.heap.peek().map_or(limit, |deep| deep.priority.min(limit));
        self.stack.pop_if(|top| top.priority <= limit)
    }

    fn refill(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        self.wheel.release(&mut self.stack, ledger)?;
        self.released += self.stack.len();
        // The order among equal priorities saves work only in the last batch of a search. For a
        // batch that is a sliver of the work so far, sorting costs more than it can save.
        if self.stack.len() * 32 < self.released {
            self.stack.sort_unstable_by_key(|entry| Reverse(entry.priority));
        } else {
            self.stack.sort_unstable();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_a_heap<C: Cost + std::fmt::Debug>(cost: impl Fn(i64) -> C) {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut queue, mut ledger) = (Queue::new(), Ledger::default());
        for spread in [1, 3, 70, 5_000, 1 << 20, 1 << 45] {
            for fall_back in [0, spread / 4] {
                ledger.open(usize::MAX);
                queue.clear();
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
