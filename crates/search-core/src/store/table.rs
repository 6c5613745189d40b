//! A hash table of node numbers, and the one place that names the hasher.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use wide::u8x16;

use crate::Limit;
use crate::memory::Ledger;

/// Hashes with fxhash, then folds the result so that every bit depends on every bit of the value.
/// On its own, fxhash leaves the low bits blind to the high bits of a packed state.
#[inline]
pub fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = fxhash::FxHasher64::default();
    value.hash(&mut hasher);
    let product = u128::from(hasher.finish()) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

const SLOTS: usize = 12;
/// The mean number of entries in a group at which the table grows.
const CROWDED: usize = 10;
const FIRST_GROUPS: usize = 16;

/// One cache line: twelve numbers, and a byte of each one's hash to tell them apart unread.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Group {
    /// A tag has its top bit set, so it never matches an empty slot or the last byte, which counts
    /// the slots in use.
    tags: [u8; 16],
    ids: [u32; SLOTS],
}

impl Group {
    #[inline]
    fn len(&self) -> usize {
        self.tags[15].into()
    }

    /// A bit for each slot whose tag fits `hash`.
    #[inline(always)]
    fn matches(&self, hash: u64) -> u32 {
        u8x16::from(self.tags).simd_eq(u8x16::splat(tag_of(hash))).to_bitmask()
    }
}

#[inline]
fn tag_of(hash: u64) -> u8 {
    (hash >> 56) as u8 | 0x80
}

/// Finds numbers by the hash of what they stand for.
///
/// It differs from a general hash table in three ways that a search needs: a look-up costs one
/// cache miss, it can be made without branching, and the old table is freed before a larger one is
/// filled, since the caller can list everything again.
#[derive(Debug, Default)]
pub struct Table {
    groups: Vec<Group>,
    /// How many more entries fit before it must grow.
    room: usize,
}

impl Table {
    pub fn clear(&mut self) {
        self.groups.clear();
        self.room = 0;
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        hash as usize & self.groups.len().wrapping_sub(1)
    }

    /// The first number that might have this hash, and whether there is one; if not, the number 0.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> (u32, bool) {
        let Some(group) = self.groups.get(self.home(hash)) else { return (0, false) };
        let matches = group.matches(hash);
        let slot = (matches.trailing_zeros() as usize).min(SLOTS - 1);
        (select_unpredictable(matches != 0, group.ids[slot], 0), matches != 0)
    }

    /// The number with this hash that `is_it` accepts.
    #[inline(always)]
    pub fn find(&self, hash: u64, mut is_it: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let group = self.groups.get(at)?;
            let mut matches = group.matches(hash);
            while matches != 0 {
                let id = group.ids[matches.trailing_zeros() as usize];
                if is_it(id) {
                    return Some(id);
                }
                matches &= matches - 1;
            }
            if group.len() < SLOTS {
                return None;
            }
            at = self.home(at as u64 + 1);
        }
    }

    /// Puts `new` in the place of `old`, which must be in the table under `hash`.
    pub fn replace(&mut self, hash: u64, old: u32, new: u32) {
        let mut at = self.home(hash);
        loop {
            let group = &mut self.groups[at];
            let len = group.len();
            if let Some(id) = group.ids[..len].iter_mut().find(|id| **id == old) {
                return *id = new;
            }
            at = self.home(at as u64 + 1);
        }
    }

    /// Adds `id`. If the table is full it is built anew from `everything`, `id` included.
    #[inline(always)]
    pub fn insert<I: Iterator<Item = (u64, u32)>>(
        &mut self,
        hash: u64,
        id: u32,
        ledger: &mut Ledger,
        everything: impl FnOnce() -> I,
    ) -> Result<(), Limit> {
        if self.room == 0 {
            return self.rebuild(everything(), ledger);
        }
        self.place(hash, id);
        Ok(())
    }

    #[inline(always)]
    fn place(&mut self, hash: u64, id: u32) {
        let mut at = self.home(hash);
        while self.groups[at].len() >= SLOTS {
            at = self.home(at as u64 + 1);
        }
        let group = &mut self.groups[at];
        let slot = group.len();
        (group.tags[slot], group.ids[slot]) = (tag_of(hash), id);
        group.tags[15] += 1;
        self.room -= 1;
    }

    #[cold]
    fn rebuild(
        &mut self,
        everything: impl Iterator<Item = (u64, u32)>,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        // Rebuilding is most of the cost of a small table, and its memory is no concern.
        let growth = if self.groups.len() < 256 { 4 } else { 2 };
        let len = (self.groups.len() * growth).max(FIRST_GROUPS);
        self.clear();
        if len > self.groups.capacity() {
            ledger.give_back(std::mem::take(&mut self.groups).capacity() * size_of::<Group>());
            ledger.reserve(&mut self.groups, len)?;
        }
        self.groups.resize(len, Group::default());
        self.room = len * CROWDED;
        everything.for_each(|(hash, id)| self.place(hash, id));
        Ok(())
    }
}
