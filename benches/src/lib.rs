//! Search models that are given, as the same closures, to `search-core` and to `pathfinding`.

mod grid;
mod permutations;
mod puzzles;

use std::hash::Hash;

use search_core::Cost;

/// One search, ready to be run by either library. Each run returns a digest of the least cost.
pub struct Race {
    /// The model and its size.
    pub name: String,
    /// The search through `search-core`.
    pub ours: Box<dyn Fn() -> u64>,
    /// The search through `pathfinding`.
    pub theirs: Box<dyn Fn() -> u64>,
}

/// Races between the closure calls, with no hints.
pub fn closure_races() -> Vec<Race> {
    [grid::races(), permutations::races(), puzzles::races()].into_iter().flatten().collect()
}

/// Races on large grids in which `search-core` is told a dense index.
pub fn dense_races() -> Vec<Race> {
    grid::dense_races()
}

/// A problem as plain functions, which both libraries' closures forward to.
trait Model: Clone + 'static {
    type State: Clone + Eq + Hash;
    type Cost: Cost + num_traits::Zero + Into<u64>;

    fn start(&self) -> Self::State;
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::State, Self::Cost)> + use<Self>;
    fn estimate(&self, state: &Self::State) -> Self::Cost;
    fn is_goal(&self, state: &Self::State) -> bool;
}

fn digest(cost: Option<impl Into<u64>>) -> u64 {
    cost.expect("every benchmark has a solution").into()
}

fn astar_race<M: Model>(name: &str, model: M) -> Race {
    let m = model.clone();
    let theirs = move || {
        let (next, estimate) = (|s: &_| m.successors(s), |s: &_| m.estimate(s));
        digest(
            pathfinding::prelude::astar(&m.start(), next, estimate, |s| m.is_goal(s))
                .map(|it| it.1),
        )
    };
    let m = model;
    let ours = move || {
        digest(
            search_core::astar(m.start(), |s| m.successors(s), |s| m.estimate(s), |s| m.is_goal(s))
                .cost(),
        )
    };
    Race { name: format!("{name} astar"), ours: Box::new(ours), theirs: Box::new(theirs) }
}

fn dijkstra_race<M: Model>(name: &str, model: M) -> Race {
    let m = model.clone();
    let theirs = move || {
        digest(
            pathfinding::prelude::dijkstra(&m.start(), |s| m.successors(s), |s| m.is_goal(s))
                .map(|it| it.1),
        )
    };
    let m = model;
    let ours = move || {
        digest(search_core::dijkstra(m.start(), |s| m.successors(s), |s| m.is_goal(s)).cost())
    };
    Race { name: format!("{name} dijkstra"), ours: Box::new(ours), theirs: Box::new(theirs) }
}
