//! A store that drops states which others dominate.

use std::hash::Hash;

use super::{Lookup, Store};
use crate::memory::hashed_bytes;

/// A state that can be plainly as good as another, such as the same place with more fuel.
///
/// ```
/// use search_core::{Dominance, Searcher, problem};
///
/// #[derive(Clone)]
/// struct Car {
///     town: u8,
///     fuel: u8,
/// }
///
/// impl Dominance for Car {
///     type Group = u8;
///
///     fn group(&self) -> u8 {
///         self.town
///     }
///
///     fn dominates(&self, other: &Car) -> bool {
///         self.fuel >= other.fuel
///     }
/// }
///
/// // To the next town: fast and thirsty, or slow and thrifty.
/// let drive = |&Car { town, fuel }: &Car| {
///     [(3, 1), (1, 2)].into_iter().filter_map(move |(burnt, hours)| {
///         Some((Car { town: town + 1, fuel: fuel.checked_sub(burnt)? }, hours))
///     })
/// };
/// let trip = problem([Car { town: 0, fuel: 9 }], drive, |car| car.town == 5);
/// assert_eq!(Searcher::pareto().dijkstra(trip).cost(), Some(8));
/// ```
pub trait Dominance {
    /// What two states must share to be compared.
    type Group: Eq + Hash;

    /// This state's group.
    fn group(&self) -> Self::Group;

    /// The group as the search looks it up. Where [`group`](Self::group) has to clone a `Vec` or a
    /// set, borrow the same fields here, and nothing is cloned:
    ///
    /// ```
    /// # use std::hash::Hash;
    /// struct Tour {
    ///     visited: Vec<bool>,
    ///     town: usize,
    ///     time: u32,
    /// }
    ///
    /// impl search_core::Dominance for Tour {
    ///     type Group = (Vec<bool>, usize);
    ///
    ///     fn group(&self) -> Self::Group {
    ///         (self.visited.clone(), self.town)
    ///     }
    ///
    ///     fn borrowed_group(&self) -> impl Eq + Hash {
    ///         (&self.visited, self.town)
    ///     }
    ///
    ///     fn dominates(&self, other: &Self) -> bool {
    ///         self.time <= other.time
    ///     }
    /// }
    /// ```
    #[inline(always)]
    fn borrowed_group(&self) -> impl Eq + Hash {
        self.group()
    }

    /// Whether every way to finish from `other`, which is in the same group, is matched from this
    /// state at no higher cost and in no more steps. The search itself compares the costs so far.
    fn dominates(&self, other: &Self) -> bool;
}

/// Keeps, in each [group](Dominance::group), only the states that no other dominates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pareto;

impl<S: Dominance> Store<S> for Pareto {
    const LOOKUP: Lookup = Lookup::Groups;

    #[inline(always)]
    fn key<'a>(&'a self, state: &'a S) -> impl Eq + Hash {
        state.borrowed_group()
    }

    #[inline(always)]
    fn dominates(&self, state: &S, other: &S) -> bool {
        state.dominates(other)
    }

    fn heap_bytes(&self, state: &S) -> usize {
        let may_own = std::mem::needs_drop::<S::Group>();
        if may_own { hashed_bytes::<S::Group>(&state.borrowed_group()) } else { 0 }
    }
}
