//! Stopping, and saying so.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use search_core::{Budget, Fault, Halt, Limit, Outcome, Searcher, Verdict, problem};
use search_core::{cheapest_paths, check_estimate, optimal_paths};

use crate::harness::{Engine, Graph, Setup, numbers};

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
fn a_distant_deadline_stops_no_engine() {
    let chain = Vec::from_iter((0..300).map(|at| (at, at + 1, 1)));
    for setup in Setup::all().chain(Setup::beams()) {
        let budget = Budget::default().timeout(Duration::from_secs(3600));
        let outcome = setup.run_within(&mut Graph::new(&chain, &[300]), budget);
        assert_eq!(outcome.cost(), Some(300), "{setup:?}");
        assert!(outcome.stats.stored >= 300 && outcome.stats.peak_bytes > 0, "{setup:?}");
    }
}

#[test]
fn the_remaining_budget_keeps_the_deadline() {
    let line = || numbers(&|n| Box::new([(n + 1, 1)].into_iter()), 3);
    let mut first = Searcher::new().budget(Budget::default().timeout(Duration::ZERO));
    assert_eq!(limit_of(first.dijkstra(&mut line())), Some(Limit::Time));
    let mut second = Searcher::new().budget(first.remaining_budget());
    assert_eq!(limit_of(second.dijkstra(&mut line())), Some(Limit::Time));
}

#[test]
fn depth_first_search_counts_only_the_states_that_it_holds() {
    let forks = |&n: &u32| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 4096).map(|n| (n, 1_u32));
    let tree = problem([1], forks, |_| false).with_state_bytes(|_| 10_000);
    let mut searcher = Searcher::new().budget(Budget::default().memory(1 << 20));
    assert_eq!(searcher.depth_first(tree).verdict, Verdict::Unsolvable);
}

fn limit_of<S, A, C>(outcome: Outcome<S, A, C>) -> Option<Limit> {
    if let Verdict::Stopped { limit, .. } = outcome.verdict { Some(limit) } else { None }
}

#[test]
fn the_last_setting_stands() {
    let budget = Budget::default().expansions(10).expansions(1000);
    let endless = problem([0_u64], |&n| [(n + 1, 1_u64)], |_| false);
    assert_eq!(Searcher::new().budget(budget).dijkstra(endless).stats.expanded, 1000);
}

#[test]
fn a_cancel_during_the_last_expansion_stops_the_search() {
    let flag = Arc::new(AtomicBool::new(false));
    let budget = || {
        flag.store(false, Ordering::Relaxed);
        Budget::default().cancel(flag.clone())
    };
    // The model fails at 1, which hides the cheap way to 2.
    let roads = |town| {
        flag.fetch_or(town == 1, Ordering::Relaxed);
        Box::new([(1, 1), (2, 9)].into_iter().filter(move |_| town == 0)) as _
    };
    for goal in [2, 3] {
        let trip = || numbers(&roads, goal);
        for engine in Engine::all() {
            let outcome = engine.run(&mut Searcher::new().budget(budget()), &mut trip());
            let Verdict::Stopped { limit: Limit::Cancelled, bound, .. } = outcome.verdict else {
                panic!("{engine:?}: {outcome:?}");
            };
            assert!(bound <= Some(1), "{engine:?}: {bound:?}");
        }
        let cancelled = Some(Halt::Stopped(Limit::Cancelled));
        assert_eq!(Searcher::new().budget(budget()).explore(trip()).err(), cancelled);
        assert_eq!(
            Searcher::new().budget(budget()).distances(trip()).last().unwrap().err(),
            cancelled
        );
        assert_eq!(optimal_paths(trip(), &budget()).err(), cancelled);
        assert_eq!(check_estimate(trip(), &budget()).err(), cancelled);
        assert_eq!(cheapest_paths(trip(), &budget()).next().unwrap().err(), cancelled);
    }
}

#[test]
fn endless_successors_end_on_the_budget() {
    let endless = || numbers(&|n| Box::new((1..).map(move |k| (n + k, k))), -1);
    let budget = || Budget::default().memory(1 << 20);
    for engine in Engine::all() {
        let outcome = engine.run(&mut Searcher::new().budget(budget()), &mut endless());
        assert_eq!(limit_of(outcome), Some(Limit::Memory), "{engine:?}");
    }
    let full = Some(Halt::Stopped(Limit::Memory));
    assert_eq!(optimal_paths(endless(), &budget()).err(), full);
    assert_eq!(check_estimate(endless(), &budget()).err(), full);
    assert_eq!(cheapest_paths(endless(), &budget()).next().unwrap().err(), full);

    // These take no memory, since they all lead to one state.
    let mut stuck = numbers(&|_| Box::new(std::iter::repeat((0, 1))), -1);
    for engine in Engine::all() {
        let mut searcher = Searcher::new().budget(budget().timeout(Duration::from_millis(20)));
        assert!(limit_of(engine.run(&mut searcher, &mut stuck)).is_some(), "{engine:?}");
    }
}

/// This counts the slow expansions, of which a slower machine has only fewer.
#[test]
fn a_timeout_holds_when_expansions_turn_slow() {
    for engine in Engine::all() {
        let (all, slow) = (AtomicU32::new(0), AtomicU32::new(0));
        let steps = |n| {
            if all.fetch_add(1, Ordering::Relaxed) > 20_000 {
                slow.fetch_add(1, Ordering::Relaxed);
                std::thread::sleep(Duration::from_millis(20));
            }
            Box::new([(n + 1, 1)].into_iter()) as _
        };
        let budget = Budget::default().timeout(Duration::from_millis(60));
        let outcome = engine.run(&mut Searcher::new().budget(budget), &mut numbers(&steps, -1));
        assert_eq!(limit_of(outcome), Some(Limit::Time));
        assert!(slow.into_inner() <= 4, "{engine:?}");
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
