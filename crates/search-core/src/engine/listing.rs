//! Asks a model for its starts, or the successors of a state, within the budget.

use super::{Meter, StepOf};
use crate::memory::{Ledger, owns_heap};
use crate::problem::Step;
use crate::{Limit, Problem, Store, Successors};

/// The starts, in a list that the ledger counts.
pub fn list_starts<P: Problem>(
    problem: &mut P,
    ledger: &mut Ledger,
) -> Result<Vec<P::State>, Limit> {
    let mut starts = Vec::new();
    problem.starts().into_iter().try_for_each(|state| ledger.push(&mut starts, state))?;
    Ok(starts)
}

/// Appends each successor of `state` to `list`.
#[inline(always)]
pub fn list_successors<P: Problem>(
    problem: &mut P,
    store: &impl Store<P::State>,
    state: &P::State,
    list: &mut Vec<StepOf<P>>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    meter.ledger.reserve(list, 1)?;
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
    /// The list always has room for one more, so that the step can be written straight into it.
    #[inline(always)]
    fn take(&mut self, step: Step<S, A, C>) {
        self.list.extend(std::iter::once(step));
        if self.list.len() >= self.next_check {
            self.check();
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.stopped.is_some()
    }
}

impl<S, A, C, St: Store<S>> Listing<'_, Step<S, A, C>, St> {
    /// Checks the budget and makes room. If that fails, the last step is thrown away.
    #[cold]
    fn check(&mut self) {
        let Self { list, first, next_check, store, meter, stopped } = self;
        let sample = list.last().filter(|_| owns_heap::<S, A>()).map(|step| (*store, &step.state));
        *stopped = stopped.or_else(|| meter.check_steps::<S, A>(list.len() - *first, sample).err());
        *stopped = stopped.or_else(|| meter.ledger.reserve(list, 1).err());
        match stopped {
            Some(_) => drop(list.pop()),
            None => {
                *next_check = list.capacity().min(list.len() + meter.steps_between_checks::<S, A>())
            }
        }
    }
}
