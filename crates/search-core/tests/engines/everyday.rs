//! Floods, breadth-first search and search from both ends, against Bellman-Ford.

use fastrand::Rng;
use search_core::{Fault, Searcher, Store, Verdict, bfs, bidirectional};

use crate::harness::{Graph, Town};
use crate::random::{bellman_ford, optimum, random_graph};

fn check_flood(
    searcher: Searcher<Town, usize, u32, impl Store<Town>>,
    graph: &Graph<u32>,
    radius: u32,
) {
    let mut expected = bellman_ford(graph.len, graph.edges.iter().copied(), &graph.starts);
    expected.iter_mut().for_each(|cost| *cost = cost.filter(|&it| it <= radius));
    let towns = Vec::from_iter((0..graph.len).filter_map(|at| Some((at, expected[at]?))));

    let mut searcher = searcher.cost_limit(radius);
    let reached = searcher.explore(graph.clone()).unwrap();
    let listed = Vec::from_iter(searcher.distances(graph.clone()).map(Result::unwrap));
    assert!(listed.is_sorted_by_key(|pair| pair.1));
    for found in [listed, reached.iter().map(|(&town, cost)| (town, cost)).collect()] {
        let mut found = Vec::from_iter(found.into_iter().map(|(town, cost)| (town.0, cost)));
        found.sort();
        assert_eq!((&found, reached.len()), (&towns, towns.len()));
    }
    for (at, &cost) in expected.iter().enumerate() {
        let path = reached.path_to(&Town(at));
        assert_eq!([reached.cost_to(&Town(at)), path.as_ref().map(|it| it.cost)], [cost; 2]);
        if let Some(path) = path {
            Graph { goals: vec![at], ..graph.clone() }.check_path(&path);
            assert!(graph.starts.contains(&path.states[0].0));
        }
    }
}

#[test]
fn a_flood_reaches_all_that_is_within_its_radius() {
    let rng = &mut Rng::with_seed(10);
    for len in (2..300).step_by(3).chain([2000]) {
        let graph = random_graph(rng, len, false, |rng| rng.u32(..9));
        for radius in [rng.u32(..20), u32::MAX] {
            check_flood(Searcher::new(), &graph, radius);
            check_flood(Searcher::pareto(), &graph, radius);
            check_flood(Searcher::dense(graph.len, |town: &Town| town.0), &graph, radius);
        }
    }
}

/// A graph with one start and one goal.
fn random_trip(rng: &mut Rng, round: usize, cost: impl Fn(&mut Rng) -> u32) -> Graph<u32> {
    let len = if round.is_multiple_of(40) { 3000 } else { rng.usize(2..60) };
    let mut graph = random_graph(rng, len, false, cost);
    graph.starts.truncate(1);
    graph.goals.truncate(1);
    graph
}

/// For each town, the steps out of it and the steps into it.
fn neighbours(graph: &Graph<u32>) -> [Vec<Vec<(usize, u32)>>; 2] {
    let (mut out, mut into) = (vec![vec![]; graph.len], vec![vec![]; graph.len]);
    for &(from, to, cost) in &graph.edges {
        out[from].push((to, cost));
        into[to].push((from, cost));
    }
    [out, into]
}

/// The least that the steps between `towns` can cost.
fn length(out: &[Vec<(usize, u32)>], towns: &[usize]) -> u32 {
    let step =
        |pair: &[usize]| out[pair[0]].iter().filter(|it| it.0 == pair[1]).map(|it| it.1).min();
    towns.windows(2).map(|pair| step(pair).unwrap()).sum()
}

#[test]
fn breadth_first_search_finds_the_fewest_steps() {
    let rng = &mut Rng::with_seed(18);
    for round in 0..2000 {
        let graph = random_trip(rng, round, |_| 1);
        let ([out, _], start, goal) = (neighbours(&graph), graph.starts[0], graph.goals[0]);
        let outcome = bfs(start, |&at| out[at].iter().map(|it| it.0), |&at| at == goal);
        assert_eq!(outcome.cost(), optimum(&graph).map(|it| it as usize));
        assert_eq!(outcome.verdict == Verdict::Unsolvable, outcome.cost().is_none());
        if let Some(path) = outcome.into_path() {
            assert_eq!((path.states[0], path.states[path.cost]), (start, goal));
            assert_eq!(length(&out, &path.states) as usize, path.cost);
        }
    }
}

#[test]
fn both_ends_meet_on_a_cheapest_path() {
    let rng = &mut Rng::with_seed(19);
    for round in 0..6000 {
        let costs = [1..2, 0..3, 0..1000][round % 3].clone();
        let graph = random_trip(rng, round, |rng| rng.u32(costs.clone()));
        let ([out, into], start, goal) = (neighbours(&graph), graph.starts[0], graph.goals[0]);
        let outcome = bidirectional(start, goal, |&at| out[at].clone(), |&at| into[at].clone());
        assert_eq!(outcome.cost(), optimum(&graph), "{graph:?}");
        assert_eq!(outcome.verdict == Verdict::Unsolvable, outcome.cost().is_none());
        if let Some(path) = outcome.into_path() {
            assert_eq!((path.states[0], path.states[path.actions.len()]), (start, goal));
            assert_eq!(length(&out, &path.states), path.cost);
        }
    }
}

#[test]
fn both_ends_report_an_overflow_and_a_negative_step() {
    let line = |cost: i8| bidirectional(0, 2, |&n| [(n + 1, cost)], |&n| [(n - 1, cost)]).verdict;
    assert_eq!(line(100), Verdict::Failed(Fault::Overflow));
    assert_eq!(line(-1), Verdict::Failed(Fault::NegativeStep));
}
