//! Expands one part of a layer, and gathers one part of the next.

use std::cmp::Reverse;

use super::super::score::Score;
use super::super::{Meter, list_successors};
use super::admission::{Batch, LOOK_AHEAD, Origin};
use super::history::{History, Link};
use super::layer::{Layer, Rank};
use crate::memory::Ledger;
use crate::store::{Arrival, NO_NODE, Node, NodeId, Pool};
use crate::{Cost, Halt, Limit, Problem, Store};

/// The most parents that a worker expands before the workers report back.
pub const ROUND: usize = 8192;
/// A round also ends once it has listed this many successors.
const ROUND_STEPS: u64 = 1 << 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Expand some parents.
    Expand,
    FindDuplicates,
    ChooseParents,
}

/// What all workers read during a round.
pub struct Shared<'a, S, A, C, St> {
    pub task: Task,
    pub store: &'a St,
    pub history: &'a History<S, A, C>,
    /// Every worker's part of the layer, while they find duplicates.
    pub pools: &'a [Pool<S, (), C>],
    /// The depth of the layer that is being gathered.
    pub depth: u32,
}

/// A state that waits to be expanded.
#[derive(Debug)]
pub struct Parent<S, C> {
    pub state: S,
    cost: C,
    f_value: Option<C>,
    /// Its place in the history, counted from its worker's `first_node`.
    node: NodeId,
}

/// The end of a better path: a node of the history, and perhaps a finish from there, with its index
/// among that node's successors.
#[derive(Debug)]
pub struct Ending<S, A, C> {
    pub node: NodeId,
    pub finish: Option<(u32, A, S)>,
    pub cost: C,
}

/// Each worker gathers the successors of its own parents. The workers compare their parts only once
/// the layer is whole, since passing every successor to another thread would cost more than making it.
///
/// The alignment keeps two workers out of one cache line.
#[derive(Debug)]
#[repr(align(128))]
pub struct Worker<S, A, C> {
    /// The next to be expanded is last.
    pub parents: Vec<Parent<S, C>>,
    pub first_node: NodeId,
    /// The least f-value that a parent of this layer has had, if there was one.
    pub least_f_value: Option<Option<C>>,
    /// How each new parent was reached, until the history has it.
    links: Vec<Link>,
    actions: Vec<Option<A>>,
    pub layer: Layer<S, A, C>,
    /// A copy of the search's score, which is merged after each round.
    pub score: Score<C>,
    pub ending: Option<Ending<S, A, C>>,
    /// Whether a successor has turned out to be in the history.
    pub has_revisited: bool,
    /// This worker's index among the workers.
    place: usize,
    successors: Batch<S, A, C>,
    /// The nodes of its layer that a node of another worker dominates.
    pub duplicates: Vec<NodeId>,
}

impl<S: Clone, A: Clone, C: Cost> Worker<S, A, C> {
    pub fn new(place: usize) -> Self {
        Self {
            parents: Vec::new(),
            first_node: 0,
            least_f_value: None,
            links: Vec::new(),
            actions: Vec::new(),
            layer: Layer::default(),
            score: Score::new(None),
            ending: None,
            has_revisited: false,
            place,
            successors: Batch::default(),
            duplicates: Vec::new(),
        }
    }

    /// Forgets the last pass, which ended between two layers.
    pub fn restart(
        &mut self,
        store: &impl Store<S>,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) {
        self.layer.pool.release(bytes, ledger);
        self.layer.pool.clear(store);
        self.has_revisited = false;
    }

    /// Moves parents to `other` until the two have equally many.
    pub fn share_parents(&mut self, other: &mut Self, ledger: &mut Ledger) -> Result<(), Limit> {
        let count = (self.parents.len() - other.parents.len()) / 2;
        ledger.reserve(&mut other.parents, count)?;
        let shift = self.first_node.wrapping_sub(other.first_node);
        let moved = self.parents.drain(self.parents.len() - count..);
        other.parents.extend(moved.map(|it| Parent { node: it.node.wrapping_add(shift), ..it }));
        Ok(())
    }

    /// Empties the layer. Its best states become the parents.
    #[inline(never)]
    fn choose_parents<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        shared: &Shared<S, A, C, impl Store<S>>,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        let count = self.layer.select(&self.score, ledger)?;
        let (remembers, Layer { pool, notes, actions, dropped, .. }) =
            (shared.history.remembers, &mut self.layer);
        ledger.reserve(&mut self.parents, count)?;
        ledger.reserve(&mut self.links, count)?;
        ledger.reserve(&mut self.actions, if remembers { count } else { 0 })?;
        pool.release(|state| problem.state_bytes(state), ledger);
        let has_large_fronts = pool.has_large_fronts();
        pool.unlist(shared.store);
        pool.nodes.drain_open(|id, Node { state, cost, .. }, parent| {
            let ((Rank { f_value, .. }, ordinal), node) = (notes[id], self.links.len() as NodeId);
            self.parents.push(Parent { state, cost, f_value, node });
            self.links.push(Link { parent: parent.unwrap_or(NO_NODE), ordinal });
            if remembers {
                self.actions.push(actions[id].take());
            }
        });
        ledger.keep::<S, ()>(
            count,
            self.parents.iter().map(|it| problem.state_bytes(&it.state)).sum(),
        )?;
        self.least_f_value = self.parents.iter().map(|parent| parent.f_value).min();
        // The order of expansion affects only speed. A large dominance front fills fastest in order
        // of cost. In a layer that drops states, expanding the best parents first stores fewer
        // successors that are dropped later. Otherwise the order stays, since neighbours share
        // successors.
        if has_large_fronts {
            self.parents.sort_unstable_by_key(|parent| Reverse(parent.cost));
        } else if dropped.is_some() {
            self.parents.sort_unstable_by_key(|parent| Reverse(parent.f_value));
        }
        Ok(())
    }

    /// Adds the new parents, which are `depth` steps from a start, to the history. A parent that the
    /// history already has is dropped.
    pub fn record_parents(
        &mut self,
        store: &impl Store<S>,
        history: &mut History<S, A, C>,
        depth: u32,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        if !history.remembers {
            self.first_node = history.link(self.links.drain(..), ledger)?;
            return Ok(());
        }
        for parent in &mut self.parents {
            let Parent { ref state, cost, f_value, node } = *parent;
            let action = self.actions[node as usize].take();
            let via = action.map(|action| (self.links[node as usize].parent, action));
            let arrival = Arrival { state: state.clone(), cost, via };
            parent.node = history
                .remember(store, (arrival, f_value, depth), &bytes, ledger)?
                .unwrap_or(NO_NODE);
        }
        for known in self.parents.extract_if(.., |parent| parent.node == NO_NODE) {
            ledger.release::<S, ()>(1, bytes(&known.state));
        }
        self.links.clear();
        self.actions.clear();
        self.first_node = 0;
        Ok(())
    }

    /// Does one round of the shared task, and says whether a report is due.
    pub fn work<P, St>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, St>,
        meter: &mut Meter,
    ) -> Result<bool, Halt>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        St: Store<S>,
    {
        match shared.task {
            Task::Expand => return self.expand_round(problem, shared, meter),
            Task::FindDuplicates => self.find_duplicates(shared, &mut meter.ledger)?,
            Task::ChooseParents => self.choose_parents(problem, shared, &mut meter.ledger)?,
        }
        Ok(false)
    }

    /// Expands a round of parents. It ends early with a better path, or to say that a report is due.
    fn expand_round<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, impl Store<S>>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (mut batch, mut is_due) = (std::mem::take(&mut self.successors), false);
        let last = self.parents.len().saturating_sub(ROUND);
        let pause = meter.stats.generated + ROUND_STEPS;
        while self.parents.len() > last
            && meter.stats.generated < pause
            && !is_due
            && self.ending.is_none()
        {
            let size = meter.steps_between_checks::<S, A>();
            while let Some(parent) = self.parents.last() {
                if self.score.might_improve(parent.f_value) {
                    is_due |= self.expand(problem, shared, &mut batch, meter)?;
                }
                let bytes = self.parents.pop().map_or(0, |it| problem.state_bytes(&it.state));
                meter.ledger.release::<S, ()>(1, bytes);
                if batch.steps.len() >= size || self.parents.len() == last || self.ending.is_some()
                {
                    break;
                }
            }
            if let Some(sample) = batch.steps.first() {
                meter.generate::<S, A>(batch.steps.len(), shared.store, || &sample.state)?;
            }
            self.admit_all(problem, shared, &mut batch, meter)?;
        }
        self.successors = batch;
        Ok(is_due)
    }

    /// Adds the successors of the last parent to `batch`, and says whether a report is due.
    #[inline(always)]
    fn expand<P, St>(
        &mut self,
        problem: &mut P,
        &Shared { store, depth, .. }: &Shared<S, A, C, St>,
        Batch { steps, origins }: &mut Batch<S, A, C>,
        meter: &mut Meter,
    ) -> Result<bool, Halt>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        St: Store<S>,
    {
        let &Parent { ref state, cost: so_far, f_value, node } =
            &self.parents[self.parents.len() - 1];
        let node = self.first_node.wrapping_add(node);
        if self.score.might_improve(Some(so_far))
            && problem.is_goal(state)
            && self.score.improve(so_far, depth)
        {
            self.ending = Some(Ending { node, finish: None, cost: so_far });
            // Go on past a goal only if its estimate allows for further gains.
            if !self.score.might_improve(f_value) {
                return Ok(false);
            }
        }
        let is_due = meter.expand()?;
        list_successors(problem, store, state, steps, meter)?;
        meter.check_cancel()?;
        let count = steps.len() - origins.len();
        meter.ledger.reserve(origins, count)?;
        origins.extend(steps[origins.len()..].iter().enumerate().map(|(ordinal, step)| Origin {
            so_far,
            link: Link { parent: node, ordinal: ordinal as u32 },
            location: store.locate(&step.state),
        }));
        Ok(is_due)
    }

    /// Lists those of its nodes that another worker has too, or dominates. Between equal costs, the
    /// earlier worker wins, so that of several equal states one always stays.
    #[inline(never)]
    fn find_duplicates(
        &mut self,
        &Shared { store, pools, .. }: &Shared<S, A, C, impl Store<S>>,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        let mut open = pools[self.place].nodes.iter().filter(|(_, node)| !node.is_closed());
        let (mut nodes, mut places) =
            (Vec::with_capacity(LOOK_AHEAD), Vec::with_capacity(LOOK_AHEAD));
        loop {
            nodes.clear();
            nodes.extend(
                open.by_ref()
                    .take(LOOK_AHEAD)
                    .map(|(id, node)| (id, node, store.locate(&node.state))),
            );
            if nodes.is_empty() {
                return Ok(());
            }
            for (rival, pool) in pools.iter().enumerate().filter(|it| it.0 != self.place) {
                places.clear();
                places
                    .extend(nodes.iter().map(|&(_, node, at)| pool.place(store, at, &node.state)));
                for (&(id, node, _), &place) in nodes.iter().zip(&places) {
                    let is_low = |cost: C| (cost, rival) < (node.cost, self.place);
                    if pool.has_dominator(store, place, &node.state, is_low) {
                        ledger.push(&mut self.duplicates, id)?;
                    }
                }
            }
        }
    }
}
