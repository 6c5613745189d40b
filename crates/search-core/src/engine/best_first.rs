//! The loop behind Dijkstra, A*, weighted A*, best-first branch and bound, and breadth-first search.
//!
//! [`BestFirst::search`] is A* as in a textbook: take the open node with the lowest priority, stop
//! if it is a goal, and otherwise relax the edge to each of its successors. A [`Strategy`] says
//! what a priority is. A node's priority is `None` if steps may be gains and the node has no
//! estimate.

use super::cycles::rule_out_negative_cycle;
use super::{FrontierOf, OutcomeOf, Run, StepOf, Strategy, list_successors};
use crate::problem::{Outlook, Step};
use crate::queue::{Entry, Fifo, Queue};
use crate::store::{Arrival, Node, NodeId, Place, Pool};
use crate::{Cost, Edge, Fault, Halt, Limit, Observer, Problem, Store};

/// The fewest tied nodes that are worth testing for a goal before any of them is expanded.
const MIN_TIES: u64 = 32;
/// The ties must also number at least one for every this many expansions so far.
const EXPANSIONS_PER_TIE: u64 = 16;

/// The nodes and the open list of a best-first search. The next search reuses their memory.
#[derive(Debug)]
pub struct Frontier<S, A, C> {
    pub pool: Pool<S, A, C>,
    queue: Queue<C>,
    /// Nodes with no estimate, where steps may be gains. Any of them might lead to the best path, so
    /// they go before the queue, and in the order in which they came, as in Bellman-Ford.
    unranked: Fifo<Entry<C>>,
    /// The successors of the node that is being expanded.
    successors: Vec<Step<S, A, C>>,
    /// The next node of a breadth-first search.
    pub cursor: NodeId,
    /// The end of the best path that this search has found.
    pub incumbent: Option<NodeId>,
    /// The count of reopened nodes at which to look for a negative cycle next.
    next_cycle_check: u64,
}

impl<S, A, C> Default for Frontier<S, A, C> {
    fn default() -> Self {
        Self {
            pool: Pool::default(),
            queue: Queue::default(),
            unranked: Fifo::default(),
            successors: Vec::new(),
            cursor: 0,
            incumbent: None,
            next_cycle_check: 0,
        }
    }
}

impl<S, A, C: Cost> Frontier<S, A, C> {
    /// The open nodes that tie with `visit`, which has just left the queue.
    pub fn ties(&self, visit: Visit<C>) -> impl Iterator<Item = Visit<C>> {
        let entries = visit.priority.map_or(&[][..], |priority| self.queue.ties(priority));
        let open = entries.iter().filter(|entry| !self.pool.nodes.get(entry.node).is_closed());
        open.map(move |&Entry { node, depth, .. }| Visit { node, depth, ..visit })
    }
}

/// A node that has left the queue.
#[derive(Clone, Copy, Debug)]
pub struct Visit<C> {
    pub node: NodeId,
    pub depth: u32,
    /// No open node has a lower priority. `None` for a node without an estimate.
    pub priority: Option<C>,
}

/// A handle on a best-first search, through which a caller can run it to the end or drive it node by
/// node. All that the search remembers is in `frontier` and `run`.
pub struct BestFirst<'a, P: Problem, St, O, K> {
    pub problem: &'a mut P,
    pub store: &'a St,
    pub frontier: &'a mut FrontierOf<P>,
    pub run: &'a mut Run<P::Cost, O>,
    pub strategy: K,
}

impl<P, St, O, K> BestFirst<'_, P, St, O, K>
where
    P: Problem,
    St: Store<P::State>,
    O: Observer<P::Cost>,
    K: Strategy<P::Cost>,
{
    const MAY_GAIN: bool = K::GAINS && P::Cost::CAN_BE_NEGATIVE;

    #[inline]
    pub fn solve(&mut self) -> OutcomeOf<P> {
        let ended = self.run_to_end();
        self.count_states();
        self.run.conclude(
            ended,
            self.frontier.incumbent.map(|end| self.frontier.pool.nodes.path_to(end)),
        )
    }

    #[inline]
    pub fn run_to_end(&mut self) -> Result<(), Halt> {
        self.start()?;
        self.search(u64::MAX).map(drop)
    }

    /// Returns true once no open node can beat the best path, or false if the count of generated
    /// successors reaches `pause` first. A paused search can be resumed.
    pub fn search(&mut self, pause: u64) -> Result<bool, Halt> {
        while self.run.meter.stats.generated < pause {
            let Some(visit) = self.pop()? else { return Ok(true) };
            self.look_for_goal(visit);
            // This ends the search at a goal, unless the estimate there allows for further gains.
            if !self.run.score.might_improve(visit.priority) {
                return Ok(true);
            }
            self.expand(visit)?;
        }
        Ok(false)
    }

    /// Forgets the last search and queues the starts.
    #[inline]
    pub fn start(&mut self) -> Result<(), Halt> {
        let frontier = &mut *self.frontier;
        frontier.pool.clear(self.store);
        frontier.pool.set_thorough(!K::FINISHES);
        frontier.queue.clear(K::ESTIMATES);
        frontier.unranked.clear();
        frontier.successors.clear();
        (frontier.cursor, frontier.incumbent, frontier.next_cycle_check) = (0, None, 1);

        let (pool, ledger) = (&mut frontier.pool, &mut self.run.meter.ledger);
        for state in self.problem.starts() {
            let (location, cost) = (self.store.locate(&state), Cost::ZERO);
            if let Some(place) = pool.place_for(self.store, location, &state, cost, 0) {
                pool.put(self.store, place, Arrival { state, cost, via: None }, |_| 0, ledger)?;
            }
        }
        for node in 0..pool.nodes.len() {
            let state = &self.frontier.pool.nodes.get(node).state;
            self.run.meter.ledger.keep::<(), ()>(0, self.problem.state_bytes(state))?;
            let estimate = Self::estimate(self.problem, state, Outlook::Unknown);
            if let Some(priority) = self.priority(Cost::ZERO, estimate)? {
                self.enqueue(Visit { node, depth: 0, priority })?;
            }
        }
        Ok(())
    }

    /// Closes and returns the most promising open node within the cost limit.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<Visit<P::Cost>>, Limit> {
        loop {
            let Frontier { pool, queue, unranked, cursor, .. } = &mut *self.frontier;
            let visit = if K::BREADTH_FIRST {
                let node = std::mem::replace(cursor, *cursor + 1);
                return Ok((node < pool.nodes.len()).then_some(Visit {
                    node,
                    depth: 0,
                    priority: Some(Cost::ZERO),
                }));
            } else if Self::MAY_GAIN
                && let Some(Entry { node, depth, .. }) = unranked.pop()
            {
                Visit { node, depth, priority: None }
            } else if let Some(Entry { node, depth, priority }) =
                queue.pop(&mut self.run.meter.ledger)?
            {
                Visit { node, depth, priority: Some(priority) }
            } else {
                return Ok(None);
            };
            if pool.nodes.close(visit.node)
                && (self.run.score.limit.is_none() || !self.exceeds_cost_limit(visit))
            {
                return Ok(Some(visit));
            }
        }
    }

    /// Generates a node's successors, and queues those that are new or cheaper than before.
    #[inline(always)]
    pub fn expand(&mut self, visit: Visit<P::Cost>) -> Result<(), Halt> {
        self.raise_bound(visit);
        if self.run.meter.expand()? {
            self.report(false);
        }
        self.relax_successors(visit)?;
        // A model that fails sets the cancel flag and omits steps, so nothing more may be proven.
        Ok(self.run.meter.check_cancel()?)
    }

    /// Calls `relax` for each successor: straight from the model's iterator if it has one, and
    /// otherwise from a list that the model fills first.
    #[inline(always)]
    fn relax_successors(&mut self, visit: Visit<P::Cost>) -> Result<(), Halt> {
        let Frontier { pool, successors, .. } = &mut *self.frontier;
        let &Node { ref state, cost: so_far, .. } = pool.nodes.get(visit.node);
        if let Some(edges) = self.problem.edges(state) {
            for edge in edges {
                self.relax(visit, so_far, edge.into_step())?;
                self.count_successor()?;
            }
        } else {
            list_successors(self.problem, self.store, state, successors, &mut self.run.meter)?;
            let mut steps = std::mem::take(successors);
            let relaxed = steps.drain(..).try_for_each(
                #[inline(always)]
                |step| {
                    self.relax(visit, so_far, step)?;
                    Ok::<(), Halt>(self.count_successor()?)
                },
            );
            self.frontier.successors = steps;
            relaxed?;
        }
        Ok(())
    }

    #[inline(always)]
    fn count_successor(&mut self) -> Result<(), Limit> {
        let nodes = &self.frontier.pool.nodes;
        self.run
            .meter
            .generate::<P::State, P::Action>(1, self.store, || &nodes.get(nodes.len() - 1).state)
    }

    /// Queues the state after `step`, unless it is known at no higher cost or cannot beat the best
    /// path. `so_far` is the cost of `parent`.
    #[inline(always)]
    fn relax(
        &mut self,
        parent: Visit<P::Cost>,
        so_far: P::Cost,
        step: StepOf<P>,
    ) -> Result<(), Halt> {
        if !K::GAINS && P::Cost::CAN_BE_NEGATIVE && step.cost < Cost::ZERO {
            return Err(Fault::NegativeStep.into());
        }
        let Some(cost) = so_far.checked_add(step.cost) else {
            return Ok(self.drop_overflow(so_far, step)?);
        };
        if self.strategy.prunes(cost) {
            return Ok(());
        }
        let (Step { action, state, outlook, .. }, depth) = (step, parent.depth + 1);
        let arrival = Arrival { state, cost, via: Some((parent.node, action)) };
        if K::FINISHES && outlook.is_finished() {
            return Ok(self.finish(arrival, depth)?);
        }
        let location = self.store.locate(&arrival.state);
        let Some(place) =
            self.frontier.pool.place_for(self.store, location, &arrival.state, cost, depth)
        else {
            return Ok(());
        };
        let estimate = Self::estimate(self.problem, &arrival.state, outlook);
        let Some(mut priority) = self.priority(cost, estimate)? else { return Ok(()) };
        if K::ESTIMATES
            && let Some(parent_priority) = parent.priority
        {
            // Rounding must not break the tie that lets a search head straight for the goal.
            priority = priority.map(|priority| priority.snap_to(parent_priority, depth));
        }
        if self.run.score.might_improve(priority) {
            let node = self.put(place, arrival)?;
            self.enqueue(Visit { node, depth, priority })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn estimate(problem: &mut P, state: &P::State, outlook: Outlook<P::Cost>) -> Option<P::Cost> {
        if K::ESTIMATES { outlook.estimate(problem, state, K::GAINS) } else { Some(Cost::ZERO) }
    }

    /// The priority of a node, which is `Some(None)` if it has no `estimate`. `None` means that the
    /// sum overflows, and the node is to be pruned.
    #[inline(always)]
    fn priority(
        &mut self,
        cost: P::Cost,
        estimate: Option<P::Cost>,
    ) -> Result<Option<Option<P::Cost>>, Fault> {
        let Some(estimate) = estimate else { return Ok(Some(None)) };
        match self.strategy.priority(cost, estimate) {
            Some(priority) => Ok(Some(Some(priority))),
            None => self.run.score.drop_overflow(cost, estimate, Some(Cost::ZERO)).map(|()| None),
        }
    }

    #[inline(always)]
    fn put(
        &mut self,
        place: Place,
        arrival: Arrival<P::State, P::Action, P::Cost>,
    ) -> Result<NodeId, Halt> {
        let Frontier { pool, next_cycle_check, .. } = &mut *self.frontier;
        let (ledger, reopened) = (&mut self.run.meter.ledger, pool.reopened);
        let node =
            pool.put(self.store, place, arrival, |state| self.problem.state_bytes(state), ledger)?;
        if Self::MAY_GAIN && pool.reopened > reopened && pool.reopened >= *next_cycle_check {
            // A negative cycle reopens nodes without end. The checks are spaced so that they take a
            // small share of the time.
            *next_cycle_check =
                pool.reopened + rule_out_negative_cycle(self.store, &pool.nodes, node, ledger)?;
        }
        Ok(node)
    }

    #[inline(always)]
    fn enqueue(&mut self, visit: Visit<P::Cost>) -> Result<(), Limit> {
        let (Visit { node, depth, priority }, ledger) = (visit, &mut self.run.meter.ledger);
        match priority {
            _ if K::BREADTH_FIRST => {
                if self.run.score.best.is_none() {
                    self.test_goal(visit);
                }
                Ok(())
            }
            Some(priority) => self.frontier.queue.push(Entry { priority, depth, node }, ledger),
            None => {
                self.frontier.unranked.push(Entry { priority: Cost::ZERO, depth, node }, ledger)
            }
        }
    }

    /// Records the path to `visit` if it is a goal. At the first of many nodes with one priority, a
    /// search without estimates tests all of them.
    #[inline(always)]
    fn look_for_goal(&mut self, visit: Visit<P::Cost>) {
        // Breadth-first search has tested the node already, in `enqueue`.
        if K::BREADTH_FIRST || !self.run.score.might_improve(visit.priority) {
            return;
        }
        if !self.test_goal(visit)
            && !K::ESTIMATES
            && self.has_many_ties()
            && self.run.score.bound < visit.priority
        {
            self.look_among_ties(visit);
        }
    }

    /// Whether the nodes that share the lowest priority may be a large part of the whole search. It
    /// then pays to test them all for a goal before expanding any.
    #[inline(always)]
    pub fn has_many_ties(&self) -> bool {
        let many = MIN_TIES.max(self.run.meter.stats.expanded / EXPANSIONS_PER_TIE);
        self.frontier.queue.max_ties() as u64 >= many
    }

    #[cold]
    fn look_among_ties(&mut self, visit: Visit<P::Cost>) {
        let is_goal = |tie: &Visit<P::Cost>| {
            self.problem.is_goal(&self.frontier.pool.nodes.get(tie.node).state)
        };
        let goal = self.frontier.ties(visit).find(is_goal);
        goal.into_iter().for_each(|goal| self.reach_goal(goal));
    }

    #[inline(always)]
    fn test_goal(&mut self, visit: Visit<P::Cost>) -> bool {
        let is_goal = self.problem.is_goal(&self.frontier.pool.nodes.get(visit.node).state);
        if is_goal {
            self.reach_goal(visit);
        }
        is_goal
    }

    #[inline(never)]
    fn reach_goal(&mut self, visit: Visit<P::Cost>) {
        self.raise_bound(visit);
        if self.run.score.improve(self.frontier.pool.nodes.get(visit.node).cost, visit.depth) {
            self.set_incumbent(visit.node);
        }
    }

    /// Takes the path that a [finish](crate::Successors::finish) completes, if it is the best so
    /// far.
    #[inline]
    fn finish(
        &mut self,
        arrival: Arrival<P::State, P::Action, P::Cost>,
        depth: u32,
    ) -> Result<(), Limit> {
        let mut score = self.run.score;
        if score.improve(arrival.cost, depth) {
            let bytes = self.problem.state_bytes(&arrival.state);
            let end =
                self.frontier.pool.put_end::<St>(arrival, bytes, &mut self.run.meter.ledger)?;
            self.run.score = score;
            self.set_incumbent(end);
        } else {
            self.run.score = score;
        }
        Ok(())
    }

    /// Makes the path to `end` the best so far.
    #[inline]
    fn set_incumbent(&mut self, end: NodeId) {
        self.frontier.incumbent = Some(end);
        // Some node of this path was open whenever the bound rose, so the bound is at most the
        // path's highest f-value. A path that costs less than the bound contradicts that estimate.
        self.run
            .score
            .check_estimates(self.run.score.bound, self.frontier.pool.nodes.costs_to(end));
        self.report(true);
    }

    #[inline(always)]
    fn raise_bound(&mut self, visit: Visit<P::Cost>) {
        self.run.score.raise_bound(visit.priority.map(|priority| self.strategy.bound(priority)));
    }

    /// Whether every path through a node passes the cost limit.
    #[inline(never)]
    fn exceeds_cost_limit(&mut self, visit: Visit<P::Cost>) -> bool {
        let Node { state, cost, .. } = self.frontier.pool.nodes.get(visit.node);
        let lower_bound = match self.strategy.is_unweighted() {
            true => visit.priority,
            false => cost.checked_add(self.problem.estimate(state)),
        };
        lower_bound.is_some_and(|lower_bound| self.run.score.leaves_out(lower_bound, visit.depth))
    }

    /// Prunes a step whose sum overflows. That is harmless if its state is known at a lower cost.
    #[cold]
    fn drop_overflow(&mut self, so_far: P::Cost, step: StepOf<P>) -> Result<(), Fault> {
        if self.frontier.pool.covers_overflow(self.store, so_far, &step) {
            return Ok(());
        }
        let rest = Self::estimate(self.problem, &step.state, step.outlook);
        self.run.score.drop_overflow(
            so_far,
            step.cost,
            if K::GAINS { rest } else { rest.max(Some(Cost::ZERO)) },
        )
    }

    #[inline]
    pub fn count_states(&mut self) {
        self.run.meter.hold(self.frontier.pool.nodes.len().into());
    }

    #[inline]
    fn report(&mut self, improved: bool) {
        self.count_states();
        self.run.report(improved);
    }
}
