//! The account of a searcher's memory.

use crate::Limit;

/// Counts every buffer of a searcher, and refuses growth past the budget.
#[derive(Debug, Default)]
pub struct Ledger {
    limit: usize,
    /// Bytes in the searcher's buffers, which outlive a search.
    buffers: usize,
    /// Bytes that the problem declared during this search.
    declared: usize,
    peak: usize,
}

impl Ledger {
    /// Starts the account of a new search.
    pub fn open(&mut self, limit: usize) {
        *self = Self { limit, buffers: self.buffers, declared: 0, peak: self.buffers };
    }

    pub fn peak(&self) -> usize {
        self.peak
    }

    /// Accounts for a buffer about to be allocated.
    pub fn take(&mut self, bytes: usize) -> Result<(), Limit> {
        self.fits(self.buffers.saturating_add(bytes), self.declared)?;
        self.buffers += bytes;
        Ok(())
    }

    /// Accounts for a buffer that was freed.
    pub fn give_back(&mut self, bytes: usize) {
        self.buffers -= bytes;
    }

    /// Accounts for all the memory that the problem now holds.
    #[inline]
    pub fn declare(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes != self.declared {
            self.declared = bytes;
            self.fits(self.buffers, bytes)?;
        }
        Ok(())
    }

    fn fits(&mut self, buffers: usize, declared: usize) -> Result<(), Limit> {
        let total = buffers.saturating_add(declared);
        if total > self.limit {
            return Err(Limit::Memory);
        }
        self.peak = self.peak.max(total);
        Ok(())
    }

    /// Makes room in `items` for `more`.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() < more {
            let capacity = self.regrow::<T>(items.capacity(), items.len() + more)?;
            items.reserve_exact(capacity - items.len());
        }
        Ok(())
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Accounts for a buffer of `T` that grows from `old` items, and returns its new capacity.
    /// While it moves, both the old and the new buffer exist.
    #[cold]
    pub fn regrow<T>(&mut self, old: usize, needed: usize) -> Result<usize, Limit> {
        const FIRST_BYTES: usize = 1024;
        /// Past this size, slack costs more than the copying that it saves.
        const LARGE_BYTES: usize = 64 << 10;
        let slack = if old * size_of::<T>() < LARGE_BYTES { old } else { old / 4 };
        let new = needed.max(old + slack).max(FIRST_BYTES / size_of::<T>().max(1));
        self.take(new.saturating_mul(size_of::<T>()))?;
        self.give_back(old * size_of::<T>());
        Ok(new)
    }
}
