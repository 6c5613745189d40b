//! A list that grows without moving.

use std::ops::{Index, IndexMut};

use super::Ledger;
use crate::Limit;

/// A list in chunks of about 32 KiB. Unlike a `Vec`, it never copies its items to grow, and never
/// holds much more memory than they need.
#[derive(Debug)]
pub struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: u32,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }
}

impl<T> Arena<T> {
    const CHUNK: usize = match size_of::<T>() {
        0 => Self::MAX_LEN,
        bytes => ((32 << 10) / bytes.next_power_of_two()).next_power_of_two(),
    };
    /// Leaves the top two bits of every index free.
    const MAX_LEN: usize = 1 << 30;

    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    /// Empties the list and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Appends `item` and returns its index.
    #[inline(always)]
    pub fn push(&mut self, item: T, ledger: &mut Ledger) -> Result<u32, Limit> {
        let at = self.len as usize / Self::CHUNK;
        match self.chunks.get_mut(at) {
            Some(chunk) if chunk.len() < chunk.capacity() => chunk.push(item),
            _ => self.make_room(at, ledger)?.push(item),
        }
        self.len += 1;
        Ok(self.len - 1)
    }

    /// Puts `item` at `index`, which may be the next free one.
    #[inline(always)]
    pub fn set(&mut self, index: u32, item: T, ledger: &mut Ledger) -> Result<(), Limit> {
        match index < self.len {
            true => self[index] = item,
            false => _ = self.push(item, ledger)?,
        }
        Ok(())
    }

    /// The first chunk starts small, so that a small search stays small.
    #[cold]
    fn make_room(&mut self, at: usize, ledger: &mut Ledger) -> Result<&mut Vec<T>, Limit> {
        if self.len as usize == Self::MAX_LEN {
            return Err(Limit::Memory);
        }
        if at == self.chunks.len() {
            ledger.push(&mut self.chunks, Vec::new())?;
        }
        let chunk = &mut self.chunks[at];
        let wanted = if at == 0 { (2 * chunk.len()).max(Self::CHUNK / 64) } else { Self::CHUNK };
        if chunk.len() == chunk.capacity() {
            ledger.grow_to(chunk, wanted.clamp(1, Self::CHUNK))?;
        }
        Ok(chunk)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flatten()
    }

    /// Empties the list, and gives every item to `take`, in order.
    #[inline(always)]
    pub fn drain(&mut self, take: impl FnMut(T)) {
        let used = (std::mem::take(&mut self.len) as usize).div_ceil(Self::CHUNK);
        self.chunks[..used].iter_mut().flat_map(|chunk| chunk.drain(..)).for_each(take);
    }

    /// Keeps the first `len` items, and the memory of the rest.
    #[inline]
    pub fn truncate(&mut self, len: u32) {
        let (len, used) = (len as usize, (self.len as usize).div_ceil(Self::CHUNK));
        for at in len / Self::CHUNK..used {
            self.chunks[at].truncate(len.saturating_sub(at * Self::CHUNK));
        }
        self.len = len as u32;
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.chunks[index as usize / Self::CHUNK][index as usize % Self::CHUNK]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[index as usize / Self::CHUNK][index as usize % Self::CHUNK]
    }
}
