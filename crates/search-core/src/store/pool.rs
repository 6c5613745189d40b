//! Nodes, of which only the best for each state stay current.

use super::fronts::{Fronts, Member};
use super::index::Index;
use super::{Arrival, Lookup, NodeId, Nodes, Store};
use crate::cost::is_below;
use crate::memory::Ledger;
use crate::problem::Step;
use crate::{Cost, Halt, Limit};

/// Every engine keeps its states in one of these. Adding a state takes two steps, so that its
/// estimate is worked out only if it is needed: [`Pool::place_for`], and then [`Pool::put`].
#[derive(Debug)]
pub struct Pool<S, A, C> {
    pub nodes: Nodes<S, A, C>,
    index: Index,
    fronts: Fronts<C>,
    /// How many expanded nodes a cheaper arrival has dominated.
    pub reopened: u64,
}

/// Where an arrival belongs.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub location: u64,
    /// The node that is listed for its key.
    pub listed: Option<NodeId>,
}

impl<S, A, C> Default for Pool<S, A, C> {
    fn default() -> Self {
        Self {
            nodes: Nodes::default(),
            index: Index::default(),
            fronts: Fronts::default(),
            reopened: 0,
        }
    }
}

const fn has_groups<S, St: Store<S>>() -> bool {
    matches!(St::LOOKUP, Lookup::Groups)
}

impl<S, A, C: Cost> Pool<S, A, C> {
    #[inline]
    pub fn clear(&mut self, store: &impl Store<S>) {
        self.unlist(store);
        self.nodes.clear();
    }

    /// Empties all but `nodes`, which the caller must empty before the next arrival.
    #[inline]
    pub fn unlist<St: Store<S>>(&mut self, store: &St) {
        self.index.forget(store, &self.nodes);
        if has_groups::<S, St>() {
            self.fronts.clear();
        }
        self.reopened = 0;
    }

    /// Chooses whether every state that another dominates must be found, or may be overlooked where
    /// that is much quicker.
    #[inline]
    pub fn set_thorough(&mut self, is_thorough: bool) {
        self.fronts.is_thorough = is_thorough;
    }

    /// Whether its groups have many members each.
    pub fn has_large_fronts(&self) -> bool {
        self.fronts.are_large()
    }

    /// Tells the ledger that the nodes are about to go. `bytes` gives a state's declared memory.
    pub fn release(&self, bytes: impl Fn(&S) -> usize, ledger: &mut Ledger) {
        let declared = self.nodes.iter().map(|(_, node)| bytes(&node.state)).sum();
        ledger.release::<S, A>(self.nodes.len() as usize, declared);
    }

    /// The current nodes with the same key as `state`, cheapest first.
    #[inline]
    pub fn rivals<St: Store<S>>(&self, store: &St, state: &S) -> impl Iterator<Item = NodeId> {
        let listed = self.index.find(store, &self.nodes, store.locate(state), state);
        let front =
            listed.filter(|_| has_groups::<S, St>()).and_then(|first| self.fronts.members(first));
        let members = front.into_iter().flatten().map(|member| member.node);
        listed.filter(|_| front.is_none()).into_iter().chain(members)
    }

    /// The cheapest node whose state is as good as `state`.
    #[inline]
    pub fn cover(&self, store: &impl Store<S>, state: &S) -> Option<NodeId> {
        self.rivals(store, state).find(|&id| store.dominates(&self.nodes.get(id).state, state))
    }

    /// Whether a `step` whose sum with `so_far` does not fit leads only to what is known for less.
    pub fn covers_overflow(&self, store: &impl Store<S>, so_far: C, step: &Step<S, A, C>) -> bool {
        let known = self.cover(store, &step.state).map(|id| self.nodes.get(id).cost);
        known.is_some() && known <= so_far.below_overflow(step.cost)
    }

    /// Where `state` belongs, which the store has at `location`.
    #[inline(always)]
    pub fn place(&self, store: &impl Store<S>, location: u64, state: &S) -> Place {
        Place { location, listed: self.index.find(store, &self.nodes, location, state) }
    }

    /// The place for `state`, which the store has at `location`, when it is reached at `cost` after
    /// `steps` steps. `None` if an earlier arrival is as good.
    #[inline(always)]
    pub fn place_for<St: Store<S>>(
        &self,
        store: &St,
        location: u64,
        state: &S,
        cost: C,
        steps: u32,
    ) -> Option<Place> {
        let place = self.place(store, location, state);
        self.admits(store, place, state, (cost, steps)).then_some(place)
    }

    /// Brings up to date a `place` that was found for `state` before some other arrivals.
    #[inline(always)]
    pub fn renew<St: Store<S>>(&self, store: &St, place: Place, state: &S) -> Place {
        match place.listed {
            Some(id) if has_groups::<S, St>() || !self.nodes.is_retired(id) => place,
            _ => self.place(store, place.location, state),
        }
    }

    /// Whether no earlier arrival at this `place` is as good as `state`.
    #[inline(always)]
    pub fn admits<St: Store<S>>(
        &self,
        store: &St,
        place: Place,
        state: &S,
        (cost, steps): (C, u32),
    ) -> bool {
        !self.has_dominator(store, place, state, |rival| !is_below(cost, rival, steps))
    }

    /// Whether a node at this `place` has a state as good as `state`, and a cost that `is_low`.
    #[inline(always)]
    pub fn has_dominator<St: Store<S>>(
        &self,
        store: &St,
        place: Place,
        state: &S,
        is_low: impl Fn(C) -> bool,
    ) -> bool {
        let Some(first) = place.listed else { return false };
        let dominates = |id: NodeId| store.dominates(&self.nodes.get(id).state, state);
        match has_groups::<S, St>().then(|| self.fronts.members(first)).flatten() {
            // The members nearest in cost are the likeliest to dominate, so they are tried first.
            Some(members) => {
                let as_cheap = members.partition_point(|it| is_low(it.cost));
                let near =
                    &members[as_cheap.saturating_sub(self.fronts.reach(members.len()))..as_cheap];
                near.iter().rev().any(|member| dominates(member.node))
            }
            None => is_low(self.nodes.get(first).cost) && dominates(first),
        }
    }

    /// Stores `arrival`, retires the nodes that it dominates, and returns its node. `bytes` gives
    /// the declared heap memory of a state.
    #[inline(always)]
    pub fn put<St: Store<S>>(
        &mut self,
        store: &St,
        Place { location, listed }: Place,
        arrival: Arrival<S, A, C>,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<NodeId, Halt> {
        ledger.keep::<S, A>(1, bytes(&arrival.state))?;
        let Some(first) = listed else {
            let id = self.add::<St>(location, true, arrival, ledger)?;
            let is_listed = |id: NodeId| match has_groups::<S, St>() {
                true => self.fronts.is_first(id),
                false => !self.nodes.is_retired(id),
            };
            self.index.insert(store, &self.nodes, location, is_listed, ledger)?;
            return Ok(id);
        };
        let old = self.nodes.get(first);
        let supersedes = !has_groups::<S, St>()
            || self.fronts.members(first).is_none()
                && arrival.cost <= old.cost
                && store.dominates(&arrival.state, &old.state);
        if supersedes && self.nodes.is_replaceable(first, &arrival) {
            ledger.release::<S, A>(1, bytes(&self.nodes.replace(first, arrival)));
            Ok(first)
        } else if has_groups::<S, St>() {
            Ok(self.join(store, location, first, arrival, bytes, ledger)?)
        } else {
            let id = self.add::<St>(location, true, arrival, ledger)?;
            self.nodes.retire(first);
            self.reopened += 1;
            self.index.replace::<S, St>(location, first, id);
            Ok(id)
        }
    }

    /// Stores the end of a path, which is not looked up and not continued.
    #[inline]
    pub fn put_end<St: Store<S>>(
        &mut self,
        arrival: Arrival<S, A, C>,
        bytes: usize,
        ledger: &mut Ledger,
    ) -> Result<NodeId, Limit> {
        ledger.keep::<S, A>(1, bytes)?;
        let id = self.add::<St>(0, false, arrival, ledger)?;
        self.nodes.retire(id);
        Ok(id)
    }

    #[inline(always)]
    fn add<St: Store<S>>(
        &mut self,
        location: u64,
        is_first: bool,
        arrival: Arrival<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<NodeId, Limit> {
        self.index.note::<S, St>(location, ledger)?;
        if has_groups::<S, St>() {
            self.fronts.note(is_first, ledger)?;
        }
        self.nodes.add(arrival, ledger)
    }

    /// Adds `arrival` to the group that began with `first`, in the place of those that it dominates.
    fn join<St: Store<S>>(
        &mut self,
        store: &St,
        location: u64,
        first: NodeId,
        arrival: Arrival<S, A, C>,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<NodeId, Limit> {
        if self.fronts.members(first).is_none() {
            self.fronts.open(Member { cost: self.nodes.get(first).cost, node: first }, ledger)?;
        }
        let (cost, mut vacant) = (arrival.cost, None);
        let place = self.fronts.purge(first, cost, |id| {
            let rival = self.nodes.get(id);
            let beaten = store.dominates(&arrival.state, &rival.state);
            if beaten && vacant.is_none() && self.nodes.is_replaceable(id, &arrival) {
                vacant = Some(id);
            } else if beaten {
                self.reopened += u64::from(rival.is_closed());
                self.nodes.retire(id);
            }
            beaten
        });
        let members = self.fronts.members(first).map_or(0, <[_]>::len);
        if self.fronts.is_check_due(members) {
            let is_related = |member: &Member<C>| {
                let rival = &self.nodes.get(member.node).state;
                member.cost <= cost && store.dominates(rival, &arrival.state)
                    || cost <= member.cost && store.dominates(&arrival.state, rival)
            };
            self.fronts.is_thorough |=
                self.fronts.members(first).into_iter().flatten().any(is_related);
        }
        let node = match vacant {
            Some(id) => {
                ledger.release::<S, A>(1, bytes(&self.nodes.replace(id, arrival)));
                id
            }
            None => self.add::<St>(location, false, arrival, ledger)?,
        };
        self.fronts.insert(first, place, Member { cost, node }, ledger)?;
        Ok(node)
    }
}
