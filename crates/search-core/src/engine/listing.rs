//! Asks a model for the successors of a state, within the budget.

use super::{Meter, StepOf};
use crate::memory::owns_heap;
use crate::problem::Step;
use crate::{Limit, Problem, Store, Successors};

/// Appends each successor of `state` to `list`.
#[inline(always)]
pub fn list_successors<P: Problem>(
    problem: &mut P,
    store: &impl Store<P::State>,
    state: &P::State,
    list: &mut Vec<StepOf<P>>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let first = list.len();
    let next_check =
        list.capacity().min(first + meter.steps_between_checks::<P::State, P::Action>());
    let mut listing = Listing { list, first, next_check, store, meter, stopped: None };
    problem.successors(state, &mut listing);
    listing.stopped.map_or(Ok(()), Err)?;
    meter.ledger.set_tables(problem.table_bytes())
}

struct Listing<'a, T, St> {
    list: &'a mut Vec<T>,
    /// The length of the list before this state's successors.
    first: usize,
    /// The length at which it is full, or the budget is next checked.
    next_check: usize,
    store: &'a St,
    meter: &'a mut Meter,
    stopped: Option<Limit>,
}

impl<S, A, C, St: Store<S>> Successors<S, A, C> for Listing<'_, Step<S, A, C>, St> {
    #[inline(always)]
    fn take(&mut self, step: Step<S, A, C>) {
        if self.list.len() >= self.next_check {
            if self.stopped.is_some() {
                return;
            }
            let sample = owns_heap::<S, A>().then_some((self.store, &step.state));
            match make_room(self.list, self.first, self.meter, sample) {
                Ok(next_check) => self.next_check = next_check,
                Err(limit) => return self.stopped = Some(limit),
            }
        }
        self.list.push(step);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.stopped.is_some()
    }
}

/// Checks the budget, with a `sample` state if there is heap memory to measure, and returns the
/// length of `list` at which to check again.
#[cold]
fn make_room<S, A, C>(
    list: &mut Vec<Step<S, A, C>>,
    first: usize,
    meter: &mut Meter,
    sample: Option<(&impl Store<S>, &S)>,
) -> Result<usize, Limit> {
    meter.check_steps::<S, A>(list.len() - first, sample)?;
    meter.ledger.reserve(list, 1)?;
    Ok(list.capacity().min(list.len() + meter.steps_between_checks::<S, A>()))
}
