//! The states at one depth, of which only the most promising go on.

use super::super::score::Score;
use super::history::Link;
use crate::memory::{Arena, Ledger};
use crate::store::{Arrival, NO_NODE, NodeId, Place, Pool};
use crate::{Cost, Halt, Limit, Store};

/// How promising a state is. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank<C> {
    /// The cost plus the estimate, if there is one.
    pub f_value: Option<C>,
    /// The estimate, or without one the cost.
    pub tiebreak: C,
    /// Part of the state's hash, as the last tie-break. If ties went to the first to come, a layer
    /// would fill with the successors of a few parents.
    pub hash: u16,
}

/// Where a state goes in a layer, and how it got there.
#[derive(Clone, Copy, Debug)]
pub struct Slot<C> {
    pub place: Place,
    pub rank: Rank<C>,
    pub cost: C,
    pub link: Link,
}

#[derive(Debug)]
pub struct Layer<S, A, C> {
    pub pool: Pool<S, (), C>,
    /// For each node, its rank and its place among its parent's successors.
    pub notes: Arena<(Rank<C>, u32)>,
    /// For each node, the action that led to it, where the history remembers those.
    pub actions: Arena<Option<A>>,
    pub width: usize,
    /// Once `width` nodes are known to rank no worse than this, whatever does not rank better is
    /// turned away. Nodes that have fallen behind stay, since they still stop their duplicates.
    cutoff: Option<Rank<C>>,
    /// The number of nodes at which the cutoff is next tightened.
    next_cut: usize,
    /// The least f-value of the states that did not fit.
    pub dropped: Option<Option<C>>,
    /// Scratch space for the selection.
    contenders: Vec<(Rank<C>, NodeId)>,
}

impl<S, A, C> Default for Layer<S, A, C> {
    fn default() -> Self {
        Self {
            pool: Pool::default(),
            notes: Arena::default(),
            actions: Arena::default(),
            width: 0,
            cutoff: None,
            next_cut: 0,
            dropped: None,
            contenders: Vec::new(),
        }
    }
}

impl<S, A, C: Cost> Layer<S, A, C> {
    /// Gets an empty layer ready to keep `width` states.
    pub fn open(&mut self, width: usize) {
        self.notes.clear();
        self.actions.clear();
        (self.width, self.next_cut) = (width, width.saturating_add(width / 4 + 1));
        (self.cutoff, self.dropped) = (None, None);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.notes.len() as usize
    }

    /// Whether a state of this rank might be kept. If not, it counts as dropped.
    #[inline(always)]
    pub fn has_room_for(&mut self, rank: Rank<C>) -> bool {
        let has_room = self.cutoff.is_none_or(|cutoff| rank < cutoff);
        if !has_room {
            self.drop_rank(rank);
        }
        has_room
    }

    #[inline(always)]
    fn drop_rank(&mut self, rank: Rank<C>) {
        self.dropped = Some(self.dropped.map_or(rank.f_value, |least| least.min(rank.f_value)));
    }

    /// Stores `state`, with the `action` that led to it if the history `remembers` those.
    #[inline(always)]
    pub fn put(
        &mut self,
        store: &impl Store<S>,
        Slot { place, rank, cost, link }: Slot<C>,
        state: S,
        (action, remembers): (Option<A>, bool),
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        let via = (link.parent != NO_NODE).then_some((link.parent, ()));
        let id = self.pool.put(store, place, Arrival { state, cost, via }, bytes, ledger)?;
        self.notes.set(id, (rank, link.ordinal), ledger)?;
        if remembers {
            self.actions.set(id, action, ledger)?;
        }
        if self.len() >= self.next_cut {
            self.cut(ledger)?;
        }
        Ok(())
    }

    /// Closes every node but the best `width`, and tightens the cutoff to match.
    #[inline(never)]
    fn cut(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        self.next_cut = self.len() + self.len() / 4 + 1;
        let open = self.pool.nodes.iter().filter(|(_, node)| !node.is_closed());
        if self.cutoff.is_none() && self.pool.nodes.current().count() <= self.width {
            return Ok(());
        }
        self.contenders.clear();
        for (id, _) in open {
            ledger.push(&mut self.contenders, (self.notes[id].0, id))?;
        }
        if self.contenders.len() > self.width {
            let (_, &mut (last, _), _) =
                self.contenders.select_nth_unstable_by_key(self.width - 1, |it| it.0);
            self.cutoff = Some(last);
            for at in self.width..self.contenders.len() {
                let (rank, id) = self.contenders[at];
                self.drop_rank(rank);
                self.pool.nodes.close(id);
            }
        }
        Ok(())
    }

    /// The ranks of the open nodes among every `stride`th node.
    pub fn sample(&self, stride: usize) -> impl Iterator<Item = Rank<C>> {
        let ids = (0..self.notes.len()).step_by(stride);
        ids.filter(|&id| !self.pool.nodes.get(id).is_closed()).map(|id| self.notes[id].0)
    }

    /// About how many nodes have an f-value that `accept` accepts.
    pub fn count_f_values(&self, accept: impl Fn(C) -> bool) -> usize {
        const SAMPLES: usize = 256;
        let stride = self.len() / SAMPLES + 1;
        let f_values =
            (0..self.notes.len()).step_by(stride).filter_map(|id| self.notes[id].0.f_value);
        f_values.filter(|&f_value| accept(f_value)).count() * stride
    }

    /// Leaves open only the nodes that go on, the best of those that might beat the best path, and
    /// counts them.
    pub fn select(&mut self, score: &Score<C>, ledger: &mut Ledger) -> Result<usize, Limit> {
        for (id, (rank, _)) in (0..).zip(self.notes.iter()) {
            if !score.might_improve(rank.f_value) {
                self.pool.nodes.close(id);
            }
        }
        if self.len() > self.width {
            self.cut(ledger)?;
        }
        Ok(self.pool.nodes.iter().filter(|(_, node)| !node.is_closed()).count())
    }
}
