//! All optimal paths, and the estimate checker.

use fastrand::Rng;
use search_core::{Budget, Fault, Halt, Limit, problem};
use search_core::{cheapest_paths, check_estimate, optimal_paths};

use crate::harness::Graph;
use crate::random::{bellman_ford, optimum, random_graph, to_goal};

/// Every way on from `towns` that repeats no town and first meets a goal at a cost of `left`.
fn all_ways(graph: &Graph<u32>, towns: &[usize], left: u32) -> Vec<Vec<usize>> {
    let here = towns[towns.len() - 1];
    if graph.goals.contains(&here) {
        return if left == 0 { vec![vec![]] } else { vec![] };
    }
    let mut ways = vec![];
    for (edge, &(from, to, cost)) in graph.edges.iter().enumerate() {
        if from == here && cost <= left && !towns.contains(&to) {
            let rests = all_ways(graph, &[towns, &[to]].concat(), left - cost);
            ways.extend(rests.into_iter().map(|rest| [vec![edge], rest].concat()));
        }
    }
    ways
}

#[test]
fn all_optimal_paths_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(11);
    for _ in 0..5000 {
        let mut graph = random_graph(rng, 8, false, |rng| rng.u32(..2));
        graph.starts.dedup();
        let least = optimum(&graph);
        let from = |&start: &usize| least.map_or(vec![], |it| all_ways(&graph, &[start], it));
        let mut expected: Vec<_> = graph.starts.iter().flat_map(from).collect();

        let paths = optimal_paths(graph.clone(), &Budget::default()).unwrap();
        let mut listed: Vec<_> =
            paths.iter().inspect(|path| graph.check_path(path)).map(|path| path.actions).collect();
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected, "{graph:?}");
        assert_eq!((paths.cost(), paths.count()), (least, Ok(expected.len() as u128)), "{graph:?}");
    }
}

#[test]
fn the_states_on_optimal_paths_agree_with_bellman_ford() {
    let rng = &mut Rng::with_seed(15);
    for round in 0..3000 {
        let mut graph = random_graph(rng, 12, false, |rng| rng.u32(round % 2..3));
        let paths = optimal_paths(graph.clone(), &Budget::default()).unwrap();
        let mut listed: Vec<_> = paths.states().map(|town| town.0).collect();
        listed.sort();

        graph.edges.retain(|edge| !graph.goals.contains(&edge.0));
        let out = bellman_ford(graph.len, graph.edges.iter().copied(), &graph.starts);
        let (home, least) = (to_goal(&graph), optimum(&graph));
        let is_on =
            |&town: &usize| out[town].zip(home[town]).is_some_and(|(a, b)| Some(a + b) == least);
        assert_eq!(listed, Vec::from_iter((0..graph.len).filter(is_on)), "{graph:?}");
    }
}

#[test]
fn cheapest_paths_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(16);
    let mut longest = 0;
    for _ in 0..2000 {
        let mut graph = random_graph(rng, 9, false, |rng| rng.u32(..4));
        graph.starts.dedup();
        let mut expected = vec![];
        for (cost, &start) in
            (0..=27).flat_map(|cost| graph.starts.iter().map(move |it| (cost, it)))
        {
            expected.extend(all_ways(&graph, &[start], cost).into_iter().map(|way| (cost, way)));
        }
        let paths = cheapest_paths(graph.clone(), &Budget::default()).map(Result::unwrap);
        let mut listed: Vec<_> =
            paths.inspect(|path| graph.check_path(path)).map(|it| (it.cost, it.actions)).collect();
        assert!(listed.is_sorted_by_key(|pair| pair.0), "{graph:?}");
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected, "{graph:?}");
        longest = longest.max(listed.len());
    }
    assert!(longest > 30);
}

#[test]
fn cheapest_paths_are_lazy_in_an_endless_problem() {
    let line = problem([0_i64], |&n| [(n + 1, 2), (n - 1, 2), (n + 2, 5_u32)], |&n| n == 3);
    let paths = cheapest_paths(line, &Budget::default().expansions(1000));
    assert_eq!(Vec::from_iter(paths.take(3).map(|path| path.unwrap().cost)), [6, 7, 7]);
}

#[test]
fn a_room_of_free_steps_beside_the_path_does_not_hold_up_the_listing() {
    // The only door of the room is cell 0, which the path goes through.
    let (start, goal) = (49, 50);
    let mut edges = vec![(start, 0, 1)];
    for at in 0..49 {
        let next = [(at % 7 < 6).then_some(at + 1), (at / 7 < 6).then_some(at + 7)];
        edges.extend(next.into_iter().flatten().flat_map(|to| [(at, to, 0), (to, at, 0)]));
    }
    edges.push((0, goal, 1));
    let graph = Graph { starts: vec![start], ..Graph::new(&edges, &[goal]) };
    let paths = optimal_paths(graph.clone(), &Budget::default()).unwrap();
    assert_eq!((paths.iter().count(), paths.count()), (1, Ok(1)));
    assert_eq!(cheapest_paths(graph, &Budget::default()).count(), 1);
}

#[test]
fn the_checker_is_not_fooled_by_a_backward_sum_that_overflows() {
    let edges = [(0, 1, 0_i8), (1, 2, -100), (2, 3, 100), (3, 4, 100), (0, 4, 110)];
    let graph = Graph::new(&edges, &[4]).estimating(&[0, 120, 0, 0, 0]);
    let witness = check_estimate(graph, &Budget::default()).unwrap().overestimate.unwrap();
    assert_eq!((witness.state.0, witness.estimate, witness.path.cost), (1, 120, 100));
}

#[test]
fn listing_and_counting_end_despite_cycles_that_cost_nothing() {
    let graph = Graph::new(&[(0, 1, 1), (1, 1, 0), (1, 2, 1), (0, 3, 0), (3, 0, 0)], &[2]);
    let paths = optimal_paths(graph, &Budget::default()).unwrap();
    assert_eq!((paths.count(), paths.iter().count()), (Ok(1), 1));
}

#[test]
fn a_count_that_does_not_fit_is_an_error() {
    let forks = |len: u32| problem([0], |&n| [(n + 1, 1), (n + 1, 1)], move |&n| n == len);
    let count = |len| optimal_paths(forks(len), &Budget::default()).unwrap().count();
    assert_eq!(count(127), Ok(1 << 127));
    assert_eq!(count(128), Err(Halt::Failed(Fault::Overflow)));
}

#[test]
fn surveys_of_an_endless_problem_stop_on_the_budget() {
    let endless = || problem([0_u64], |&n| [(n + 1, 1_u64)], |_| false);
    let budget = Budget::default().memory(1 << 20);
    assert_eq!(optimal_paths(endless(), &budget).err(), Some(Halt::Stopped(Limit::Memory)));
    assert_eq!(check_estimate(endless(), &budget).err(), Some(Halt::Stopped(Limit::Memory)));
}

#[test]
fn the_checker_agrees_with_bellman_ford() {
    let rng = &mut Rng::with_seed(12);
    let mut seen = [0; 3];
    for round in 0..4000 {
        let gains = round % 2;
        let mut graph = random_graph(rng, 9, gains == 1, |rng| rng.i32(-gains * 3..6));
        graph.estimates[rng.usize(..9)] += rng.i32(0..3);
        let exact = to_goal(&graph);
        let reached = bellman_ford(graph.len, graph.edges.iter().copied(), &graph.starts);
        let estimates = &graph.estimates;
        let admissible = (0..graph.len)
            .all(|town| reached[town].and(exact[town]).is_none_or(|it| estimates[town] <= it));
        let consistent = (graph.edges.iter())
            .all(|&(a, b, cost)| reached[a].is_none() || estimates[a] <= cost + estimates[b]);

        let report = check_estimate(graph.clone(), &Budget::default()).unwrap();
        assert_eq!(report.states, reached.iter().flatten().count());
        assert_eq!(report.is_admissible(), admissible);
        assert_eq!(report.is_consistent(), admissible && consistent);
        seen[usize::from(admissible) + usize::from(report.is_consistent())] += 1;
        if let Some(witness) = report.overestimate {
            graph.check_path(&witness.path);
            assert_eq!(witness.path.states[0], witness.state);
            assert_eq!(Some(witness.path.cost), exact[witness.state.0]);
            assert!(witness.estimate > witness.path.cost);
        }
        if let Some(witness) = report.inconsistency {
            assert!(witness.estimates[0] > witness.cost + witness.estimates[1]);
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}
