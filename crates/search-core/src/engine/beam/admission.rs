//! Decides which successors enter a worker's part of the next layer.

use std::vec::Drain;

use super::super::Meter;
use super::history::Link;
use super::layer::{Rank, Slot};
use super::worker::{Ending, Shared, Worker};
use crate::memory::Ledger;
use crate::problem::{Outlook, Step};
use crate::store::{NO_NODE, NodeId, Place};
use crate::{Cost, Fault, Halt, Problem, Store};

/// The most states that are looked up together.
pub const LOOK_AHEAD: usize = 96;

/// Successors on their way into a layer.
#[derive(Debug)]
pub struct Batch<S, A, C> {
    pub steps: Vec<Step<S, A, C>>,
    /// One for each step.
    pub origins: Vec<Origin<C>>,
}

impl<S, A, C> Default for Batch<S, A, C> {
    fn default() -> Self {
        Self { steps: Vec::new(), origins: Vec::new() }
    }
}

/// Where a step comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<C> {
    /// The parent's cost.
    pub so_far: C,
    pub link: Link,
    /// The step's state, as [`Store::locate`] gives it.
    pub location: u64,
}

impl<S: Clone, A: Clone, C: Cost> Worker<S, A, C> {
    /// Empties `batch` into the layer.
    ///
    /// Many states are looked up before any is stored, so that the cache misses overlap.
    #[inline(never)]
    pub fn admit_all<P, St>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, St>,
        batch: &mut Batch<S, A, C>,
        meter: &mut Meter,
    ) -> Result<(), Halt>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        St: Store<S>,
    {
        let (mut steps, mut found) = (batch.steps.drain(..), [None; LOOK_AHEAD]);
        for origins in batch.origins.chunks(LOOK_AHEAD) {
            for ((origin, step), found) in origins.iter().zip(steps.as_slice()).zip(&mut found) {
                *found = self.layer.pool.place(shared.store, origin.location, &step.state).listed;
            }
            for (origin, &listed) in origins.iter().zip(&found) {
                self.admit_next(problem, shared, &mut steps, (origin, listed), &mut meter.ledger)?;
            }
            if steps.len() > LOOK_AHEAD {
                meter.check()?;
            }
        }
        batch.origins.clear();
        Ok(())
    }

    /// Takes the next of `steps`. It is read in place, and moved only if it enters the layer.
    #[inline(always)]
    fn admit_next<P, St>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, St>,
        steps: &mut Drain<Step<S, A, C>>,
        (origin, listed): (&Origin<C>, Option<NodeId>),
        ledger: &mut Ledger,
    ) -> Result<(), Halt>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        St: Store<S>,
    {
        let (&Shared { store, history, depth, .. }, &Origin { so_far, link, location }) =
            (shared, origin);
        let step @ &Step { ref state, outlook, .. } = &steps.as_slice()[0];
        match so_far.checked_add(step.cost) {
            None => self.drop_overflow(problem, shared, so_far, step)?,
            Some(cost) if outlook.is_finished() => {
                if self.score.improve(cost, depth) {
                    let finish = steps.next().map(|step| (link.ordinal, step.action, step.state));
                    self.ending = Some(Ending { node: link.parent, finish, cost });
                    return Ok(());
                }
            }
            Some(cost) if history.covers(store, location, state, (cost, depth)) => {
                self.has_revisited = true;
            }
            Some(cost) => {
                let place = self.layer.pool.renew(store, Place { location, listed }, state);
                if let Some(rank) = self.rank(problem, shared, (state, place), cost, outlook)?
                    && let Some(Step { state, action, .. }) = steps.next()
                {
                    let (slot, action) =
                        (Slot { place, rank, cost, link }, (Some(action), history.remembers));
                    return self.layer.put(
                        store,
                        slot,
                        state,
                        action,
                        |it| problem.state_bytes(it),
                        ledger,
                    );
                }
            }
        }
        steps.next();
        Ok(())
    }

    /// Adds a start to the layer. `ordinal` is its index among the starts.
    pub fn admit_start<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &mut P,
        shared @ &Shared { store, history, .. }: &Shared<S, A, C, impl Store<S>>,
        (ordinal, state): (u32, S),
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        let (place, cost) = (self.layer.pool.place(store, store.locate(&state), &state), C::ZERO);
        let Some(rank) = self.rank(problem, shared, (&state, place), cost, Outlook::Unknown)?
        else {
            return Ok(());
        };
        let slot = Slot { place, rank, cost, link: Link { parent: NO_NODE, ordinal } };
        self.layer.put(
            store,
            slot,
            state,
            (None, history.remembers),
            |it| problem.state_bytes(it),
            ledger,
        )
    }

    /// The rank of a state that is reached at `cost`, unless there is a reason to leave it out.
    #[inline(always)]
    fn rank<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &mut P,
        &Shared { store, depth, .. }: &Shared<S, A, C, impl Store<S>>,
        (state, place): (&S, Place),
        cost: C,
        outlook: Outlook<C>,
    ) -> Result<Option<Rank<C>>, Fault> {
        if !self.layer.pool.admits(store, place, state, (cost, depth)) {
            return Ok(None);
        }
        let hash = (place.location >> 32) as u16;
        let rank = match outlook.estimate(problem, state, true) {
            None => Rank { f_value: None, tiebreak: cost, hash },
            Some(estimate) => match cost.checked_add(estimate) {
                None => {
                    return self.score.drop_overflow(cost, estimate, Some(C::ZERO)).map(|()| None);
                }
                Some(f_value) if self.score.leaves_out(f_value, depth) => return Ok(None),
                f_value => Rank { f_value, tiebreak: estimate, hash },
            },
        };
        Ok((self.score.might_improve(rank.f_value) && self.layer.has_room_for(rank))
            .then_some(rank))
    }

    #[cold]
    fn drop_overflow<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &mut P,
        shared: &Shared<S, A, C, impl Store<S>>,
        so_far: C,
        step: &Step<S, A, C>,
    ) -> Result<(), Fault> {
        if shared.history.states.covers_overflow(shared.store, so_far, step) {
            return Ok(());
        }
        self.score.drop_overflow(
            so_far,
            step.cost,
            step.outlook.estimate(problem, &step.state, true),
        )
    }
}
