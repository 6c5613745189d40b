//! Expands one share of a layer, and gathers one share of the next.

use std::cmp::Reverse;

use super::super::meter::STEPS_BETWEEN_CHECKS;
use super::super::score::Score;
use super::super::{Meter, list_successors};
use super::history::{History, Link};
use super::layer::{Candidate, Layer, Rank};
use crate::memory::Ledger;
use crate::problem::Step;
use crate::store::{Arrival, Lookup, NO_NODE, NodeId};
use crate::{Cost, Fault, Halt, Problem, Store};

/// The most parents that a worker expands before the workers exchange their mail.
pub const ROUND: usize = 2048;

/// What all workers read during a round.
pub struct Shared<'a, S, A, C, St> {
    pub store: &'a St,
    pub history: &'a History<S, A, C>,
    /// The steps to the layer that is being gathered.
    pub depth: u32,
}

/// A state that waits to be expanded.
#[derive(Debug)]
pub struct Parent<S, C> {
    pub state: S,
    cost: C,
    pub promise: Option<C>,
    /// Its place in the history.
    pub node: NodeId,
}

/// The end of a better path: a node of the history, and perhaps the so-manyth step from there, which
/// is a finish.
#[derive(Debug)]
pub struct Ending<S, A, C> {
    pub node: NodeId,
    pub finish: Option<(u32, A, S)>,
    pub cost: C,
}

/// Each worker owns the states whose hashes fall in its range, so that equal states meet. It mails
/// any other successor to its owner.
///
/// The alignment keeps two workers out of one cache line.
#[derive(Debug)]
#[repr(align(128))]
pub struct Worker<S, A, C> {
    /// The next to be expanded is last.
    pub parents: Vec<Parent<S, C>>,
    pub layer: Layer<S, A, C>,
    /// A copy of the search's score, which is merged after each round.
    pub score: Score<C>,
    pub ending: Option<Ending<S, A, C>>,
    /// Whether a successor has turned out to be in the history.
    pub has_met_history: bool,
    /// This worker's place among all.
    place: usize,
    successors: Vec<Step<S, A, C>>,
    /// One for each worker: what it sent here in the last round, and then what is sent to it.
    mail: Vec<Vec<Candidate<S, A, C>>>,
}

impl<S: Clone, A: Clone, C: Cost> Worker<S, A, C> {
    pub fn new(place: usize) -> Self {
        Self {
            parents: Vec::new(),
            layer: Layer::default(),
            score: Score::new(None),
            ending: None,
            has_met_history: false,
            place,
            successors: Vec::new(),
            mail: Vec::new(),
        }
    }

    /// Forgets the last pass, which ended between two layers, and joins one of `count` workers.
    pub fn restart(
        &mut self,
        store: &impl Store<S>,
        count: usize,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) {
        self.layer.pool.release(bytes, ledger);
        self.layer.pool.clear(store);
        self.has_met_history = false;
        self.mail.resize_with(count, Vec::new);
    }

    /// A rough measure of what it has left to do in this layer. It is zero only if that is nothing.
    pub fn workload(&self) -> usize {
        self.parents.len() + self.mail.iter().map(Vec::len).sum::<usize>().div_ceil(4)
    }

    /// Hands each worker what the others have addressed to it.
    pub fn deliver_mail(workers: &mut [Self]) {
        for one in 1..workers.len() {
            let (earlier, later) = workers.split_at_mut(one);
            for (other, worker) in earlier.iter_mut().enumerate() {
                std::mem::swap(&mut worker.mail[one], &mut later[0].mail[other]);
            }
        }
    }

    /// Empties the layer, which is so many steps deep. Its best states become the parents, and join
    /// the history.
    pub fn choose_parents(
        &mut self,
        store: &impl Store<S>,
        history: &mut History<S, A, C>,
        depth: u32,
        bytes: impl Fn(&S) -> usize,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        let count = self.layer.select(&self.score, ledger)?;
        ledger.reserve(&mut self.parents, count)?;
        let Layer { pool, notes, actions, dropped, .. } = &mut self.layer;
        pool.release(&bytes, ledger);
        pool.unlist(store);
        pool.nodes.drain_open(|id, Arrival { state, cost, via }| {
            let (parent, (Rank { promise, .. }, ordinal)) =
                (via.map(|(parent, ())| parent), notes[id]);
            let node = if history.remembers {
                let arrival =
                    Arrival { state: state.clone(), cost, via: parent.zip(actions[id].take()) };
                let Some(node) =
                    history.remember(store, (arrival, promise, depth), &bytes, ledger)?
                else {
                    return Ok(());
                };
                node
            } else {
                history.link(Link { parent: parent.unwrap_or(NO_NODE), ordinal }, ledger)?
            };
            ledger.keep::<S, ()>(1, bytes(&state))?;
            self.parents.push(Parent { state, cost, promise, node });
            Ok::<(), Halt>(())
        })?;
        // The sooner the best successors come, the fewer of the others are stored. With room for all,
        // it matters more that neighbours have successors in common.
        if dropped.is_some() {
            self.parents.sort_unstable_by_key(|parent| Reverse(parent.promise));
        }
        Ok(())
    }

    /// Takes in the mail, and expands a round of parents. Returns early with a better path, or to
    /// say that a report is due.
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
        for sender in 0..self.mail.len() {
            let mut mail = std::mem::take(&mut self.mail[sender]);
            meter.ledger.release::<S, A>(
                mail.len(),
                mail.iter().map(|it| problem.state_bytes(&it.state)).sum(),
            );
            for (count, candidate) in (1..).zip(mail.drain(..)) {
                self.admit(problem, shared, candidate, &mut meter.ledger)?;
                if count % STEPS_BETWEEN_CHECKS == 0 {
                    meter.check()?;
                }
            }
            self.mail[sender] = mail;
        }
        let (mut buffer, mut is_due) = (std::mem::take(&mut self.successors), Ok(false));
        for _ in 0..ROUND {
            let Some(parent) = self.parents.pop() else { break };
            is_due = self.expand(problem, shared, &parent, &mut buffer, meter);
            meter.ledger.release::<S, ()>(1, problem.state_bytes(&parent.state));
            if is_due != Ok(false) || self.ending.is_some() {
                break;
            }
        }
        self.successors = buffer;
        is_due
    }

    #[inline(always)]
    fn expand<P, St>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, St>,
        parent: &Parent<S, C>,
        buffer: &mut Vec<Step<S, A, C>>,
        meter: &mut Meter,
    ) -> Result<bool, Halt>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        St: Store<S>,
    {
        let (&Shared { store, history, depth }, &Parent { cost: so_far, promise, node, .. }) =
            (shared, parent);
        if self.score.might_improve(promise)
            && problem.is_goal(&parent.state)
            && self.score.improve(so_far, depth)
        {
            self.ending = Some(Ending { node, finish: None, cost: so_far });
        }
        if !self.score.might_improve(promise) {
            return Ok(false);
        }
        let is_due = meter.expand()?;
        list_successors(problem, store, &parent.state, buffer, meter)?;
        meter.check_cancel()?;
        for (ordinal, step) in (0..).zip(buffer.drain(..)) {
            meter.generate::<S, A>(1, store, || &parent.state)?;
            let Some(cost) = so_far.checked_add(step.cost) else {
                self.drop_overflow(problem, shared, so_far, step)?;
                continue;
            };
            let Step { action, state, outlook, .. } = step;
            if outlook.is_finished() {
                if self.score.improve(cost, depth) {
                    self.ending =
                        Some(Ending { node, finish: Some((ordinal, action, state)), cost });
                }
                continue;
            }
            let location = store.locate(&state);
            if history.remembers
                && history.states.place_for(store, location, &state, cost, depth).is_none()
            {
                self.has_met_history = true;
                continue;
            }
            let owner = match St::LOOKUP {
                Lookup::Nothing => self.place,
                _ => (((location >> 32) * self.mail.len() as u64) >> 32) as usize,
            };
            let link = Link { parent: node, ordinal };
            let candidate =
                Candidate { state, action: Some(action), cost, outlook, link, location };
            if owner == self.place {
                self.admit(problem, shared, candidate, &mut meter.ledger)?;
            } else {
                meter.ledger.keep::<S, A>(1, problem.state_bytes(&candidate.state))?;
                meter.ledger.push(&mut self.mail[owner], candidate)?;
            }
        }
        Ok(is_due)
    }

    /// Adds a state to this worker's share of the layer, unless there is a reason not to.
    #[inline(always)]
    pub fn admit<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, impl Store<S>>,
        candidate: Candidate<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        let &Shared { store, history, depth } = shared;
        let Candidate { cost, outlook, location, ref state, .. } = candidate;
        let Some(place) = self.layer.pool.place_for(store, location, state, cost, depth) else {
            return Ok(());
        };
        let rank = match outlook.estimate(problem, state, true) {
            None => Rank { promise: None, tiebreak: cost },
            Some(estimate) => match cost.checked_add(estimate) {
                None => return Ok(self.score.drop_overflow(cost, estimate, Some(C::ZERO))?),
                Some(promise) if self.score.leaves_out(promise, depth) => return Ok(()),
                promise => Rank { promise, tiebreak: estimate },
            },
        };
        if self.score.might_improve(rank.promise) && self.layer.has_room_for(rank) {
            let bytes = |state: &S| problem.state_bytes(state);
            self.layer.put(store, (place, rank), candidate, history.remembers, bytes, ledger)?;
        }
        Ok(())
    }

    #[cold]
    fn drop_overflow<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, impl Store<S>>,
        so_far: C,
        step: Step<S, A, C>,
    ) -> Result<(), Fault> {
        if shared.history.states.covers_overflow(shared.store, so_far, &step) {
            return Ok(());
        }
        self.score.drop_overflow(
            so_far,
            step.cost,
            step.outlook.estimate(problem, &step.state, true),
        )
    }
}
