//! Stopping, and saying so.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use search_core::{Budget, Fault, Halt, Limit, Searcher, Verdict, problem};

use crate::harness::{Graph, Setup};

#[test]
fn every_limit_stops_every_engine() {
    let limits = [
        (Budget::default().expansions(1), Limit::Expansions),
        (Budget::default().timeout(Duration::ZERO), Limit::Time),
        (Budget::default().deadline(Instant::now()), Limit::Time),
        (Budget::default().cancel(Arc::new(AtomicBool::new(true))), Limit::Cancelled),
        (Budget::default().memory(0), Limit::Memory),
    ];
    for (budget, expected) in limits {
        for setup in Setup::all() {
            let mut graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1)], &[3]);
            let outcome = setup.run_within(&mut graph, budget.clone());
            assert_eq!(outcome.cost(), None);
            assert!(matches!(outcome.verdict, Verdict::Stopped { limit, .. } if limit == expected));
        }
    }
}

#[test]
fn an_observer_sees_the_bound_rise_and_can_cancel() {
    let flag = Arc::new(AtomicBool::new(false));
    let mut bounds = vec![];
    let outcome = Searcher::new()
        .budget(Budget::default().cancel(flag.clone()))
        .observer(|progress| {
            bounds.push(progress.bound);
            flag.store(bounds.len() == 5, Ordering::Relaxed);
        })
        .dijkstra(problem([0_u64], |&n| [(n + 1, 1_u64)], |_| false));
    assert!(matches!(outcome.verdict, Verdict::Stopped { limit: Limit::Cancelled, .. }));
    assert!(bounds.len() == 5 && bounds.is_sorted_by(|a, b| a < b));
}

#[test]
fn distances_end_with_the_reason() {
    let counting = || problem([0], |&n| [(n + 1, 100_u8)], |_| false);
    let listed: Vec<_> = Searcher::new().distances(counting()).collect();
    assert_eq!(
        listed,
        [Ok((0, 0)), Ok((1, 100)), Ok((2, 200)), Err(Halt::Failed(Fault::Overflow))]
    );

    let mut hurried = Searcher::new().budget(Budget::default().expansions(1));
    let listed: Vec<_> = hurried.distances(counting()).collect();
    assert_eq!(listed, [Ok((0, 0)), Ok((1, 100)), Err(Halt::Stopped(Limit::Expansions))]);
}
