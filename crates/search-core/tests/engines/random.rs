//! Seeded random graphs against Bellman-Ford.

use std::cmp::Reverse;
use std::fmt::Debug;

use fastrand::Rng;
use search_core::{Budget, Cost, Fault, Limit, Searcher, Verdict};

use crate::harness::{AnyCost, Graph, Setup};

/// The least cost from any of `sources` to each town, along `edges`.
pub fn bellman_ford<C: Cost>(
    len: usize,
    edges: impl Iterator<Item = (usize, usize, C)> + Clone,
    sources: &[usize],
) -> Vec<Option<C>> {
    let mut costs = vec![None; len];
    sources.iter().for_each(|&town| costs[town] = Some(C::ZERO));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (from, to, step) in edges.clone() {
            let via = costs[from].map(|cost: C| cost.checked_add(step).unwrap());
            if via.is_some() && (costs[to].is_none() || via < costs[to]) {
                (costs[to], changed) = (via, true);
            }
        }
    }
    costs
}

pub fn to_goal<C: Cost>(graph: &Graph<C>) -> Vec<Option<C>> {
    bellman_ford(graph.len, graph.edges.iter().map(|&(a, b, cost)| (b, a, cost)), &graph.goals)
}

pub fn optimum<C: Cost>(graph: &Graph<C>) -> Option<C> {
    let costs = to_goal(graph);
    graph.starts.iter().filter_map(|&start| costs[start]).min()
}

/// Has parallel edges and, unless `acyclic`, loops. Each estimate is exact, zero, or another town's
/// lower true cost, which makes them admissible and inconsistent.
pub fn random_graph<C: Cost + Debug>(
    rng: &mut Rng,
    len: usize,
    acyclic: bool,
    cost: impl Fn(&mut Rng) -> C,
) -> Graph<C> {
    let edges: Vec<_> = (0..rng.usize(len..3 * len))
        .map(|_| (rng.usize(..len), rng.usize(..len), cost(rng)))
        .filter(|&(from, to, _)| !acyclic || from < to)
        .chain([(len - 1, len, cost(&mut Rng::with_seed(0)))])
        .collect();
    let goals: Vec<_> = (0..rng.usize(1..3)).map(|_| rng.usize(..=len)).collect();
    let mut graph = Graph::new(&edges, &goals);
    graph.starts = (0..rng.usize(1..3)).map(|_| rng.usize(..len / 2 + 1)).collect();
    graph.eager = rng.bool();
    let exact = to_goal(&graph);
    for (town, estimate) in graph.estimates.iter_mut().enumerate() {
        let others = [Some(C::ZERO), exact[town], exact[rng.usize(..len)]];
        *estimate = exact[town].min(others[rng.usize(..3)].or(exact[town])).unwrap_or(C::ZERO);
    }
    graph
}

pub fn agree<C: AnyCost>(graph: &mut Graph<C>, setups: impl Iterator<Item = Setup>, rng: &mut Rng) {
    let expected = optimum(graph);
    for setup in setups {
        let outcome = setup.run(graph);
        assert_eq!(outcome.cost(), expected, "{setup:?} {graph:?}");
        assert_eq!(outcome.verdict == Verdict::Unsolvable, expected.is_none());

        let budget = Budget::default().expansions(rng.u64(..=outcome.stats.expanded));
        match setup.run_within(graph, budget).verdict {
            Verdict::Stopped { bound, .. } => {
                assert!(bound.is_some() || graph.estimates.is_empty(), "{setup:?}");
                assert!(expected.is_none_or(|it| bound <= Some(it)), "{setup:?} {graph:?}");
            }
            verdict => assert_eq!(verdict, outcome.verdict, "{setup:?}"),
        }
    }
}

fn agree_everywhere<C: AnyCost>(cost: impl Fn(&mut Rng) -> C + Copy) {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..400 {
        let len = rng.usize(2..11);
        agree(&mut random_graph(rng, len, false, cost), Setup::for_cycles(), rng);
        agree(&mut random_graph(rng, len, true, cost), Setup::all(), rng);
    }
    // Large enough to start the queue's wheel and to rebuild the tables.
    for _ in 0..8 {
        agree(&mut random_graph(rng, 4000, false, cost), Setup::remembering(), rng);
    }
}

#[test]
fn narrow_costs_with_many_zeros() {
    agree_everywhere(|rng| rng.i32(0..3));
    agree_everywhere(|rng| rng.u32(..3));
}

#[test]
fn wide_costs() {
    agree_everywhere(|rng| rng.i64(0..100_000) << rng.u8(..20));
}

#[test]
fn vector_costs() {
    agree_everywhere(|rng| [rng.u16(..2), rng.u16(..3), rng.u16(..50)]);
    agree_everywhere(|rng| (rng.u32(1..4), Reverse(rng.u32(..9))));
}

#[test]
fn a_cost_without_a_key() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Plain(u32);

    impl AnyCost for Plain {}

    impl Cost for Plain {
        const ZERO: Self = Plain(0);

        fn checked_add(self, other: Self) -> Option<Self> {
            self.0.checked_add(other.0).map(Plain)
        }
    }
    agree_everywhere(|rng| Plain(rng.u32(..20)));
}

#[test]
fn gains_and_losses() {
    let rng = &mut Rng::with_seed(8);
    for _ in 0..1000 {
        let mut graph = random_graph(rng, 12, true, |rng| rng.i32(-8..6));
        agree(&mut graph, Setup::all().filter(|setup| setup.allows_gains()), rng);
        agree(&mut graph.estimating(&[]), Setup::all().filter(|it| it.allows_gains()), rng);
    }
}

#[test]
fn gains_on_cycles_with_no_estimate() {
    let rng = &mut Rng::with_seed(13);
    let mut faults = 0;
    for round in 0..1500 {
        let len = if round % 300 == 0 { 3000 } else { rng.usize(2..10) };
        let mut graph = random_graph(rng, len, false, |rng| rng.i32(0..4)).estimating(&[]);
        // Heights make some steps negative, and change the cost of no cycle.
        let heights: Vec<i32> = (0..graph.len).map(|_| rng.i32(0..20)).collect();
        graph.edges.iter_mut().for_each(|edge| edge.2 += heights[edge.1] - heights[edge.0]);
        let setups = || {
            Setup::for_cycles()
                .filter(|it| it.allows_gains() && (len < 10 || !it.0.is_depth_first()))
        };
        agree(&mut graph, setups(), rng);

        // A way back to a start that gains more than the way out has cost.
        let costs = bellman_ford(graph.len, graph.edges.iter().copied(), &graph.starts[..1]);
        let town = rng.usize(..graph.len);
        let Some(cost) = costs[town] else { continue };
        graph.edges.push((town, graph.starts[0], -cost - 1));
        graph.edges.sort_by_key(|edge| edge.0);
        for setup in setups() {
            let verdict = setup.run(&mut graph).verdict;
            assert_eq!(verdict, Verdict::Failed(Fault::NegativeCycle), "{setup:?} {graph:?}");
            faults += 1;
        }
    }
    assert!(faults > 1000);
}

#[test]
fn a_cost_limit_leaves_out_only_what_passes_it() {
    let rng = &mut Rng::with_seed(14);
    for round in 0..1500 {
        let gains = round % 3 == 0;
        let mut graph = random_graph(rng, 9, gains, |rng| rng.i32(if gains { -3 } else { 0 }..6));
        if round % 6 == 0 {
            graph.estimates.clear();
        }
        let (least, limit) = (optimum(&graph), rng.i32(-2..9));
        graph.cost_limit = Some(limit);
        for setup in
            Setup::for_cycles().chain(Setup::beams()).filter(|it| !gains || it.allows_gains())
        {
            let outcome = setup.run(&mut graph);
            assert_eq!(outcome.cost(), least.filter(|&it| it <= limit), "{setup:?} {graph:?}");
            match outcome.verdict {
                Verdict::Optimal(_) => {}
                Verdict::Unsolvable => assert_eq!(least, None, "{setup:?} {graph:?}"),
                Verdict::Stopped { limit: Limit::Cost, best: None, bound: Some(bound) } => {
                    assert!(limit < bound && least.is_none_or(|it| bound <= it), "{setup:?}");
                }
                other => panic!("{setup:?}: {other:?}"),
            }
        }
    }
}

#[test]
fn a_finish_ends_a_path_even_where_it_began() {
    let rng = &mut Rng::with_seed(25);
    for _ in 0..500 {
        let mut graph =
            Graph { finishes: true, ..random_graph(rng, 8, false, |rng| rng.i32(0..9)) };
        let costs = bellman_ford(graph.len, graph.edges.iter().copied(), &graph.starts);
        let finishes = graph.edges.iter().filter(|edge| graph.goals.contains(&edge.1));
        let least = finishes.filter_map(|&(from, _, cost)| Some(costs[from]? + cost)).min();
        for setup in Setup::for_cycles().chain(Setup::beams()) {
            assert_eq!(setup.run(&mut graph).cost(), least, "{setup:?} {graph:?}");
        }
    }
}

#[test]
fn a_weight_does_not_count_against_the_cost_limit() {
    let rng = &mut Rng::with_seed(26);
    for _ in 0..300 {
        let mut graph = random_graph(rng, 12, false, |rng| rng.u32(..20));
        let Some(least) = optimum(&graph) else { continue };
        let outcome = Searcher::new().cost_limit(least).weighted_astar(&mut graph, 3.0);
        assert_eq!(outcome.best().map(|path| path.cost), Some(least), "{graph:?}");
    }
}

#[test]
fn weighted_astar_keeps_its_guarantee() {
    let rng = &mut Rng::with_seed(9);
    let mut inexact = 0;
    for _ in 0..2000 {
        let mut graph = random_graph(rng, 30, false, |rng| rng.u32(..20));
        let weight = [1.0, 1.3, 2.0, 10.0][rng.usize(..4)];
        let least = optimum(&graph);
        let outcome = Searcher::new().weighted_astar(&mut graph, weight);
        match &outcome.verdict {
            Verdict::Within { path, factor } => {
                graph.check_path(path);
                assert_eq!((*factor, outcome.cost()), (weight, None));
                assert!(f64::from(path.cost) <= weight * f64::from(least.unwrap()));
                inexact += u32::from(Some(path.cost) != least);
            }
            _ => assert_eq!(outcome.cost(), least),
        }
        let mut hurried = Searcher::new().budget(Budget::default().expansions(2));
        if let Verdict::Stopped { bound, .. } = hurried.weighted_astar(&mut graph, weight).verdict {
            assert!(least.is_none() || bound <= least);
        }
    }
    assert!(inexact > 0);
}
