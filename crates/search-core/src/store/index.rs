//! From the key of a state to a node that has it.

use std::mem::needs_drop;

use hashbrown::HashTable;

use super::{Lookup, NodeId, Nodes, Store};
use crate::memory::{Arena, Ledger};
use crate::{Cost, Fault, Halt, Limit};

/// The entries of the first table.
const FIRST_CAPACITY: usize = 56;

/// A hash table or an array of node ids, as the store asks.
#[derive(Debug, Default)]
pub struct Index {
    table: HashTable<NodeId>,
    /// How many entries it may hold. A fuller table would be much slower to say that a key is new.
    room: usize,
    /// Each node's hash, where working it out again would be slow.
    hashes: Arena<u32>,
    /// For each key, its node plus one, so that untouched memory means "unseen".
    array: Vec<u32>,
}

/// Only half of a hash is kept. The table reads both ends of one, so it gets that half twice.
#[inline(always)]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

const fn keeps_hashes<S>(lookup: Lookup) -> bool {
    matches!(lookup, Lookup::Table | Lookup::Groups) && (needs_drop::<S>() || size_of::<S>() > 32)
}

impl Index {
    /// Forgets `nodes`, which are about to be cleared.
    #[inline]
    pub fn forget<S, A, C: Cost, St: Store<S>>(&mut self, store: &St, nodes: &Nodes<S, A, C>) {
        match St::LOOKUP {
            Lookup::Table | Lookup::Groups => {
                self.hashes.clear();
                // Clearing takes as long as the table is large, however little it holds.
                if self.table.len() * 256 >= self.table.capacity() {
                    return self.table.clear();
                }
                for (id, node) in nodes.iter() {
                    let hash = widen(store.locate(&node.state) as u32);
                    _ = self.table.find_entry(hash, |&it| it == id).map(|entry| entry.remove());
                }
                self.table.clear();
            }
            Lookup::Array => {
                for (_, node) in nodes.current() {
                    if let Some(slot) = self.array.get_mut(store.locate(&node.state) as usize) {
                        *slot = 0;
                    }
                }
            }
            Lookup::Nothing => {}
        }
    }

    /// The node that is listed for the key of `state`, which the store has at `location`.
    #[inline(always)]
    pub fn find<S, A, C: Cost, St: Store<S>>(
        &self,
        store: &St,
        nodes: &Nodes<S, A, C>,
        location: u64,
        state: &S,
    ) -> Option<NodeId> {
        match St::LOOKUP {
            Lookup::Table | Lookup::Groups => {
                let is_it = |&id: &NodeId| store.key(&nodes.get(id).state) == store.key(state);
                self.table.find(widen(location as u32), is_it).copied()
            }
            Lookup::Array => self.array.get(location as usize)?.checked_sub(1),
            Lookup::Nothing => None,
        }
    }

    /// Notes the location of the next node. Every node needs this, listed or not.
    #[inline(always)]
    pub fn note<S, St: Store<S>>(
        &mut self,
        location: u64,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        if keeps_hashes::<S>(St::LOOKUP) {
            self.hashes.push(location as u32, ledger)?;
        }
        Ok(())
    }

    /// Lists the last of `nodes` for a new key. `is_listed` picks out the listed nodes, that one
    /// included.
    #[inline(always)]
    pub fn insert<S, A, C: Cost, St: Store<S>>(
        &mut self,
        store: &St,
        nodes: &Nodes<S, A, C>,
        location: u64,
        is_listed: impl Fn(NodeId) -> bool,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        let id = nodes.len() - 1;
        match St::LOOKUP {
            Lookup::Table | Lookup::Groups if self.table.len() >= self.room => {
                self.rebuild(store, nodes, is_listed, ledger)?;
            }
            Lookup::Table | Lookup::Groups => self.place(location as u32, id),
            Lookup::Array => {
                if location as usize >= self.array.len() {
                    self.extend(store.array_len(location as usize), ledger)?;
                }
                self.array[location as usize] = id + 1;
            }
            Lookup::Nothing => {}
        }
        Ok(())
    }

    /// Lists `new` in the place of `old`.
    pub fn replace<S, St: Store<S>>(&mut self, location: u64, old: NodeId, new: NodeId) {
        if let Lookup::Array = St::LOOKUP {
            self.array[location as usize] = new + 1;
        } else if let Some(id) = self.table.find_mut(widen(location as u32), |&id| id == old) {
            *id = new;
        }
    }

    /// The table has room, so it never asks for another entry's hash.
    #[inline(always)]
    fn place(&mut self, hash: u32, id: NodeId) {
        self.table.insert_unique(widen(hash), id, |_| 0);
    }

    /// Frees the table before filling a larger one, which reads the nodes in order.
    #[cold]
    fn rebuild<S, A, C: Cost, St: Store<S>>(
        &mut self,
        store: &St,
        nodes: &Nodes<S, A, C>,
        is_listed: impl Fn(NodeId) -> bool,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        // Rebuilding is much of the cost of a small table, and its memory is no concern.
        let growth = if self.table.len() < 2000 { 4 } else { 2 };
        let capacity = (self.table.capacity() * growth).max(FIRST_CAPACITY);
        self.room = 0;
        ledger.give_back(std::mem::take(&mut self.table).allocation_size());
        // A bucket is an id and a control byte, and an eighth of them stay empty.
        ledger.fits(capacity / 7 * 8 * (size_of::<NodeId>() + 1))?;
        let table = HashTable::with_capacity(capacity);
        ledger.take(table.allocation_size())?;
        (self.room, self.table) = (table.capacity() / 5 * 4, table);
        for id in 0..nodes.len() {
            if is_listed(id) {
                let is_kept = keeps_hashes::<S>(St::LOOKUP);
                self.place(
                    if is_kept {
                        self.hashes[id]
                    } else {
                        store.locate(&nodes.get(id).state) as u32
                    },
                    id,
                );
            }
        }
        Ok(())
    }

    /// Allocates the array on first use, when the budget is known.
    #[cold]
    fn extend(&mut self, len: Option<usize>, ledger: &mut Ledger) -> Result<(), Halt> {
        let mut array = ledger.filled(0, len.ok_or(Fault::IndexOutOfRange)?)?;
        array[..self.array.len()].copy_from_slice(&self.array);
        ledger.free(&mut self.array);
        self.array = array;
        Ok(())
    }
}
