//! The loop behind Dijkstra, A*, weighted A* and best-first branch and bound.

use super::score::Score;
use super::{Meter, Strategy};
use crate::memory::Ledger;
use crate::problem::{Outlook, Step};
use crate::queue::{Entry, Queue};
use crate::store::{Arrival, NodeId, Nodes};
use crate::{Budget, Cost, Fault, Halt, Observer, Outcome, Problem, Stats};
use crate::{Store, Successors};

/// How many siblings are located in the store before the first is admitted.
const BATCH: usize = 16;

/// The memory of a best-first search, kept from one search to the next.
pub struct Frontier<S, A, C, St> {
    pub nodes: Nodes<S, A, C>,
    store: St,
    queue: Queue<C>,
    successors: Successors<S, A, C>,
    ledger: Ledger,
}

impl<S, A, C: Cost, St> Frontier<S, A, C, St> {
    pub fn new(store: St) -> Self {
        Self {
            nodes: Nodes::new(),
            store,
            queue: Queue::new(),
            successors: Successors::new(),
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
        let best = self.incumbent.map(|end| self.frontier.nodes.path_to(end));
        Outcome { verdict: self.score.verdict(ended, best), stats: self.stats() }
    }

    fn run(&mut self) -> Result<(), Halt> {
        self.start()?;
        while let Some(Entry { priority, node, .. }) = self.pop()? {
            if !self.score.beaten_by(priority) {
                break;
            }
            let reached = self.frontier.nodes.get(node);
            if self.problem.is_goal(&reached.state) {
                self.offer(node, reached.cost);
                // Only a negative estimate says that it may pay to go on past a goal.
                if !self.score.beaten_by(priority) {
                    break;
                }
            }
            self.expand(node)?;
        }
        Ok(())
    }

    /// Queues the starts.
    pub fn start(&mut self) -> Result<(), Halt> {
        let Frontier { nodes, store, ledger, .. } = &mut *self.frontier;
        for state in self.problem.starts() {
            let location = store.locate(&state);
            store.admit(location, Arrival { state, cost: Cost::ZERO, via: None }, nodes, ledger)?;
        }
        for node in 0..nodes.len() {
            self.state_bytes += self.problem.state_bytes(&self.frontier.nodes.get(node).state);
            self.enqueue(node, Cost::ZERO, Outlook::Unknown)?;
        }
        Ok(())
    }

    /// Closes and returns the most promising open node.
    #[inline]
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
    #[inline]
    pub fn expand(&mut self, parent: NodeId) -> Result<(), Halt> {
        if self.meter.expand()? {
            self.report(false);
        }
        let Frontier { nodes, store, successors, ledger, .. } = &mut *self.frontier;
        let reached = nodes.get(parent);
        let so_far = reached.cost;
        self.problem.successors(&reached.state, successors);
        let mut steps = std::mem::take(&mut successors.steps);
        ledger.declare(self.state_bytes + self.problem.table_bytes())?;

        self.meter.stats.generated += steps.len() as u64;
        let mut locations = [0; BATCH];
        for (location, step) in locations.iter_mut().zip(&steps) {
            *location = store.locate(&step.state);
        }
        for (i, step) in steps.drain(..).enumerate() {
            let location = match locations.get(i) {
                Some(&location) => location,
                None => self.frontier.store.locate(&step.state),
            };
            self.take(parent, so_far, location, step)?;
        }
        self.frontier.successors.steps = steps;
        Ok(())
    }

    #[inline(always)]
    fn take(
        &mut self,
        parent: NodeId,
        so_far: P::Cost,
        location: u64,
        step: Step<P::State, P::Action, P::Cost>,
    ) -> Result<(), Halt> {
        if !K::GAINS && step.cost < Cost::ZERO {
            return Err(Fault::NegativeStep.into());
        }
        let Some(cost) = so_far.checked_add(step.cost) else {
            return self.drop_overflow(so_far, step);
        };
        let Step { action, state, outlook, .. } = step;
        if self.is_hopeless(cost, outlook) {
            return Ok(());
        }
        let bytes = self.problem.state_bytes(&state);
        let arrival = Arrival { state, cost, via: Some((parent, action)) };
        let Frontier { nodes, store, ledger, .. } = &mut *self.frontier;
        let stored = nodes.len();
        if K::FINISHES && matches!(outlook, Outlook::Finished) {
            let end = nodes.add(arrival, ledger)?;
            nodes.retire(end);
            self.offer(end, cost);
        } else if let Some(node) = store.admit(location, arrival, nodes, ledger)? {
            self.enqueue(node, cost, outlook)?;
        }
        self.state_bytes += bytes * (self.frontier.nodes.len() - stored) as usize;
        Ok(())
    }

    /// Whether the step already shows that it cannot beat the best path so far.
    #[inline]
    fn is_hopeless(&self, cost: P::Cost, outlook: Outlook<P::Cost>) -> bool {
        let at_least = match outlook {
            Outlook::Finished => Some(cost),
            Outlook::Estimate(rest) if K::ESTIMATES => self.strategy.priority(cost, rest),
            Outlook::Estimate(_) | Outlook::Unknown => None,
        };
        at_least.is_some_and(|total| !self.score.beaten_by(total))
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        node: NodeId,
        cost: P::Cost,
        outlook: Outlook<P::Cost>,
    ) -> Result<(), Halt> {
        let Frontier { nodes, queue, ledger, .. } = &mut *self.frontier;
        let estimate = match K::ESTIMATES {
            true => outlook.or_ask(|| self.problem.estimate(&nodes.get(node).state)),
            false => Cost::ZERO,
        };
        let Some(priority) = self.strategy.priority(cost, estimate) else {
            return Ok(self.score.drop_overflow(cost, estimate, Cost::ZERO)?);
        };
        // Where steps can gain, the cost so far says nothing about how far a path has come.
        let progress = if K::GAINS { Cost::ZERO } else { cost };
        Ok(queue.push(Entry { priority, progress, node }, ledger)?)
    }

    #[cold]
    fn drop_overflow(
        &mut self,
        so_far: P::Cost,
        step: Step<P::State, P::Action, P::Cost>,
    ) -> Result<(), Halt> {
        let known = self.frontier.store.cost_of(&step.state, &self.frontier.nodes);
        if known.is_some() && known <= so_far.below_overflow(step.cost) {
            return Ok(());
        }
        let rest = match K::GAINS {
            true => step.outlook.or_ask(|| self.problem.estimate(&step.state)),
            false => Cost::ZERO,
        };
        Ok(self.score.drop_overflow(so_far, step.cost, rest)?)
    }

    /// Makes the path that ends in `end` the best so far, if it is.
    #[inline]
    fn offer(&mut self, end: NodeId, cost: P::Cost) {
        if self.score.beaten_by(cost) {
            self.score.best = Some(cost);
            self.incumbent = Some(end);
            self.report(true);
        }
    }

    #[inline]
    fn report(&mut self, improved: bool) {
        if self.observer.is_watching() {
            let progress = self.score.progress(self.stats(), improved);
            self.observer.observe(progress);
        }
    }

    pub fn stats(&self) -> Stats {
        let Frontier { nodes, ledger, .. } = &*self.frontier;
        Stats { stored: nodes.len().into(), peak_bytes: ledger.peak(), ..self.meter.stats }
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
