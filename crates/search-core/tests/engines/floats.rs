//! Rounding, infinities and NaN.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use ordered_float::{NotNan, OrderedFloat as F};
use search_core::{Budget, Fault, Problem, Searcher, check_estimate, optimal_paths, problem};

use crate::cases::Expected::{Costs, Fails, NoPath};
use crate::cases::check;
use crate::harness::{AnyCost, Engine, Graph, Setup};
use crate::random::{optimum, random_graph};

impl AnyCost for F<f64> {}

type Cell = (i32, i32);

/// A grid with diagonals, from one corner to the other, and its exact estimate.
fn octile(goal: Cell) -> impl Problem<State = Cell, Action = (), Cost = F<f64>> + Clone {
    let steps = move |&(x, y): &Cell| {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let ways = ways.map(|(a, b)| ((x + a, y + b), F(if a * b == 0 { 1.0 } else { SQRT_2 })));
        ways.into_iter().filter(move |&((x, y), _)| x.min(y) >= 0 && x <= goal.0 && y <= goal.1)
    };
    problem([(0, 0)], steps, move |&at| at == goal).with_estimate(move |&(x, y)| {
        let (across, down) = (f64::from(goal.0 - x), f64::from(goal.1 - y));
        F((across - down).abs() + SQRT_2 * across.min(down))
    })
}

#[test]
fn sums_in_any_order_tie() {
    let paths = optimal_paths(octile((20, 10)), &Budget::default()).unwrap();
    assert_eq!(paths.count(), Ok(184_756));
    assert!(check_estimate(octile((60, 25)), &Budget::default()).unwrap().is_consistent());
}

#[test]
fn an_exact_estimate_leads_straight_to_the_goal() {
    for engine in Engine::all().filter(|&it| it != Engine::Dijkstra) {
        let outcome = engine.run(&mut Searcher::new(), &mut octile((900, 400)));
        assert!((*outcome.cost().unwrap() - (500.0 + 400.0 * SQRT_2)).abs() < 1e-9);
        assert!(outcome.stats.expanded <= 1800, "{engine:?}: {:?}", outcome.stats);
    }
    assert_eq!(Searcher::new().astar(octile((900, 400))).stats.expanded, 900);
}

#[test]
fn tenths_agree_with_whole_numbers() {
    let rng = &mut Rng::with_seed(17);
    let tenth = |whole: i32| F(f64::from(whole) / 10.0);
    for _ in 0..1000 {
        let whole = random_graph(rng, 10, false, |rng| rng.i32(0..8));
        let edges = Vec::from_iter(whole.edges.iter().map(|&(a, b, cost)| (a, b, tenth(cost))));
        let estimates = Vec::from_iter(whole.estimates.iter().copied().map(tenth));
        let mut graph = Graph::new(&edges, &whole.goals).estimating(&estimates);
        graph.starts.clone_from(&whole.starts);
        for setup in Setup::for_cycles() {
            let cost = setup.run(&mut graph).cost().map(|cost| (*cost * 10.0).round() as i32);
            assert_eq!(cost, optimum(&whole), "{setup:?} {graph:?}");
        }
        let budget = Budget::default();
        assert!(check_estimate(&mut graph, &budget).unwrap().is_admissible());
        let count = optimal_paths(graph, &budget).unwrap().count();
        assert_eq!(count, optimal_paths(whole, &budget).unwrap().count());
    }
}

#[test]
fn rounding_in_large_gains_and_losses_makes_no_negative_cycle() {
    // The cycle costs nothing, but its sum in this order is about -5e-11.
    let edges = [(0, 1, F(1e6)), (1, 2, F(0.2)), (2, 3, F(-1e6)), (3, 0, F(-0.2)), (0, 4, F(1.0))];
    let graph = Graph::new(&edges, &[4]).estimating(&[]);
    check(Setup::for_cycles().filter(|it| it.0 == Engine::DepthFirst), graph, Costs(F(1.0)));
}

#[test]
fn an_infinity_is_a_wall_and_nan_is_an_error() {
    let graph = |direct| Graph::new(&[(0, 1, F(0.5)), (1, 2, F(0.25)), (0, 2, F(direct))], &[2]);
    check(Setup::all(), graph(1.0), Costs(F(0.75)));
    check(Setup::all(), graph(f64::INFINITY), Costs(F(0.75)));
    check(Setup::all(), graph(f64::NAN), Fails(Fault::Overflow));

    let wall = F(f64::INFINITY);
    check(Setup::all(), Graph::new(&[(0, 1, wall)], &[1]), NoPath);
    let dead_end = Graph::new(&[(0, 1, F(1.0))], &[2]);
    check(Setup::all(), dead_end.clone().estimating(&[F(0.0), wall, F(0.0)]), NoPath);
    check(Setup::all(), dead_end.estimating(&[wall; 3]), NoPath);
}

#[test]
fn not_nan_is_a_cost() {
    let [half, whole] = [0.5_f32, 1.0].map(|it| NotNan::new(it).unwrap());
    let graph = Graph::new(&[(0, 1, half), (1, 2, half)], &[2]);
    assert_eq!(Searcher::new().astar(graph).cost(), Some(whole));
}
