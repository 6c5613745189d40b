//! How a problem describes itself to a search.

use crate::Cost;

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
    /// An estimate that is too high spoils the answer silently, so test yours with
    /// [`check_estimate`](crate::check_estimate). The default, zero, is safe unless steps can be
    /// negative.
    fn estimate(&mut self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The heap memory that `state` owns, for the memory budget to count.
    fn state_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The memory in the model's own tables, for the memory budget to count.
    fn table_bytes(&self) -> usize {
        0
    }
}

impl<P: Problem> Problem for &mut P {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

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
}

/// Takes the decisions that can be taken in one state.
///
/// Between equally promising decisions, a search tends to try the first one first.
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

    #[doc(hidden)]
    fn take(&mut self, step: Step<S, A, C>);
}

impl<S, A, C> Successors<S, A, C> for Vec<Step<S, A, C>> {
    #[inline(always)]
    fn take(&mut self, step: Step<S, A, C>) {
        self.push(step);
    }
}

/// One decision, on its way from the model to the engine.
pub struct Step<S, A, C> {
    pub action: A,
    pub state: S,
    pub cost: C,
    pub outlook: Outlook<C>,
}

/// What the model says about the rest of the way.
#[derive(Clone, Copy)]
pub enum Outlook<C> {
    Unknown,
    Estimate(C),
    Finished,
}

impl<C: Cost> Outlook<C> {
    /// The estimate, from `ask` if it did not come with the step.
    #[inline(always)]
    pub fn or_ask(self, ask: impl FnOnce() -> C) -> C {
        match self {
            Self::Unknown => ask(),
            Self::Estimate(estimate) => estimate,
            Self::Finished => C::ZERO,
        }
    }
}
