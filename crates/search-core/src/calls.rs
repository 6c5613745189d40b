//! Searches that take one call, with closures and the default budget.

use std::hash::Hash;

use crate::engine::{BestFirst, BreadthFirst, Frontier, Run, Uncounted, meet};
use crate::{Budget, Cost, Edge, Hashed, Outcome, Path, Searcher, Verdict, problem};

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
    I: IntoIterator<Item: Edge<S, Action = (), Cost = C>>,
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
    I: IntoIterator<Item: Edge<S, Action = (), Cost = C>>,
{
    Searcher::new().dijkstra(problem([start], successors, is_goal))
}

/// The path with the fewest steps from `start` to a goal, by breadth-first search.
///
/// ```
/// let outcome = search_core::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(outcome.cost(), Some(4));
/// assert_eq!(outcome.into_path().unwrap().states, [1, 2, 4, 5, 10]);
/// ```
pub fn bfs<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Outcome<S, (), usize>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    let steps = |state: &S| successors(state).into_iter().map(|next| (next, Uncounted));
    let (problem, frontier) = (&mut problem([start], steps, is_goal), &mut Frontier::default());
    let run = &mut Run::new(Budget::default(), None);
    let Outcome { verdict, stats } =
        BestFirst { problem, store: &Hashed, frontier, run, strategy: BreadthFirst }.solve();

    let counted = |Path { states, actions, .. }: Path<S, (), Uncounted>| Path {
        cost: actions.len(),
        states,
        actions,
    };
    let verdict = match verdict {
        Verdict::Optimal(path) | Verdict::Within { path, .. } => Verdict::Optimal(counted(path)),
        Verdict::Contradicted(path) => Verdict::Contradicted(counted(path)),
        Verdict::Unsolvable => Verdict::Unsolvable,
        Verdict::Failed(fault) => Verdict::Failed(fault),
        Verdict::Stopped { limit, best, .. } => {
            // Every state as near as the one that was being expanded has been tested.
            let bound = frontier
                .cursor
                .checked_sub(1)
                .map(|last| frontier.pool.nodes.lineage(last).count());
            Verdict::Stopped { limit, best: best.map(counted), bound }
        }
    };
    Outcome { verdict, stats }
}

/// The cheapest path from `start` to `goal`, searched from both ends. Where the states multiply
/// with each step, that visits about the square root of what [`dijkstra`] does.
///
/// `predecessors` yields each state from which one step leads here, with the cost of that step.
///
/// ```
/// let forwards = |&n: &u32| [(n + 1, 1), (n * 3, 2)];
/// let backwards = |&n: &u32| {
///     let before = [(n.checked_sub(1), 1), ((n % 3 == 0).then_some(n / 3), 2)];
///     before.into_iter().filter_map(|(state, cost)| Some((state?, cost)))
/// };
/// let outcome = search_core::bidirectional(1, 28, forwards, backwards);
/// assert_eq!(outcome.into_path().unwrap().states, [1, 3, 9, 27, 28]);
/// ```
pub fn bidirectional<S, C, I, J>(
    start: S,
    goal: S,
    successors: impl FnMut(&S) -> I,
    predecessors: impl FnMut(&S) -> J,
) -> Outcome<S, (), C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item: Edge<S, Action = (), Cost = C>>,
    J: IntoIterator<Item: Edge<S, Action = (), Cost = C>>,
{
    meet(problem([start], successors, |_| false), problem([goal], predecessors, |_| false))
}
