//! What a best-first search remembers, and how it recognises a state that it has seen.

mod dense;
mod hashed;
mod nodes;
mod pareto;
mod table;

pub use dense::Dense;
pub use hashed::Hashed;
pub use nodes::{Arrival, Node, NodeId, Nodes};
pub use pareto::{Dominance, Pareto};
pub use table::{Table, hash_of};

use crate::memory::Ledger;
use crate::{Cost, Halt};

/// A way to recognise states: [`Hashed`], [`Dense`], [`Pareto`] or [`Tree`].
///
/// Choose one through [`Searcher`](crate::Searcher)'s constructors. It cannot be implemented
/// outside this crate.
pub trait Store<S> {
    /// Whether [`Self::has_as_cheap`] is worth asking.
    #[doc(hidden)]
    const SCREENS: bool = false;

    /// Forgets `nodes`, which are about to be cleared.
    #[doc(hidden)]
    fn forget<A, C: Cost>(&mut self, nodes: &Nodes<S, A, C>);

    /// Where `state` belongs, if that is worth remembering.
    #[doc(hidden)]
    #[inline(always)]
    fn locate(&self, _state: &S) -> u64 {
        0
    }

    /// A quick look for `state`: whether it is known at no more than `cost`. It may overlook one, but
    /// takes no unpredictable branch, so the cache misses of many looks overlap.
    #[doc(hidden)]
    #[inline(always)]
    fn has_as_cheap<A, C: Cost>(
        &self,
        _location: u64,
        _state: &S,
        _cost: C,
        _nodes: &Nodes<S, A, C>,
    ) -> bool {
        false
    }

    /// The node to queue for `arrival`, or `None` if an earlier arrival is as good.
    #[doc(hidden)]
    fn admit<A, C: Cost>(
        &mut self,
        location: u64,
        arrival: Arrival<S, A, C>,
        nodes: &mut Nodes<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<Option<NodeId>, Halt>;

    /// The cost at which `state` is known, if the store can tell.
    #[doc(hidden)]
    fn cost_of<A, C: Cost>(&self, _state: &S, _nodes: &Nodes<S, A, C>) -> Option<C> {
        None
    }
}

/// Recognises nothing. The quickest store when paths seldom meet; a cycle makes it run until the
/// budget ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tree;

impl<S> Store<S> for Tree {
    fn forget<A, C: Cost>(&mut self, _: &Nodes<S, A, C>) {}

    #[inline(always)]
    fn admit<A, C: Cost>(
        &mut self,
        _: u64,
        arrival: Arrival<S, A, C>,
        nodes: &mut Nodes<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<Option<NodeId>, Halt> {
        Ok(Some(nodes.add(arrival, ledger)?))
    }
}
