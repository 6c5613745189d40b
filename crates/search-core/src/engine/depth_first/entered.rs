//! Dominance for a depth-first search.

use crate::memory::Ledger;
use crate::store::{Arrival, Lookup, Pool};
use crate::{Cost, Halt, Store};

/// The states that a pass has entered, if its store can tell that one outdoes another.
///
/// Each of them is searched in full, and matches whatever can follow from a state that it outdoes, so
/// that state can be skipped. Forgetting them only repeats work, so they are forgotten whenever they
/// fill half of the memory.
#[derive(Debug)]
pub struct Entered<S, C> {
    pool: Pool<S, (), C>,
    /// How many states that half holds, once it has been filled.
    room: Option<u32>,
}

impl<S, C> Default for Entered<S, C> {
    fn default() -> Self {
        Self { pool: Pool::default(), room: None }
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

    /// Remembers `state`, reached at `cost` in so many `steps`, and says so, unless it is outdone.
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
        self.room = self.room.or((ledger.total() > ledger.limit / 2).then_some(len));
        if self.room.is_some_and(|room| len >= room) {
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
