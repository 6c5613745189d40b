//! Problems written as closures, and the two one-call searches.

use std::hash::Hash;

use crate::{Cost, Outcome, Problem, Searcher, Successors};

/// The cheapest path from `start` to a goal, guided by an `estimate` that is never too high.
///
/// ```
/// let outcome = search_core::astar(
///     0_u32,
///     |&n| [(n + 1, 2), (n + 3, 5)],
///     |&n| 10_u32.saturating_sub(n),
///     |&n| n == 10,
/// );
/// assert_eq!(outcome.cost(), Some(17));
/// ```
pub fn astar<S, C, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    estimate: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Outcome<S, (), C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
{
    Searcher::new().astar(problem([start], successors, is_goal).with_estimate(estimate))
}

/// The cheapest path from `start` to a goal.
///
/// ```
/// let outcome = search_core::dijkstra(0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n == 4);
/// assert_eq!(outcome.cost(), Some(7));
/// ```
pub fn dijkstra<S, C, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Outcome<S, (), C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
{
    Searcher::new().dijkstra(problem([start], successors, is_goal))
}

/// Builds a [`Problem`] from closures, for any engine of a [`Searcher`].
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
) -> Closures<S, N, G, impl FnMut(&S) -> <I::Item as Edge<S>>::Cost, impl Fn(&S) -> usize>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item: Edge<S>>,
    G: FnMut(&S) -> bool,
{
    Closures {
        starts: starts.into_iter().collect(),
        successors,
        is_goal,
        estimate: |_: &S| Cost::ZERO,
        state_bytes: |_: &S| 0,
    }
}

/// A problem made by [`problem`].
pub struct Closures<S, N, G, H, B> {
    starts: Vec<S>,
    successors: N,
    is_goal: G,
    estimate: H,
    state_bytes: B,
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

    fn starts(&mut self) -> impl IntoIterator<Item = S> {
        self.starts.iter().cloned()
    }

    #[inline(always)]
    fn successors(&mut self, state: &S, next: &mut impl Successors<S, E::Action, E::Cost>) {
        for edge in (self.successors)(state) {
            let (action, state, cost) = edge.into_parts();
            next.step(action, state, cost);
        }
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
pub trait Edge<S> {
    /// The name of the decision; `()` if it has none.
    type Action: Clone;
    /// What the decision costs.
    type Cost: Cost;

    /// The action, the state that it leads to, and its cost.
    fn into_parts(self) -> (Self::Action, S, Self::Cost);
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
