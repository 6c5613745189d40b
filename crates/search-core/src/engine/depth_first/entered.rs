//! Dominance for a depth-first search.

use crate::memory::Ledger;
use crate::store::{Arrival, Lookup, Pool};
use crate::{Cost, Halt, Store};

/// The states that a pass has entered, if its store can tell that one dominates another.
///
/// Each of them is searched in full, and matches whatever can follow from a state that it
/// dominates, so that state can be skipped. Forgetting them only repeats work, so they are
/// forgotten whenever they fill half of the memory.
#[derive(Debug)]
pub struct Entered<S, C> {
    pool: Pool<S, (), C>,
    /// The number of states that fit in half of the memory, once that is known.
    capacity: Option<u32>,
}

impl<S, C> Default for Entered<S, C> {
    fn default() -> Self {
        Self { pool: Pool::default(), capacity: None }
    }
}

impl<S: Clone, C: Cost> Entered<S, C> {
    pub fn clear(
        &mut self,
        store: &impl Store<S>,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) {
        self.pool.release(bytes, ledger);
        self.pool.clear(store);
    }

    /// Returns false if `state`, reached at `cost` after `steps` steps, is dominated. Otherwise
    /// remembers it.
    #[inline(always)]
    pub fn admit<St: Store<S>>(
        &mut self,
        store: &St,
        state: &S,
        (cost, steps): (C, u32),
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<bool, Halt> {
        if !matches!(St::LOOKUP, Lookup::Groups) {
            return Ok(true);
        }
        let len = self.pool.nodes.len();
        self.capacity = self.capacity.or((ledger.total() > ledger.limit / 2).then_some(len));
        if self.capacity.is_some_and(|capacity| len >= capacity) {
            self.clear(store, &bytes, ledger);
        }
        let Some(place) = self.pool.place_for(store, store.locate(state), state, cost, steps)
        else {
            return Ok(false);
        };
        self.pool.put(
            store,
            place,
            Arrival { state: state.clone(), cost, via: None },
            bytes,
            ledger,
        )?;
        Ok(true)
    }
}
