//! `solve` on small problems, with no best-first search to answer them before the beams do.

use fastrand::Rng;
use search_core::{Budget, Fault, Limit, Searcher, Verdict, problem};

use crate::cases::Expected::{Costs, Fails};
use crate::cases::check;
use crate::harness::{Graph, Setup};
use crate::random::{agree, random_graph};

#[test]
fn random_graphs_agree_with_bellman_ford() {
    let rng = &mut Rng::with_seed(27);
    for _ in 0..300 {
        let len = rng.usize(2..40);
        agree(&mut random_graph(rng, len, false, |rng| rng.i32(0..9)), Setup::beams(), rng);
        let mut gains = random_graph(rng, len, true, |rng| rng.i32(-8..6));
        agree(&mut gains, Setup::beams(), rng);
        agree(&mut gains.estimating(&[]), Setup::beams(), rng);
    }
}

#[test]
fn an_overflow_is_a_fault_only_if_it_might_hide_the_best_path() {
    let edges = [(0, 1, i32::MAX), (1, 2, 1), (0, 3, i32::MAX)];
    check(Setup::beams(), Graph::new(&edges, &[2]), Fails(Fault::Overflow));
    check(Setup::beams(), Graph::new(&edges, &[2, 3]), Costs(i32::MAX));
}

#[test]
fn a_path_may_be_deeper_than_the_first_beam_goes() {
    let mut edges = Vec::from_iter((0..10_000).map(|at| (at, at + 1, 1)));
    check(Setup::beams(), Graph::new(&edges, &[10_000]), Costs(10_000));
    edges.push((1, 0, 1));
    check(Setup::beams(), Graph::new(&edges, &[10_000]), Costs(10_000));
}

#[test]
fn a_long_way_down_does_not_hide_the_goal() {
    let mut edges = Vec::from_iter((0..30_000).map(|at| (at, at + 1, 1)));
    edges.push((0, 30_001, 5));
    for setup in Setup::beams() {
        let budget = Budget::default().expansions(20_000);
        assert_eq!(setup.run_within(&mut Graph::new(&edges, &[30_001]), budget).cost(), Some(5));
    }
}

#[test]
fn the_cost_limit_ends_a_long_way_down() {
    let edges = Vec::from_iter((0..100).map(|at| (at, at + 1, 1)));
    let mut graph = Graph { cost_limit: Some(5), ..Graph::new(&edges, &[100]) };
    for setup in Setup::beams() {
        let verdict = setup.run_within(&mut graph, Budget::default().expansions(50)).verdict;
        assert_eq!(verdict, Verdict::Stopped { limit: Limit::Cost, best: None, bound: Some(6) });
    }
}

#[test]
fn a_better_path_that_the_model_lists_only_once_is_a_fault() {
    // The first beam takes the way through 1. The better way through 2 closes once it has been seen.
    let mut shortcut = Some((3, 1));
    let roads = |&at: &usize| match at {
        0 => vec![(1, 1_u32), (2, 2)],
        1 => vec![(3, 9)],
        _ => Vec::from_iter(shortcut.take()),
    };
    let mut searcher = Searcher::dense(Budget::DEFAULT_MEMORY, |&at: &usize| at);
    let outcome = searcher.solve(problem([0], roads, |&at| at == 3));
    assert_eq!(outcome.verdict, Verdict::Failed(Fault::Unrepeatable));
}
