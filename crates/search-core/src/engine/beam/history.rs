//! How each state of the present layer was reached.

use super::super::{Meter, PathOf, list_successors};
use super::worker::Ending;
use crate::memory::{Arena, Ledger};
use crate::problem::{Outlook, Step};
use crate::store::{Arrival, NO_NODE, NodeId, Pool};
use crate::{Cost, Halt, Limit, Path, Problem, Store};

/// The fewest new links that make a garbage collection worth its time.
const MIN_LINKS_TO_COLLECT: u32 = 4096;

/// Names a state by its parent and its index among that parent's successors, or among the starts.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// [`NO_NODE`] for a start.
    pub parent: NodeId,
    pub ordinal: u32,
}

/// A path, with the costs of its prefixes and the highest f-value on it.
pub struct Trace<S, A, C> {
    pub path: Path<S, A, C>,
    pub sums: Vec<C>,
    pub max_f_value: Option<C>,
}

/// Usually this holds only links, and only those of the present layer's ancestors. A path is found
/// again by asking the model for the same successors.
///
/// A history that `remembers` holds every state instead. That lets a pass cope with cycles, and with a
/// model that does not list the same successors twice.
#[derive(Debug)]
pub struct History<S, A, C> {
    pub remembers: bool,
    links: Arena<Link>,
    /// The number of links at which those without descendants are next dropped.
    next_collection: u32,
    /// Scratch space for `collect`.
    new_ids: Vec<NodeId>,
    pub states: Pool<S, A, C>,
    /// The f-value of each node in `states`.
    f_values: Arena<Option<C>>,
}

impl<S, A, C> Default for History<S, A, C> {
    fn default() -> Self {
        Self {
            remembers: false,
            links: Arena::default(),
            next_collection: 0,
            new_ids: Vec::new(),
            states: Pool::default(),
            f_values: Arena::default(),
        }
    }
}

impl<S: Clone, A: Clone, C: Cost> History<S, A, C> {
    pub fn restart(
        &mut self,
        store: &impl Store<S>,
        remembers: bool,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) {
        self.states.release(bytes, ledger);
        self.states.clear(store);
        self.f_values.clear();
        self.links.clear();
        (self.remembers, self.next_collection) = (remembers, MIN_LINKS_TO_COLLECT);
    }

    /// Adds `links`, and returns the node of the first.
    pub fn link(
        &mut self,
        mut links: impl Iterator<Item = Link>,
        ledger: &mut Ledger,
    ) -> Result<NodeId, Limit> {
        let first = self.links.len();
        links.try_for_each(|link| self.links.push(link, ledger).map(drop))?;
        Ok(first)
    }

    /// Whether a state as good as this one, at its cost and depth, is remembered.
    #[inline(always)]
    pub fn covers(
        &self,
        store: &impl Store<S>,
        location: u64,
        state: &S,
        (cost, depth): (C, u32),
    ) -> bool {
        self.remembers && self.states.place_for(store, location, state, cost, depth).is_none()
    }

    /// Remembers a state that is `depth` steps from a start, unless one as good is known.
    pub fn remember(
        &mut self,
        store: &impl Store<S>,
        (arrival, f_value, depth): (Arrival<S, A, C>, Option<C>, u32),
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<Option<NodeId>, Halt> {
        let location = store.locate(&arrival.state);
        let Some(place) =
            self.states.place_for(store, location, &arrival.state, arrival.cost, depth)
        else {
            return Ok(None);
        };
        let node = self.states.put(store, place, arrival, bytes, ledger)?;
        self.states.nodes.close(node);
        self.f_values.push(f_value, ledger)?;
        Ok(Some(node))
    }

    /// Now and then, drops the links that are not ancestors of the last `live` links. Returns how
    /// much the ids of those last links have fallen.
    pub fn collect(&mut self, live: u32, ledger: &mut Ledger) -> Result<u32, Limit> {
        let Self { links, new_ids, next_collection, .. } = self;
        let len = links.len();
        if len < *next_collection {
            return Ok(0);
        }
        new_ids.clear();
        ledger.reserve(new_ids, len as usize)?;
        new_ids.resize((len - live) as usize, NO_NODE);
        new_ids.resize(len as usize, 0);
        // A parent comes before its children, so one walk backwards marks every ancestor. Neither walk
        // branches on a mark, which could not be predicted.
        for id in (0..len).rev() {
            let own = new_ids[id as usize];
            if let Some(mark) = new_ids.get_mut(links[id].parent as usize) {
                *mark &= own;
            }
        }
        let mut kept = 0;
        for id in 0..len {
            let Link { parent, ordinal } = links[id];
            let parent = new_ids.get(parent as usize).copied().unwrap_or(NO_NODE);
            links[kept] = Link { parent, ordinal };
            kept += u32::from(std::mem::replace(&mut new_ids[id as usize], kept) != NO_NODE);
        }
        links.truncate(kept);
        *next_collection = 2 * kept + MIN_LINKS_TO_COLLECT;
        Ok(len - kept)
    }

    /// The path to `ending`. `None` if the model does not lead there again.
    pub fn trace<P: Problem<State = S, Action = A, Cost = C>>(
        &self,
        problem: &mut P,
        store: &impl Store<S>,
        Ending { node, finish, cost }: Ending<S, A, C>,
        meter: &mut Meter,
    ) -> Result<Option<Trace<S, A, C>>, Limit> {
        let nodes = &self.states.nodes;
        let trace = match self.remembers {
            true => Some(Trace {
                path: nodes.path_to(node),
                sums: nodes.costs_to(node).collect(),
                max_f_value: nodes.lineage(node).filter_map(|id| self.f_values[id]).max(),
            }),
            false => self.replay(problem, store, node, finish.as_ref().map(|it| it.0), meter)?,
        };
        Ok(trace.and_then(|mut trace| {
            if self.remembers
                && let Some((_, action, state)) = finish
            {
                trace.path.actions.push(action);
                trace.path.states.push(state);
                trace.path.cost = cost;
            }
            (trace.path.cost == cost).then_some(trace)
        }))
    }

    /// Follows the links to `end`, and then the step whose index is `finish`, if any. Whatever the
    /// model lists this time, the result is a real path to a goal, or `None`.
    fn replay<P: Problem<State = S, Action = A, Cost = C>>(
        &self,
        problem: &mut P,
        store: &impl Store<S>,
        end: NodeId,
        finish: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Option<Trace<S, A, C>>, Limit> {
        let earlier = |link: &Link| (link.parent != NO_NODE).then(|| self.links[link.parent]);
        let links = std::iter::successors(Some(self.links[end]), earlier);
        let mut ordinals: Vec<u32> =
            finish.into_iter().chain(links.map(|link| link.ordinal)).collect();
        let start =
            ordinals.pop().and_then(|ordinal| problem.starts().into_iter().nth(ordinal as usize));
        let Some(mut state) = start else { return Ok(None) };

        let mut max_f_value = Outlook::Unknown.estimate(problem, &state, true);
        let mut path: PathOf<P> = Path { states: Vec::new(), actions: Vec::new(), cost: C::ZERO };
        let (mut sums, mut steps, mut is_finished) = (Vec::new(), Vec::new(), false);
        for &ordinal in ordinals.iter().rev() {
            steps.clear();
            list_successors(problem, store, &state, &mut steps, meter)?;
            let step = steps.drain(..).nth(ordinal as usize).filter(|_| !is_finished);
            let Some(Step { action, state: next, cost, outlook }) = step else { break };
            let Some(sum) = path.cost.checked_add(cost) else { break };
            let estimate = outlook.estimate(problem, &next, true);
            max_f_value = max_f_value.max(estimate.and_then(|estimate| sum.checked_add(estimate)));
            path.states.push(std::mem::replace(&mut state, next));
            path.actions.push(action);
            sums.push(sum);
            (path.cost, is_finished) = (sum, outlook.is_finished());
        }
        meter.ledger.free(&mut steps);
        let is_whole = is_finished || problem.is_goal(&state);
        path.states.push(state);
        Ok(is_whole.then_some(Trace { path, sums, max_f_value }))
    }
}
