//! The loop behind Dijkstra, A*, weighted A* and best-first branch and bound.

use super::inbox::{Candidate, Inbox, Sender};
use super::score::Score;
use super::{Meter, Strategy};
use crate::Store;
use crate::memory::Ledger;
use crate::problem::Outlook;
use crate::queue::{Entry, Queue};
use crate::store::{Arrival, Node, NodeId, Nodes};
use crate::{Budget, Cost, Fault, Halt, Observer, Outcome, Problem, Stats};

/// The most candidates that wait while further nodes of the same priority are expanded.
const BATCH: usize = 48;
/// The most such nodes for each time that the search turns back.
const MOST_CREDIT: u64 = 16;

/// The memory of a best-first search, kept from one search to the next.
pub struct Frontier<S, A, C, St> {
    pub nodes: Nodes<S, A, C>,
    store: St,
    queue: Queue<C>,
    inbox: Inbox<S, A, C>,
    ledger: Ledger,
}

impl<S, A, C: Cost, St> Frontier<S, A, C, St> {
    pub fn new(store: St) -> Self {
        Self {
            nodes: Nodes::new(),
            store,
            queue: Queue::new(),
            inbox: Inbox::default(),
            ledger: Ledger::default(),
        }
    }
}

type FrontierFor<P, St> =
    Frontier<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost, St>;

/// One best-first search, which a caller can run to the end or drive node by node.
pub struct BestFirst<'a, P: Problem, St, O, K> {
    problem: P,
    strategy: K,
    frontier: &'a mut FrontierFor<P, St>,
    observer: &'a mut O,
    meter: Meter<'a>,
    score: Score<P::Cost>,
    /// The end of the best path so far.
    incumbent: Option<NodeId>,
    /// The heap memory that the stored states own.
    state_bytes: usize,
}

impl<'a, P, St, O, K> BestFirst<'a, P, St, O, K>
where
    P: Problem,
    St: Store<P::State>,
    O: Observer<P::Cost>,
    K: Strategy<P::Cost>,
{
    #[inline]
    pub fn new(
        problem: P,
        strategy: K,
        frontier: &'a mut FrontierFor<P, St>,
        budget: &'a Budget,
        observer: &'a mut O,
    ) -> Self {
        frontier.store.forget(&frontier.nodes);
        frontier.nodes.clear();
        frontier.queue.clear();
        frontier.inbox.candidates.clear();
        frontier.inbox.cheapest = None;
        frontier.ledger.open(budget.memory);
        let meter = Meter::new(budget, observer.is_watching());
        let score = Score::new();
        Self {
            problem,
            strategy,
            frontier,
            observer,
            meter,
            score,
            incumbent: None,
            state_bytes: 0,
        }
    }

    pub fn solve(mut self) -> Outcome<P::State, P::Action, P::Cost> {
        let ended = self.run();
        let stats = stats(&self.meter, self.frontier.nodes.len(), &self.frontier.ledger);
        let best = self.incumbent.map(|end| self.frontier.nodes.path_to(end));
        Outcome { verdict: self.score.verdict(ended, best), stats }
    }

    /// Nodes of equal priority may be expanded in any order, and expanding several before storing
    /// their successors lets the cache misses overlap. But that slows a search that is heading
    /// straight for the goal, so the `credit` for it is earned by having to turn back.
    fn run(&mut self) -> Result<(), Halt> {
        self.start()?;
        let (mut credit, mut newest) = (0, 0);
        while let Some(mut entry) = self.pop()? {
            if entry.node < newest {
                credit = (self.meter.stats.expanded / 16).min(MOST_CREDIT);
            }
            loop {
                if !self.list_successors::<true>(entry)? {
                    return Ok(());
                }
                let Frontier { nodes, queue, inbox, .. } = &mut *self.frontier;
                let more = credit > 0 && inbox.candidates.len() < BATCH;
                // With no estimates, any node may go next that no candidate can overtake.
                let limit = if K::ESTIMATES {
                    entry.priority
                } else {
                    inbox.cheapest.unwrap_or(entry.priority)
                };
                match more.then(|| queue.pop_up_to(limit)).flatten() {
                    Some(next) if nodes.close(next.node) => (entry, credit) = (next, credit - 1),
                    _ => break,
                }
            }
            newest = self.frontier.nodes.len();
            self.admit_candidates()?;
        }
        Ok(())
    }

    /// Queues the starts.
    pub fn start(&mut self) -> Result<(), Halt> {
        let Frontier { nodes, store, queue, ledger, .. } = &mut *self.frontier;
        for state in self.problem.starts() {
            let location = store.locate(&state);
            store.admit(location, Arrival { state, cost: Cost::ZERO, via: None }, nodes, ledger)?;
        }
        for node in 0..nodes.len() {
            let state = &nodes.get(node).state;
            self.state_bytes += self.problem.state_bytes(state);
            let estimate = if K::ESTIMATES { self.problem.estimate(state) } else { Cost::ZERO };
            match self.strategy.priority(Cost::ZERO, estimate) {
                Some(priority) => queue.push(Entry { priority, depth: 0, node }, ledger)?,
                None => self.score.drop_overflow(Cost::ZERO, estimate, Cost::ZERO)?,
            }
        }
        Ok(())
    }

    /// Closes and returns the most promising open node.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<Entry<P::Cost>>, Halt> {
        let Frontier { nodes, queue, ledger, .. } = &mut *self.frontier;
        while let Some(entry) = queue.pop(ledger)? {
            if nodes.close(entry.node) {
                self.score.raise_bound(self.strategy.bound(entry.priority));
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Lists a node's successors and queues those that are new or improved.
    pub fn expand(&mut self, entry: Entry<P::Cost>) -> Result<(), Halt> {
        self.list_successors::<false>(entry)?;
        self.admit_candidates()
    }

    /// Puts a node's successors in the inbox. A search that `SEEKS_GOAL` first tests the node, and
    /// gets `false` instead if nothing can beat the best path any more.
    #[inline(always)]
    fn list_successors<const SEEKS_GOAL: bool>(
        &mut self,
        entry: Entry<P::Cost>,
    ) -> Result<bool, Halt> {
        let Frontier { nodes, inbox, ledger, .. } = &mut *self.frontier;
        let Entry { priority, depth, node: parent } = entry;
        let Node { state, cost: so_far, .. } = nodes.get(parent);
        let so_far = *so_far;
        if SEEKS_GOAL
            && self.score.beaten_by(priority)
            && self.problem.is_goal(state)
            && self.score.improve(so_far)
        {
            self.incumbent = Some(parent);
            self.observer
                .observe(self.score.progress(stats(&self.meter, nodes.len(), ledger), true));
        }
        // Only a negative estimate says that it may pay to go on past a goal.
        if SEEKS_GOAL && !self.score.beaten_by(priority) {
            return Ok(false);
        }
        if self.meter.expand()? {
            self.observer
                .observe(self.score.progress(stats(&self.meter, nodes.len(), ledger), false));
        }
        // Without estimates there is nothing to gain by breaking ties.
        let (depth, allows_gains) = (if K::ESTIMATES { depth + 1 } else { 0 }, K::GAINS);
        let listed = inbox.candidates.len();
        self.problem.successors(state, &mut Sender { inbox, parent, depth, so_far, allows_gains });
        if !K::ESTIMATES {
            inbox.cheapest =
                inbox.candidates[listed..].iter().map(|it| it.cost).chain(inbox.cheapest).min();
        }
        if !inbox.irregular.is_empty() {
            self.judge_irregular(so_far)?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn admit_candidates(&mut self) -> Result<(), Halt> {
        self.frontier.inbox.cheapest = None;
        self.meter.stats.generated += self.frontier.inbox.candidates.len() as u64;
        while !self.frontier.inbox.candidates.is_empty() {
            let Frontier { nodes, store, inbox, .. } = &mut *self.frontier;
            let (first, mut fresh) = inbox.screen(store, nodes);
            // Last to first, so that the first ends up on top of the queue.
            while let Some(last) = fresh.checked_ilog2() {
                fresh ^= 1 << last;
                let candidates = &mut self.frontier.inbox.candidates;
                candidates.truncate(first + last as usize + 1);
                if let Some(candidate) = candidates.pop() {
                    self.admit(candidate)?;
                }
            }
            self.frontier.inbox.candidates.truncate(first);
        }
        let Frontier { inbox, ledger, .. } = &mut *self.frontier;
        Ok(ledger.declare(self.state_bytes + self.problem.table_bytes() + inbox.bytes())?)
    }

    #[inline(always)]
    fn admit(&mut self, candidate: Candidate<P::State, P::Action, P::Cost>) -> Result<(), Halt> {
        let Candidate { state, action, cost, outlook, parent, depth, location } = candidate;
        let estimate = match K::ESTIMATES {
            true => outlook.or_ask(|| self.problem.estimate(&state)),
            false => Cost::ZERO,
        };
        let Some(priority) = self.strategy.priority(cost, estimate) else {
            return Ok(self.score.drop_overflow(cost, estimate, Cost::ZERO)?);
        };
        if !self.score.beaten_by(priority) {
            return Ok(());
        }
        let bytes = self.problem.state_bytes(&state);
        let arrival = Arrival { state, cost, via: Some((parent, action)) };
        let Frontier { nodes, store, queue, ledger, .. } = &mut *self.frontier;
        let stored = nodes.len();
        if K::FINISHES && matches!(outlook, Outlook::Finished) {
            let end = nodes.add(arrival, ledger)?;
            nodes.retire(end);
            (self.incumbent, self.score.best) = (Some(end), Some(cost));
            self.observer
                .observe(self.score.progress(stats(&self.meter, nodes.len(), ledger), true));
        } else if let Some(node) = store.admit(location, arrival, nodes, ledger)? {
            queue.push(Entry { priority, depth, node }, ledger)?;
        }
        self.state_bytes += bytes * (nodes.len() - stored) as usize;
        Ok(())
    }

    /// Fails on a negative step, and drops each step that overflows unless it leads nowhere new.
    #[cold]
    fn judge_irregular(&mut self, so_far: P::Cost) -> Result<(), Halt> {
        for step in std::mem::take(&mut self.frontier.inbox.irregular) {
            if !K::GAINS && step.cost < Cost::ZERO {
                return Err(Fault::NegativeStep.into());
            }
            let known = self.frontier.store.cost_of(&step.state, &self.frontier.nodes);
            if known.is_none() || known > so_far.below_overflow(step.cost) {
                let rest = match K::GAINS {
                    true => step.outlook.or_ask(|| self.problem.estimate(&step.state)),
                    false => Cost::ZERO,
                };
                self.score.drop_overflow(so_far, step.cost, rest)?;
            }
        }
        Ok(())
    }

    pub fn nodes(&self) -> &Nodes<P::State, P::Action, P::Cost> {
        &self.frontier.nodes
    }

    pub fn problem(&mut self) -> &mut P {
        &mut self.problem
    }

    /// Fails if a path that was dropped for overflowing might cost less than `cost`, or, with no
    /// cost, if any was dropped.
    pub fn confirm(&self, cost: Option<P::Cost>) -> Result<(), Fault> {
        let mut score = self.score;
        score.best = cost;
        if score.is_spoilt() { Err(Fault::Overflow) } else { Ok(()) }
    }
}

#[inline]
fn stats(meter: &Meter, stored: u32, ledger: &Ledger) -> Stats {
    Stats { stored: stored.into(), peak_bytes: ledger.peak(), ..meter.stats }
}
