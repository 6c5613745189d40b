//! How a problem describes itself to a search.

use std::cell::Cell;

use crate::{Cost, Edge};

/// States, the decisions that lead from one to the next, and what they cost.
///
/// Implement this when a model keeps tables, or works out its estimates along with its moves. For
/// anything simpler, [`problem`](crate::problem()) builds one from closures.
///
/// ```
/// use search_core::{Problem, Searcher, Successors};
///
/// /// Reach a number from 2 by doubling and adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn starts(&mut self) -> impl IntoIterator<Item = u32> {
///         [2]
///     }
///
///     fn successors(&mut self, &n: &u32, next: &mut impl Successors<u32, &'static str, u32>) {
///         next.step("double", n * 2, 1);
///         next.step("add one", n + 1, 1);
///     }
///
///     fn is_goal(&mut self, &n: &u32) -> bool {
///         n == self.0
///     }
/// }
///
/// let outcome = Searcher::new().dijkstra(Reach(9));
/// assert_eq!(outcome.path().unwrap().actions, ["double", "double", "add one"]);
/// ```
pub trait Problem {
    /// Everything that matters for the decisions still to come.
    type State: Clone;
    /// The name of a decision, as it should appear in the path.
    type Action: Clone;
    /// What a decision costs.
    type Cost: Cost;

    /// Whether [`Self::edges`] gives an iterator.
    #[doc(hidden)]
    const HAS_EDGES: bool = false;

    /// The states in which a path may start, at no cost.
    fn starts(&mut self) -> impl IntoIterator<Item = Self::State>;

    /// Tells `next` every decision that can be taken in `state`.
    fn successors(
        &mut self,
        state: &Self::State,
        next: &mut impl Successors<Self::State, Self::Action, Self::Cost>,
    );

    /// Whether a path may end in `state`.
    fn is_goal(&mut self, state: &Self::State) -> bool;

    /// A cost that no path from `state` to a goal can beat.
    ///
    /// An estimate that is too high can spoil the answer without the search noticing, so test yours
    /// with [`check_estimate`](crate::check_estimate).
    ///
    /// With no estimate, a search assumes nothing. If it allows negative steps and the cost type
    /// has negative values, it must then visit every state before it has a proof. Where no step is
    /// negative, say so with an unsigned cost or an estimate of zero.
    fn estimate(&mut self, _state: &Self::State) -> Self::Cost {
        no_estimate()
    }

    /// The heap memory that `state` owns, for the memory budget to count exactly rather than
    /// measure.
    fn state_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The memory in the model's own tables, for the memory budget to count.
    fn table_bytes(&self) -> usize {
        0
    }

    /// The successors as an iterator that borrows nothing, which spares the search a list. Only a
    /// problem made of closures has one.
    #[doc(hidden)]
    #[inline(always)]
    fn edges(
        &mut self,
        _state: &Self::State,
    ) -> Option<
        impl IntoIterator<Item: Edge<Self::State, Action = Self::Action, Cost = Self::Cost>> + use<Self>,
    > {
        None::<[(Self::Action, Self::State, Self::Cost); 0]>
    }
}

thread_local! {
    /// Whether the last estimate came from [`no_estimate`]. Rust cannot ask whether a method was
    /// left to its default, and this also sees through a model that forwards to another.
    static WAS_MISSING: Cell<bool> = const { Cell::new(false) };
}

/// What a problem without an estimate answers: zero, with a note that it means nothing.
#[inline(always)]
pub(crate) fn no_estimate<C: Cost>() -> C {
    if C::CAN_BE_NEGATIVE {
        WAS_MISSING.set(true);
    }
    C::ZERO
}

impl<'a, P: Problem> Problem for &'a mut P {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    const HAS_EDGES: bool = P::HAS_EDGES;

    #[inline]
    fn starts(&mut self) -> impl IntoIterator<Item = P::State> {
        P::starts(self)
    }

    #[inline]
    fn successors(
        &mut self,
        state: &P::State,
        next: &mut impl Successors<P::State, P::Action, P::Cost>,
    ) {
        P::successors(self, state, next);
    }

    #[inline]
    fn is_goal(&mut self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    #[inline]
    fn estimate(&mut self, state: &P::State) -> P::Cost {
        P::estimate(self, state)
    }

    #[inline]
    fn state_bytes(&self, state: &P::State) -> usize {
        P::state_bytes(self, state)
    }

    #[inline]
    fn table_bytes(&self) -> usize {
        P::table_bytes(self)
    }

    #[inline(always)]
    fn edges(
        &mut self,
        state: &P::State,
    ) -> Option<
        impl IntoIterator<Item: Edge<P::State, Action = P::Action, Cost = P::Cost>> + use<'a, P>,
    > {
        P::edges(self, state)
    }
}

/// Takes the decisions that can be taken in one state.
///
/// Between equally promising decisions, a search tends to try the first one first. To test a model,
/// collect its decisions in a `Vec`:
///
/// ```
/// use search_core::{Problem, problem};
///
/// let mut model = problem([1], |&n: &u32| [("double", n * 2, 3)], |_| false);
/// let mut steps = Vec::new();
/// model.successors(&5, &mut steps);
/// assert_eq!(steps, [("double", 10, 3)]);
/// ```
pub trait Successors<S, A, C> {
    /// `action` leads to `state` at `cost`. The search calls [`Problem::estimate`] if it needs to.
    #[inline(always)]
    fn step(&mut self, action: A, state: S, cost: C) {
        self.take(Step { action, state, cost, outlook: Outlook::Unknown });
    }

    /// A [`step`](Self::step) whose estimate is already known. If it cannot beat the best path so
    /// far, it is dropped before it is stored.
    #[inline(always)]
    fn step_with_estimate(&mut self, action: A, state: S, cost: C, estimate: C) {
        self.take(Step { action, state, cost, outlook: Outlook::Estimate(estimate) });
    }

    /// A known way to finish, such as a greedy one: `action` leads to the goal `state` at `cost`.
    ///
    /// It becomes the best path so far at once, if it is, and the search ends when nothing left
    /// can beat it. The path is not continued from `state`.
    #[inline(always)]
    fn finish(&mut self, action: A, state: S, cost: C) {
        self.take(Step { action, state, cost, outlook: Outlook::Finished });
    }

    /// Whether the budget has run out, so that further steps are thrown away. A model with very
    /// many decisions in one state can stop listing them.
    #[inline(always)]
    fn is_full(&self) -> bool {
        false
    }

    #[doc(hidden)]
    fn take(&mut self, step: Step<S, A, C>);
}

impl<S, A, C> Successors<S, A, C> for Vec<(A, S, C)> {
    fn take(&mut self, step: Step<S, A, C>) {
        self.push((step.action, step.state, step.cost));
    }
}

/// One decision, on its way from the model to the engine.
#[derive(Debug)]
pub struct Step<S, A, C> {
    pub action: A,
    pub state: S,
    pub cost: C,
    pub outlook: Outlook<C>,
}

/// What the model says about the rest of the way.
#[derive(Clone, Copy, Debug)]
pub enum Outlook<C> {
    Unknown,
    Estimate(C),
    Finished,
}

impl<C: Cost> Outlook<C> {
    /// The least that the rest of the way from `state` can cost, in a search whose steps may be
    /// `gains` or not. `None` if there is no such bound.
    #[inline(always)]
    pub fn estimate<P: Problem<Cost = C>>(
        self,
        problem: &mut P,
        state: &P::State,
        gains: bool,
    ) -> Option<C> {
        if !(gains && C::CAN_BE_NEGATIVE) {
            return Some(self.or_ask(problem, state));
        }
        WAS_MISSING.set(false);
        let estimate = self.or_ask(problem, state);
        let is_missing = WAS_MISSING.get() && estimate == C::ZERO;
        let is_endless_gain = estimate.is_infinite() && estimate < C::ZERO;
        (!is_missing && !is_endless_gain).then_some(estimate)
    }

    #[inline(always)]
    fn or_ask<P: Problem<Cost = C>>(self, problem: &mut P, state: &P::State) -> C {
        match self {
            Self::Unknown => problem.estimate(state),
            Self::Estimate(estimate) => estimate,
            Self::Finished => C::ZERO,
        }
    }

    #[inline(always)]
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Finished)
    }
}
