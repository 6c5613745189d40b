//! A store that drops states which others outdo.

use std::hash::Hash;

use super::{Arrival, NodeId, Nodes, Store, Table, hash_of};
use crate::memory::{Arena, Ledger};
use crate::{Cost, Halt};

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

    /// Whether every way to finish from `other`, which is in the same group, is matched from this
    /// state at no higher cost and in no more steps. The search itself compares the costs so far.
    fn dominates(&self, other: &Self) -> bool;
}

/// Keeps, in each [group](Dominance::group), only the states that no other outdoes.
#[derive(Debug, Default)]
pub struct Pareto {
    table: Table,
    /// For each group, the first member of a chain through `members`.
    groups: Arena<u32>,
    members: Arena<Member>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    node: NodeId,
    next: u32,
}

const END: u32 = u32::MAX;

impl<S: Dominance> Store<S> for Pareto {
    fn forget<A, C: Cost>(&mut self, _: &Nodes<S, A, C>) {
        self.table.clear();
        self.groups.clear();
        self.members.clear();
    }

    fn admit<A, C: Cost>(
        &mut self,
        _: u64,
        arrival: Arrival<S, A, C>,
        nodes: &mut Nodes<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<Option<NodeId>, Halt> {
        let Self { table, groups, members } = self;
        let key = arrival.state.group();
        let hash = hash_of(&key);
        let group = table.find(hash, |id| nodes.get(members[groups[id]].node).state.group() == key);

        let mut first = group.map_or(END, |id| groups[id]);
        let (mut before, mut at) = (END, first);
        while at != END {
            let Member { node, next } = members[at];
            let rival = nodes.get(node);
            if rival.cost <= arrival.cost && rival.state.dominates(&arrival.state) {
                return Ok(None);
            }
            if arrival.cost <= rival.cost && arrival.state.dominates(&rival.state) {
                nodes.retire(node);
                *(if before == END { &mut first } else { &mut members[before].next }) = next;
            } else {
                before = at;
            }
            at = next;
        }

        let node = nodes.add(arrival, ledger)?;
        let member = members.push(Member { node, next: first }, ledger)?;
        if let Some(id) = group {
            groups[id] = member;
        } else {
            let id = groups.push(member, ledger)?;
            let rehash = |&first: &u32| hash_of(&nodes.get(members[first].node).state.group());
            table.insert(hash, id, ledger, || groups.iter().map(rehash).zip(0..))?;
        }
        Ok(Some(node))
    }
}
