//! The account of a searcher's memory.

use std::mem::needs_drop;

use super::gauge::{Gauge, Peaks};
use crate::Limit;

/// Whether a state or an action of these types may own heap memory.
pub const fn owns_heap<S, A>() -> bool {
    needs_drop::<S>() || needs_drop::<A>()
}

/// What a search holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Bytes in the searcher's buffers, which outlive a search.
    pub buffers: usize,
    /// Bytes that the problem declared for the states that are kept.
    declared: usize,
    /// How many states are kept, if they or their actions may own heap memory.
    values: usize,
}

impl Usage {
    /// This, changed by as much as `before` changed into `after`.
    pub fn shifted(self, before: Self, after: Self) -> Self {
        let shift = |own: usize, from: usize, to: usize| own.wrapping_add(to).wrapping_sub(from);
        Self {
            buffers: shift(self.buffers, before.buffers, after.buffers),
            declared: shift(self.declared, before.declared, after.declared),
            values: shift(self.values, before.values, after.values),
        }
    }
}

/// Counts every buffer of a searcher and the heap memory of what they hold, and refuses growth past
/// the budget.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub limit: usize,
    pub usage: Usage,
    /// Bytes in the model's own tables.
    tables: usize,
    /// The heap memory of a mean value, where that is measured rather than declared.
    measured: usize,
    pub gauge: Gauge,
    peaks: Peaks,
    peak: usize,
}

impl Ledger {
    /// Starts the account of a new search.
    #[inline]
    pub fn open(&mut self, limit: usize) {
        let buffers = self.usage.buffers;
        let usage = Usage { buffers, ..Usage::default() };
        *self = Self { limit, usage, peak: buffers, ..Self::default() };
    }

    #[inline]
    pub fn peak(&self) -> usize {
        self.peak
    }

    #[inline]
    pub fn total(&self) -> usize {
        let Usage { buffers, declared, values } = self.usage;
        let heap = declared.max(self.measured.saturating_mul(values));
        buffers.saturating_add(self.tables).saturating_add(heap)
    }

    /// Checks that there is room for `more` bytes on top of the total.
    #[inline]
    pub fn fits(&mut self, more: usize) -> Result<(), Limit> {
        let total = self.total().saturating_add(more);
        if total > self.limit {
            return Err(Limit::Memory);
        }
        self.peak = self.peak.max(total);
        Ok(())
    }

    /// Accounts for a buffer about to be allocated.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Limit> {
        self.fits(bytes)?;
        self.usage.buffers += bytes;
        Ok(())
    }

    /// Accounts for a buffer that was freed.
    #[inline]
    pub fn give_back(&mut self, bytes: usize) {
        self.usage.buffers -= bytes;
    }

    /// Accounts for `count` more states and their actions, with `declared` bytes of heap in all.
    #[inline(always)]
    pub fn keep<S, A>(&mut self, count: usize, declared: usize) -> Result<(), Limit> {
        if owns_heap::<S, A>() {
            self.usage.values += count;
        }
        if declared == 0 {
            return Ok(());
        }
        self.usage.declared = self.usage.declared.saturating_add(declared);
        self.fits(0)
    }

    /// The reverse of [`Self::keep`].
    #[inline(always)]
    pub fn release<S, A>(&mut self, count: usize, declared: usize) {
        if owns_heap::<S, A>() {
            self.usage.values -= count;
        }
        if declared != 0 {
            self.usage.declared = self.usage.declared.saturating_sub(declared);
        }
    }

    /// Accounts for the model's own tables as they now stand.
    #[inline(always)]
    pub fn set_tables(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes == self.tables {
            return Ok(());
        }
        self.tables = bytes;
        self.fits(0)
    }

    /// Checks the heap memory of the values that are kept and of `waiting` more, which are not yet.
    /// `sample` gives the hashed bytes of one. Returns the memory of a mean value.
    pub fn weigh<A>(
        &mut self,
        waiting: usize,
        sample: impl FnOnce() -> usize,
    ) -> Result<usize, Limit> {
        let Usage { buffers, declared, values } = self.usage;
        self.peaks.values = self.peaks.values.max(values + waiting);
        self.peaks.counted = self.peaks.counted.max(buffers.saturating_add(self.tables));
        self.measured = match declared > 0 && !needs_drop::<A>() {
            true => 0,
            false => self.gauge.measure(sample(), self.peaks, self.limit),
        };
        let each = self.measured.max(declared / values.max(1));
        self.fits(each.saturating_mul(waiting))?;
        Ok(each)
    }

    /// Adds what a thread did with its `copy` of `share`. The calling thread's copy must come last.
    #[cfg(feature = "rayon")]
    pub fn take_back(&mut self, share: &Self, copy: &Self) {
        let usage = self.usage.shifted(share.usage, copy.usage);
        let pool_faults = self.gauge.pool_faults + copy.gauge.pool_faults - share.gauge.pool_faults;
        *self = Self { limit: self.limit, usage, peak: self.peak.max(copy.peak), ..copy.clone() };
        (self.gauge.pool_faults, self.peak) = (pool_faults, self.peak.max(self.total()));
    }

    /// Makes room in `items` for `more`.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() < more {
            self.grow(items, more)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Limit> {
        if items.len() == items.capacity() {
            self.grow(items, 1)?;
        }
        items.push(item);
        Ok(())
    }

    /// A list of `len` copies of `item`.
    pub fn filled<T: Clone>(&mut self, item: T, len: usize) -> Result<Vec<T>, Limit> {
        self.take(len.saturating_mul(size_of::<T>()))?;
        Ok(vec![item; len])
    }

    /// Frees the memory of `items`.
    pub fn free<T>(&mut self, items: &mut Vec<T>) {
        self.give_back(std::mem::take(items).capacity() * size_of::<T>());
    }

    /// Frees the spare capacity of `items`.
    pub fn shrink<T>(&mut self, items: &mut Vec<T>) {
        let capacity = items.capacity();
        items.shrink_to_fit();
        self.give_back((capacity - items.capacity()) * size_of::<T>());
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        const FIRST_BYTES: usize = 256;
        /// Past this size, slack costs more than the copying that it saves.
        const LARGE_BYTES: usize = 64 << 10;
        let old = items.capacity();
        let slack = if old * size_of::<T>() < LARGE_BYTES { old } else { old / 4 };
        let wanted = items.len().saturating_add(more).max(old + slack);
        self.grow_to(items, wanted.max(FIRST_BYTES / size_of::<T>().max(1)))
    }

    /// Gives `items` exactly this `capacity`. While they move, both the old and the new buffer exist.
    pub fn grow_to<T>(&mut self, items: &mut Vec<T>, capacity: usize) -> Result<(), Limit> {
        self.take(capacity.saturating_mul(size_of::<T>()))?;
        self.give_back(items.capacity() * size_of::<T>());
        items.reserve_exact(capacity - items.len());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_growing_buffer_needs_room_for_its_old_and_new_memory() {
        let (mut ledger, mut bytes) = (Ledger::default(), Vec::<u8>::new());
        ledger.open(1000);
        assert_eq!(ledger.grow_to(&mut bytes, 400), Ok(()));
        assert_eq!(ledger.grow_to(&mut bytes, 601), Err(Limit::Memory));
        assert_eq!(ledger.grow_to(&mut bytes, 600), Ok(()));
        assert_eq!((ledger.total(), ledger.peak()), (600, 1000));
    }
}
