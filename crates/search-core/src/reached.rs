//! The cheapest way to every state that can be reached.

use std::fmt;

use crate::store::{Lookup, NodeId, Pool};
use crate::{Cost, Hashed, Path, Stats, Store};

/// Every state that [`explore`](crate::Searcher::explore) reached, with the cheapest way there.
pub struct Reached<S, A, C, St = Hashed> {
    pub(crate) pool: Pool<S, A, C>,
    pub(crate) store: St,
    pub(crate) stats: Stats,
    pub(crate) len: usize,
    /// The highest cost within the radius. The pool also holds the states just beyond.
    pub(crate) farthest: Option<C>,
}

impl<S, A, C: Cost, St: Store<S>> Reached<S, A, C, St> {
    /// Each state and its least cost, in the order in which they were first seen.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let nodes = self.pool.nodes.current().map(|(_, node)| (&node.state, node.cost));
        nodes.filter(|&(_, cost)| Some(cost) <= self.farthest)
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none, as when the problem has no start.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The work that the exploration took.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<S: Clone + PartialEq, A: Clone, C: Cost, St: Store<S>> Reached<S, A, C, St> {
    /// The least cost of reaching `state`, or `None` if it was not reached.
    pub fn cost_to(&self, state: &S) -> Option<C> {
        self.find(state).map(|id| self.pool.nodes.get(id).cost)
    }

    /// A cheapest path to `state`, or `None` if it was not reached.
    pub fn path_to(&self, state: &S) -> Option<Path<S, A, C>> {
        self.find(state).map(|id| self.pool.nodes.path_to(id))
    }

    fn find(&self, state: &S) -> Option<NodeId> {
        let nodes = &self.pool.nodes;
        let is_it = |&id: &NodeId| nodes.get(id).state == *state;
        let found = match St::LOOKUP {
            Lookup::Table | Lookup::Array => self.pool.cover(&self.store, state),
            Lookup::Groups => self.pool.rivals(&self.store, state).find(is_it),
            Lookup::Nothing => (0..nodes.len()).filter(is_it).min_by_key(|&id| nodes.get(id).cost),
        };
        found.filter(|&id| Some(nodes.get(id).cost) <= self.farthest)
    }
}

impl<S: fmt::Debug, A, C: Cost + fmt::Debug, St: Store<S>> fmt::Debug for Reached<S, A, C, St> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
