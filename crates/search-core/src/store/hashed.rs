//! The default store.

use std::hash::Hash;

use super::{Arrival, NodeId, Nodes, Store, Table, hash_of};
use crate::memory::Ledger;
use crate::{Cost, Halt};

/// Recognises equal states by hashing them.
#[derive(Debug, Default)]
pub struct Hashed {
    table: Table,
}

impl<S: Eq + Hash> Store<S> for Hashed {
    const SCREENS: bool = true;

    fn forget<A, C: Cost>(&mut self, _: &Nodes<S, A, C>) {
        self.table.clear();
    }

    #[inline(always)]
    fn locate(&self, state: &S) -> u64 {
        hash_of(state)
    }

    #[inline(always)]
    fn has_as_cheap<A, C: Cost>(
        &self,
        hash: u64,
        state: &S,
        cost: C,
        nodes: &Nodes<S, A, C>,
    ) -> bool {
        let (id, is_likely) = self.table.guess(hash);
        // Comparing small states in vain costs less than a mispredicted branch.
        if !is_likely && (size_of::<S>() > 16 || std::mem::needs_drop::<S>()) {
            return false;
        }
        let node = nodes.get(id);
        (node.cost <= cost) & (node.state == *state)
    }

    #[inline(always)]
    fn admit<A, C: Cost>(
        &mut self,
        hash: u64,
        arrival: Arrival<S, A, C>,
        nodes: &mut Nodes<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<Option<NodeId>, Halt> {
        let Some(old) = self.table.find(hash, |id| nodes.get(id).state == arrival.state) else {
            let new = nodes.add(arrival, ledger)?;
            let everything = || nodes.current().map(|(id, state)| (hash_of(state), id));
            self.table.insert(hash, new, ledger, everything)?;
            return Ok(Some(new));
        };
        if nodes.get(old).cost <= arrival.cost {
            return Ok(None);
        }
        let new = nodes.improve(old, arrival, ledger)?;
        if new != old {
            self.table.replace(hash, old, new);
        }
        Ok(Some(new))
    }

    fn cost_of<A, C: Cost>(&self, state: &S, nodes: &Nodes<S, A, C>) -> Option<C> {
        let id = self.table.find(hash_of(state), |id| nodes.get(id).state == *state)?;
        Some(nodes.get(id).cost)
    }
}
