//! A store for states that can be numbered.

use super::{Arrival, NodeId, Nodes, Store};
use crate::memory::Ledger;
use crate::{Cost, Fault, Halt};

/// Recognises states by a number that the caller works out, with no hashing.
pub struct Dense<F> {
    index: F,
    len: usize,
    /// For each index, its node plus one, so that untouched memory means "unseen".
    slots: Vec<u32>,
}

impl<F> Dense<F> {
    pub(crate) fn new(len: usize, index: F) -> Self {
        Self { index, len, slots: Vec::new() }
    }

    /// Allocates the slots on first use, when the budget is known.
    #[cold]
    fn missing_slot(&mut self, index: usize, ledger: &mut Ledger) -> Result<&mut u32, Halt> {
        if index >= self.len {
            return Err(Fault::IndexOutOfRange.into());
        }
        ledger.take(self.len.saturating_mul(size_of::<u32>()))?;
        self.slots = vec![0; self.len];
        Ok(&mut self.slots[index])
    }
}

impl<S, F: Fn(&S) -> usize> Store<S> for Dense<F> {
    const SCREENS: bool = true;

    fn forget<A, C: Cost>(&mut self, nodes: &Nodes<S, A, C>) {
        for (_, state) in nodes.current() {
            if let Some(slot) = self.slots.get_mut((self.index)(state)) {
                *slot = 0;
            }
        }
    }

    #[inline(always)]
    fn locate(&self, state: &S) -> u64 {
        (self.index)(state) as u64
    }

    #[inline(always)]
    fn has_as_cheap<A, C: Cost>(&self, index: u64, _: &S, cost: C, nodes: &Nodes<S, A, C>) -> bool {
        let slot = self.slots.get(index as usize).copied().unwrap_or(0);
        (slot != 0) & (nodes.get(slot.saturating_sub(1)).cost <= cost)
    }

    #[inline(always)]
    fn admit<A, C: Cost>(
        &mut self,
        index: u64,
        arrival: Arrival<S, A, C>,
        nodes: &mut Nodes<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<Option<NodeId>, Halt> {
        let index = index as usize;
        let slot = match self.slots.get_mut(index) {
            Some(slot) => slot,
            None => self.missing_slot(index, ledger)?,
        };
        let new = match slot.checked_sub(1) {
            None => nodes.add(arrival, ledger)?,
            Some(old) if nodes.get(old).cost <= arrival.cost => return Ok(None),
            Some(old) => nodes.improve(old, arrival, ledger)?,
        };
        *slot = new + 1;
        Ok(Some(new))
    }

    fn cost_of<A, C: Cost>(&self, state: &S, nodes: &Nodes<S, A, C>) -> Option<C> {
        let id = self.slots.get((self.index)(state))?.checked_sub(1)?;
        Some(nodes.get(id).cost)
    }
}
