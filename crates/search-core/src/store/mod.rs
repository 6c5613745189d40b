//! What a search remembers, and how it recognises a state that it has seen.

mod fronts;
mod index;
mod nodes;
mod pareto;
mod pool;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use nodes::{Arrival, NO_NODE, Node, NodeId, Nodes};
pub use pareto::{Dominance, Pareto};
pub use pool::{Place, Pool};

use crate::memory::hashed_bytes;

/// Hashes with fxhash, then folds the result so that every bit depends on every bit of the value.
/// On its own, fxhash leaves the low bits blind to the high bits of a packed state.
#[inline(always)]
pub fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = fxhash::FxHasher64::default();
    value.hash(&mut hasher);
    let product = u128::from(hasher.finish()) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// How a [`Pool`] finds the states of a store.
#[derive(Clone, Copy, Debug)]
pub enum Lookup {
    /// One state for each key, in a hash table.
    Table,
    /// One state for each key, in an array.
    Array,
    /// Several states for each key, in a hash table.
    Groups,
    Nothing,
}

/// A way to recognise states: [`Hashed`], [`Dense`], [`Pareto`] or [`Tree`].
///
/// Choose one through [`Searcher`](crate::Searcher)'s constructors. It cannot be implemented
/// outside this crate.
#[diagnostic::on_unimplemented(
    message = "this searcher cannot recognise states of type `{S}`",
    note = "`Searcher::new()` needs states that are `Eq + Hash`, and `Searcher::pareto()` needs `Dominance`"
)]
pub trait Store<S>: Clone {
    #[doc(hidden)]
    const LOOKUP: Lookup;

    /// What two states must share to be compared.
    #[doc(hidden)]
    fn key<'a>(&'a self, state: &'a S) -> impl Eq + Hash;

    /// Where the key of `state` belongs: its hash, or its place in the array.
    #[doc(hidden)]
    #[inline(always)]
    fn locate(&self, state: &S) -> u64 {
        hash_of(&self.key(state))
    }

    /// Of two states with one key, whether `state` is as good as `other`.
    #[doc(hidden)]
    #[inline(always)]
    fn dominates(&self, _state: &S, _other: &S) -> bool {
        true
    }

    /// The length of an array that has a place for `index`, unless there is to be none.
    #[doc(hidden)]
    fn array_len(&self, _index: usize) -> Option<usize> {
        None
    }

    /// The heap memory of `state`, as far as the store can see it.
    #[doc(hidden)]
    fn heap_bytes(&self, _state: &S) -> usize {
        0
    }
}

/// Recognises equal states by hashing them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hashed;

impl<S: Eq + Hash> Store<S> for Hashed {
    const LOOKUP: Lookup = Lookup::Table;

    #[inline(always)]
    fn key<'a>(&'a self, state: &'a S) -> impl Eq + Hash {
        state
    }

    fn heap_bytes(&self, state: &S) -> usize {
        if std::mem::needs_drop::<S>() { hashed_bytes::<S>(state) } else { 0 }
    }
}

/// Recognises states by a number that the caller works out, with no hashing.
pub struct Dense<F> {
    index: Arc<F>,
    len: usize,
}

impl<F> Dense<F> {
    pub(crate) fn new(len: usize, index: F) -> Self {
        Self { index: Arc::new(index), len }
    }
}

impl<F> Clone for Dense<F> {
    fn clone(&self) -> Self {
        Self { index: self.index.clone(), len: self.len }
    }
}

impl<F> fmt::Debug for Dense<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dense").field("len", &self.len).finish_non_exhaustive()
    }
}

impl<S, F: Fn(&S) -> usize> Store<S> for Dense<F> {
    const LOOKUP: Lookup = Lookup::Array;

    #[inline(always)]
    fn key<'a>(&'a self, state: &'a S) -> impl Eq + Hash {
        (self.index)(state)
    }

    #[inline(always)]
    fn locate(&self, state: &S) -> u64 {
        (self.index)(state) as u64
    }

    fn array_len(&self, index: usize) -> Option<usize> {
        (index < self.len).then_some(self.len)
    }
}

/// Recognises nothing. The quickest store when paths seldom meet; a cycle makes it run until the
/// budget ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tree;

impl<S> Store<S> for Tree {
    const LOOKUP: Lookup = Lookup::Nothing;

    fn key<'a>(&'a self, _: &'a S) -> impl Eq + Hash {}

    fn dominates(&self, _: &S, _: &S) -> bool {
        false
    }
}

/// For states that are numbers from 0 up, however many there turn out to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbered;

impl Store<u32> for Numbered {
    const LOOKUP: Lookup = Lookup::Array;

    #[inline(always)]
    fn key<'a>(&'a self, state: &'a u32) -> impl Eq + Hash {
        state
    }

    #[inline(always)]
    fn locate(&self, &state: &u32) -> u64 {
        state.into()
    }

    fn array_len(&self, index: usize) -> Option<usize> {
        Some(index + index / 2 + 64)
    }
}
