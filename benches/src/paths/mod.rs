//! Everyday searches, each given as the same closures to `search-core` and to `pathfinding`.

mod grid;
mod longest;
mod permutations;
mod puzzles;
mod unweighted;

use std::hash::Hash;

use pathfinding::prelude as peer;
use search_core::{Cost, Searcher, problem};

use crate::Race;

/// Races between the calls that users of each library would make, with no hints.
pub fn closure_races() -> Vec<Race> {
    [grid::races(), permutations::races(), puzzles::races(), unweighted::races()]
        .into_iter()
        .flatten()
        .collect()
}

/// Races on large grids in which `search-core` is told a dense index.
pub fn dense_races() -> Vec<Race> {
    grid::dense_races()
}

/// `depth_first` against plain recursion.
pub fn recursion_races() -> Vec<Race> {
    longest::races()
}

/// `solve` against our own `astar`, on the models that have an estimate.
pub fn solve_races() -> Vec<Race> {
    [grid::solve_races(), permutations::solve_races(), puzzles::solve_races()]
        .into_iter()
        .flatten()
        .collect()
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

    fn problem(
        &self,
    ) -> impl search_core::Problem<State = Self::State, Action = (), Cost = Self::Cost> {
        problem([self.start()], |s| self.successors(s), |s| self.is_goal(s))
            .with_estimate(|s| self.estimate(s))
    }
}

fn digest(cost: Option<impl Into<u64>>) -> u64 {
    cost.expect("every benchmark has a solution").into()
}

fn our_astar<M: Model>(m: &M) -> u64 {
    digest(
        search_core::astar(m.start(), |s| m.successors(s), |s| m.estimate(s), |s| m.is_goal(s))
            .cost(),
    )
}

fn their_astar<M: Model>(m: &M) -> u64 {
    digest(
        peer::astar(&m.start(), |s| m.successors(s), |s| m.estimate(s), |s| m.is_goal(s))
            .map(|it| it.1),
    )
}

fn astar_race<M: Model>(name: &str, model: M) -> Race {
    Race::new(format!("{name} astar"), model, our_astar, their_astar)
}

fn dijkstra_race<M: Model>(name: &str, model: M) -> Race {
    Race::new(
        format!("{name} dijkstra"),
        model,
        |m| digest(search_core::dijkstra(m.start(), |s| m.successors(s), |s| m.is_goal(s)).cost()),
        |m| {
            digest(peer::dijkstra(&m.start(), |s| m.successors(s), |s| m.is_goal(s)).map(|it| it.1))
        },
    )
}

fn ida_race<M: Model>(name: &str, models: Vec<M>) -> Race {
    Race::new(
        format!("{name} ida_star"),
        models,
        |all| all.iter().map(|m| digest(Searcher::new().ida_star(m.problem()).cost())).sum(),
        |all| {
            let search = |m: &M| {
                peer::idastar(&m.start(), |s| m.successors(s), |s| m.estimate(s), |s| m.is_goal(s))
            };
            all.iter().map(|m| digest(search(m).map(|it| it.1))).sum()
        },
    )
}

/// The first `PATHS` paths, against Yen's algorithm.
fn paths_race<M: Model, const PATHS: usize>(name: &str, model: M) -> Race {
    Race::new(
        format!("{name} {PATHS} cheapest_paths"),
        model,
        |m| {
            let route = problem([m.start()], |s| m.successors(s), |s| m.is_goal(s));
            let paths = search_core::cheapest_paths(route, &search_core::Budget::default());
            paths.take(PATHS).map(|path| digest(path.ok().map(|it| it.cost))).sum()
        },
        |m| {
            peer::yen(&m.start(), |s| m.successors(s), |s| m.is_goal(s), PATHS)
                .into_iter()
                .map(|it| it.1.into())
                .sum()
        },
    )
}

fn solve_race<M: Model>(name: &str, model: M) -> Race {
    Race::new(
        format!("{name} solve"),
        model,
        |m| digest(Searcher::new().solve(m.problem()).cost()),
        our_astar,
    )
}
