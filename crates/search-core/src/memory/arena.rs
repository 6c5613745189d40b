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
        0 => Self::MOST_ITEMS,
        bytes => ((32 << 10) / bytes.next_power_of_two()).next_power_of_two(),
    };
    /// Leaves the top two bits of every index free.
    const MOST_ITEMS: usize = 1 << 30;

    pub fn len(&self) -> u32 {
        self.len
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        let used = (self.len as usize).div_ceil(Self::CHUNK);
        self.chunks[..used].iter_mut().for_each(Vec::clear);
        self.len = 0;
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

    /// The first chunk starts small, so that a small search stays small.
    #[cold]
    fn make_room(&mut self, at: usize, ledger: &mut Ledger) -> Result<&mut Vec<T>, Limit> {
        if self.len as usize == Self::MOST_ITEMS {
            return Err(Limit::Memory);
        }
        if at == self.chunks.len() {
            ledger.push(&mut self.chunks, Vec::new())?;
        }
        let chunk = &mut self.chunks[at];
        let wanted = if at == 0 { (4 * chunk.len()).max(Self::CHUNK / 8) } else { Self::CHUNK };
        let more = wanted.clamp(1, Self::CHUNK) - chunk.len();
        ledger.reserve(chunk, more)?;
        Ok(chunk)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flatten()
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
