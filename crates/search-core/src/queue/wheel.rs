//! Buckets for the entries that are not due yet.

use super::Entry;
use crate::memory::{Arena, Ledger};
use crate::{Cost, Limit};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const BLOCK_LEN: usize = 16;
/// A wide bucket with at most this many entries is released whole, rather than split.
const MAX_SORTED_BUCKET: u32 = 48;
const NO_BLOCK: u32 = u32::MAX;

/// A radix queue in base 64, arranged like a timer wheel.
///
/// An entry is filed under the highest digit in which its key differs from `now`. Near keys
/// therefore get a bucket each, and far ones share a wide bucket that is split when its turn
/// comes. Filing is constant time, however wide the costs are.
#[derive(Debug)]
pub struct Wheel<C> {
    /// Every entry here has a higher key than this.
    now: u64,
    /// One bit for each bucket that holds something.
    occupied: [u64; LEVELS],
    buckets: Vec<Bucket>,
    blocks: Arena<Block<C>>,
    free_block: u32,
}

/// A chain of blocks, newest first. Only the newest can be part empty.
#[derive(Clone, Copy, Debug)]
struct Bucket {
    newest: u32,
    len: u32,
}

const EMPTY: Bucket = Bucket { newest: NO_BLOCK, len: 0 };

#[derive(Debug)]
struct Block<C> {
    entries: [Entry<C>; BLOCK_LEN],
    older: u32,
}

impl<C> Wheel<C> {
    /// A wheel that has not started: every entry counts as due.
    pub fn new() -> Self {
        Self {
            now: u64::MAX,
            occupied: [0; LEVELS],
            buckets: Vec::new(),
            blocks: Arena::default(),
            free_block: NO_BLOCK,
        }
    }
}

impl<C: Cost> Wheel<C> {
    #[inline]
    pub fn clear(&mut self) {
        if self.is_started() {
            self.now = u64::MAX;
            self.occupied = [0; LEVELS];
            self.buckets.clear();
            self.blocks.clear();
            self.free_block = NO_BLOCK;
        }
    }

    pub fn is_started(&self) -> bool {
        !self.buckets.is_empty()
    }

    pub fn start(&mut self, now: u64, ledger: &mut Ledger) -> Result<(), Limit> {
        ledger.reserve(&mut self.buckets, LEVELS * DIGITS)?;
        self.buckets.resize(LEVELS * DIGITS, EMPTY);
        self.now = now;
        Ok(())
    }

    #[inline]
    pub fn is_due(&self, entry: &Entry<C>) -> bool {
        entry.priority.key() <= self.now
    }

    /// Files an entry that is not due.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>, ledger: &mut Ledger) -> Result<(), Limit> {
        let key = entry.priority.key();
        // Most keys are near, and the branch is cheaper than the arithmetic.
        let (level, digit) = match key ^ self.now {
            differing if differing < DIGITS as u64 => (0, key as usize % DIGITS),
            differing => {
                let level = differing.ilog2() / DIGIT_BITS;
                (level as usize, (key >> (level * DIGIT_BITS)) as usize % DIGITS)
            }
        };
        let bucket = &mut self.buckets[level * DIGITS + digit];
        let (mut newest, slot) = (bucket.newest, bucket.len as usize % BLOCK_LEN);
        bucket.len += 1;
        if slot == 0 {
            newest = self.new_block(newest, ledger)?;
            self.buckets[level * DIGITS + digit].newest = newest;
            self.occupied[level] |= 1 << digit;
        }
        self.blocks[newest].entries[slot] = entry;
        Ok(())
    }

    #[inline(never)]
    fn new_block(&mut self, older: u32, ledger: &mut Ledger) -> Result<u32, Limit> {
        let block = self.free_block;
        if block == NO_BLOCK {
            let fill = Entry { priority: C::ZERO, depth: 0, node: 0 };
            return self.blocks.push(Block { entries: [fill; BLOCK_LEN], older }, ledger);
        }
        self.free_block = std::mem::replace(&mut self.blocks[block].older, older);
        Ok(block)
    }

    /// Advances `now` until some entries are due, and moves them to the empty `due`, in any order.
    pub fn release(&mut self, due: &mut Vec<Entry<C>>, ledger: &mut Ledger) -> Result<(), Limit> {
        while due.is_empty() {
            let Some(level) = self.occupied.iter().position(|&bits| bits != 0) else { break };
            let digit = self.occupied[level].trailing_zeros() as usize;
            self.occupied[level] &= !(1 << digit);
            let bucket = std::mem::replace(&mut self.buckets[level * DIGITS + digit], EMPTY);

            let shift = level as u32 * DIGIT_BITS;
            let first_key = ((self.now >> shift) & !(DIGITS as u64 - 1) | digit as u64) << shift;
            // Sorting a few entries is quicker than filing them again.
            if level == 0 || bucket.len <= MAX_SORTED_BUCKET {
                self.now = first_key | ((1 << shift) - 1);
                ledger.reserve(due, bucket.len as usize)?;
                self.drain(bucket, |wheel, block, len| {
                    due.extend_from_slice(&wheel.blocks[block].entries[..len]);
                    Ok(())
                })?;
            } else {
                self.now = first_key;
                self.drain(bucket, |wheel, block, len| {
                    let entries = wheel.blocks[block].entries;
                    entries[..len].iter().try_for_each(|&entry| match wheel.is_due(&entry) {
                        true => ledger.push(due, entry),
                        false => wheel.push(entry, ledger),
                    })
                })?;
            }
        }
        Ok(())
    }

    /// Shows `visit` each block of `bucket` and how many entries it holds, then frees the block.
    #[inline]
    fn drain(
        &mut self,
        bucket: Bucket,
        mut visit: impl FnMut(&mut Self, u32, usize) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut block = bucket.newest;
        let mut len = (bucket.len as usize - 1) % BLOCK_LEN + 1;
        while block != NO_BLOCK {
            visit(self, block, len)?;
            let older = std::mem::replace(&mut self.blocks[block].older, self.free_block);
            self.free_block = block;
            (block, len) = (older, BLOCK_LEN);
        }
        Ok(())
    }
}
