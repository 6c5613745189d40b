//! Problems written as closures.

use std::fmt;

use crate::problem::{Outlook, Step, no_estimate};
use crate::{Cost, Problem, Successors};

/// Builds a [`Problem`] from closures, for any engine of a [`Searcher`](crate::Searcher).
///
/// `successors` yields `(state, cost)`, or `(action, state, cost)` to name the decisions.
///
/// ```
/// use search_core::{Searcher, problem};
///
/// let moves = |&n: &i32| [("up", n + 1, 1), ("down", n - 1, 1)];
/// let outcome = Searcher::new().dijkstra(problem([0, 10], moves, |&n| n == 8));
/// assert_eq!(outcome.path().unwrap().actions, ["down", "down"]);
/// ```
#[expect(clippy::type_complexity, reason = "closures have no shorter names")]
pub fn problem<S, N, I, G>(
    starts: impl IntoIterator<Item = S>,
    successors: N,
    is_goal: G,
) -> Closures<S, N, G, impl Fn(&S) -> <I::Item as Edge<S>>::Cost + Copy, impl Fn(&S) -> usize + Copy>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item: Edge<S>>,
    G: FnMut(&S) -> bool,
{
    Closures {
        starts: starts.into_iter().collect(),
        successors,
        is_goal,
        estimate: |_: &S| no_estimate(),
        state_bytes: |_: &S| 0,
    }
}

/// A problem made by [`problem`].
#[derive(Clone)]
#[must_use]
pub struct Closures<S, N, G, H, B> {
    starts: Vec<S>,
    successors: N,
    is_goal: G,
    estimate: H,
    state_bytes: B,
}

impl<S: fmt::Debug, N, G, H, B> fmt::Debug for Closures<S, N, G, H, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Closures").field("starts", &self.starts).finish_non_exhaustive()
    }
}

impl<S, N, G, H, B> Closures<S, N, G, H, B> {
    /// Adds an [estimate](Problem::estimate).
    pub fn with_estimate<C, E: FnMut(&S) -> C>(self, estimate: E) -> Closures<S, N, G, E, B> {
        let Self { starts, successors, is_goal, state_bytes, .. } = self;
        Closures { starts, successors, is_goal, estimate, state_bytes }
    }

    /// Tells the memory budget how much [heap memory a state owns](Problem::state_bytes).
    pub fn with_state_bytes<F: Fn(&S) -> usize>(self, state_bytes: F) -> Closures<S, N, G, H, F> {
        let Self { starts, successors, is_goal, estimate, .. } = self;
        Closures { starts, successors, is_goal, estimate, state_bytes }
    }
}

impl<S, N, I, E, G, H, B> Problem for Closures<S, N, G, H, B>
where
    S: Clone,
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = E>,
    E: Edge<S>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> E::Cost,
    B: Fn(&S) -> usize,
{
    type State = S;
    type Action = E::Action;
    type Cost = E::Cost;

    const HAS_EDGES: bool = true;

    fn starts(&mut self) -> impl IntoIterator<Item = S> {
        self.starts.iter().cloned()
    }

    #[inline(always)]
    fn successors(&mut self, state: &S, next: &mut impl Successors<S, E::Action, E::Cost>) {
        for edge in (self.successors)(state) {
            next.take(edge.into_step());
            if next.is_full() {
                break;
            }
        }
    }

    #[inline(always)]
    fn edges(
        &mut self,
        state: &S,
    ) -> Option<
        impl IntoIterator<Item: Edge<S, Action = E::Action, Cost = E::Cost>> + use<S, N, I, E, G, H, B>,
    > {
        Some((self.successors)(state))
    }

    #[inline]
    fn is_goal(&mut self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn estimate(&mut self, state: &S) -> E::Cost {
        (self.estimate)(state)
    }

    #[inline]
    fn state_bytes(&self, state: &S) -> usize {
        (self.state_bytes)(state)
    }
}

/// What a successors closure yields: `(state, cost)` or `(action, state, cost)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a step with a cost",
    label = "successors must yield `(state, cost)` or `(action, state, cost)`",
    note = "if every step costs the same, call `search_core::bfs`, or pair each state with a cost of 1"
)]
pub trait Edge<S> {
    /// The name of the decision; `()` if it has none.
    type Action: Clone;
    /// What the decision costs.
    type Cost: Cost;

    /// The action, the state that it leads to, and its cost.
    fn into_parts(self) -> (Self::Action, S, Self::Cost);

    #[doc(hidden)]
    #[inline(always)]
    fn into_step(self) -> Step<S, Self::Action, Self::Cost>
    where
        Self: Sized,
    {
        let (action, state, cost) = self.into_parts();
        Step { action, state, cost, outlook: Outlook::Unknown }
    }
}

impl<S, C: Cost> Edge<S> for (S, C) {
    type Action = ();
    type Cost = C;

    #[inline]
    fn into_parts(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

impl<A: Clone, S, C: Cost> Edge<S> for (A, S, C) {
    type Action = A;
    type Cost = C;

    #[inline]
    fn into_parts(self) -> (A, S, C) {
        self
    }
}
