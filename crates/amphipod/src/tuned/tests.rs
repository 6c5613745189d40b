//! The bounds, against exact values. `tests/burrows` holds the whole solver against the textbook.

use fastrand::Rng;
use search_core::{Budget, Searcher, check_estimate};

use super::bookings::{Bookings, Clearance, Span};
use super::layout::Layout;
use super::model::Model;
use super::order::Sequence;
use super::stack::{Parked, Stack};
use crate::{Algorithm, Shape, shuffle, solve};

#[test]
fn the_estimates_of_orders_and_drafts_are_never_too_high() {
    for seed in 0..30 {
        let burrow = shuffle(Shape::new(3, 3, [2, 3]).unwrap(), seed);
        let report = check_estimate(Model::new(Layout::new(&burrow)), &Budget::default()).unwrap();
        assert!(report.is_admissible(), "{burrow}{:?}", report.overestimate);
    }
}

/// Beams expand a node more than once, and in another order than A* does.
#[test]
fn the_search_for_large_burrows_agrees_with_astar() {
    let mut solved = 0;
    for seed in 0..150 {
        let burrow = shuffle(Shape::new(5, 3, [2, 3]).unwrap(), seed);
        let model = || Model::new(Layout::new(&burrow));
        let (beams, astar) = (Searcher::new().solve(model()), Searcher::new().astar(model()));
        assert_eq!(beams.cost(), astar.cost(), "{burrow}");
        solved += u32::from(beams.cost().is_some());
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn the_best_order_wastes_no_more_than_the_optimum() {
    for seed in 0..200 {
        let burrow = shuffle(Shape::PUZZLE, seed);
        let layout = Layout::new(&burrow);
        let waste = Sequence::all(&layout).map(|order| order.least_waste(&layout)).min().unwrap();
        let exact = solve(&burrow, &Algorithm::AStar.into()).optimal().unwrap().energy;
        assert!(burrow.unobstructed_energy(&burrow.position) + 2 * u64::from(waste) <= exact);
    }
}

/// Pods fit at an opening unless more of them claim some stop or beyond than there are such stops.
#[test]
fn bookings_agree_with_counting() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let stops = rng.u32(2..=8);
        let (mut bookings, mut claims) = (Bookings::new(stops), Vec::new());
        while bookings.fit(stops) {
            let (first, stop) = (rng.usize(..6), rng.u32(..=stops));
            let last = rng.usize(first..6);
            let nearest = |at: usize| {
                let beyond = |stop: u32| {
                    claims
                        .iter()
                        .filter(|it: &&(_, _, u32)| (it.0..=it.1).contains(&at) && it.2 >= stop)
                        .count() as u32
                };
                (0..stops)
                    .filter(|&stop| beyond(stop) > 0)
                    .map(|stop| stop + beyond(stop))
                    .max()
                    .unwrap_or(0)
            };
            let behind_all = (0..=last).map(nearest).max().unwrap();
            assert_eq!(Clearance::default().nearest(bookings, stops, last as u8 + 1), behind_all);

            bookings = bookings.book(Span::new(first, last).at(stop));
            claims.push((first, last, stop));
            let crowd = |at: usize, stop: u32| {
                claims.iter().filter(|it| (it.0..=it.1).contains(&at) && it.2 >= stop).count()
                    as u32
            };
            let fit = (0..6).all(|at| (0..=stops).all(|stop| crowd(at, stop) <= stops - stop));
            assert_eq!(bookings.fit(stops), fit);
        }
    }
}

#[test]
fn a_last_pod_keeps_those_behind_it_for_its_whole_stay() {
    let book = |claims: &[(usize, usize, u32)]| {
        let claims = claims.iter().map(|&(first, last, stop)| Span::new(first, last).at(stop));
        claims.fold(Bookings::new(5), Bookings::book)
    };
    // It has walked past stop 1 to stop 2, in front of pods that were to stay for one opening and two.
    let before = book(&[(1, 1, 1), (1, 3, 2), (1, 1, 3), (1, 2, 4)]);
    let after = book(&[(1, 1, 1), (1, 3, 2), (1, 3, 3), (1, 3, 4)]);
    assert_eq!(before.prolong(Span::new(1, 3), 2), after);
    assert_eq!([0, 1, 2, 3, 4].map(|opening| after.vacant(opening)), [5, 1, 2, 2, 5]);
}

#[test]
fn a_stack_counts_its_pods() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let (mut stack, stops) = (Stack::default(), rng.u8(..));
        for stop in (0..8).filter(|stop| stops >> stop & 1 == 1) {
            stack.put(Parked { stop, home: rng.usize(..6), pinned: rng.bool() });
        }
        assert_eq!(stack.len(), stops.count_ones());
    }
}
