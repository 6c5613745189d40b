//! Runs each call in search-core's "Coming from `pathfinding`" table beside the one that it replaces.

use std::collections::BTreeSet;

use fastrand::Rng;
use pathfinding::prelude as peer;
use search_core::{Budget, Halt, Searcher, problem};
use search_core::{astar, bfs, bidirectional, cheapest_paths, dijkstra, optimal_paths};

const README: &str = include_str!("../../crates/search-core/README.md");

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

fn set<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    items.into_iter().collect()
}

fn set_of_states<'a>(states: impl Iterator<Item = &'a u8>) -> BTreeSet<u8> {
    set(states.copied())
}

fn set_of_pairs<'a>(pairs: impl Iterator<Item = (&'a u8, i32)>) -> BTreeSet<(u8, i32)> {
    set(pairs.map(|(&at, cost)| (at, cost)))
}

/// Returns the calls that it has made.
fn compare(rng: &mut Rng) -> Result<BTreeSet<String>, Halt> {
    let mut calls = BTreeSet::new();
    // The call, with a value for its `p` if it has one, and then what to make of its result.
    macro_rules! shown {
        ($p:ident = $model:expr, $call:expr $(, $read:expr)?) => {{
            let $p = $model;
            shown!($call $(, $read)?)
        }};
        ($call:expr $(, $read:expr)?) => {{
            calls.insert(squeezed(stringify!($call)));
            $($read)?($call)
        }};
    }

    let (start, goal, radius, k, budget) = (0, 11, 6, 5, Budget::default());
    let mut pairs = Vec::from_iter((0..12).flat_map(|a| (a + 1..12).map(move |b| (a, b))));
    pairs.retain(|&(a, b)| b == a + 1 || rng.u8(..3) == 0);
    let roads: Vec<(u8, u8, i32)> = pairs.iter().map(|&(a, b)| (a, b, rng.i32(1..5))).collect();
    let out = |at: u8| roads.iter().filter(move |it| it.0 == at).map(|it| (it.1, it.2));
    let successors = |&at: &u8| out(at);
    let predecessors = |&at: &u8| roads.iter().filter(move |it| it.1 == at).map(|it| (it.0, it.2));
    let neighbours = |&at: &u8| out(at).map(|it| it.0);
    let (is_goal, heuristic) = (|&at: &u8| at == goal, |&at: &u8| i32::from(at != goal));
    let model = problem([start], successors, is_goal).with_estimate(heuristic);
    let p = || model.clone();

    let least = peer::astar(&start, successors, heuristic, is_goal).map(|it| it.1);
    assert_eq!(shown!(astar(start, successors, heuristic, is_goal)).cost(), least);
    assert_eq!(shown!(dijkstra(start, successors, is_goal)).into_path().map(|it| it.cost), least);
    assert_eq!(shown!(bidirectional(start, goal, successors, predecessors)).cost(), least);
    assert_eq!(shown!(p = p(), Searcher::new().ida_star(p)).cost(), least);
    let starts = [start, start];
    assert_eq!(
        Searcher::new().dijkstra(shown!(problem(starts, successors, is_goal))).cost(),
        least
    );

    let fewest = peer::bfs(&start, neighbours, is_goal).map(|path| path.len() - 1);
    assert_eq!(shown!(bfs(start, neighbours, is_goal)).cost(), fewest);

    let mut all = set(peer::dijkstra_all(&start, successors).into_iter().map(|it| (it.0, it.1.1)));
    all.insert((start, 0));
    let reached = shown!(p = p(), Searcher::new().explore(p)?.iter(), set_of_pairs);
    assert_eq!(reached, all);
    assert_eq!(set(shown!(p = p(), Searcher::new().distances(p)).flatten()), all);
    assert_eq!(
        shown!(p = p(), Searcher::new().explore(p)?.path_to(&goal)).map(|it| it.cost),
        least
    );
    let near = shown!(p = p(), Searcher::new().cost_limit(radius).explore(p)?);
    assert_eq!(set_of_pairs(near.iter()), set(all.into_iter().filter(|it| it.1 <= radius)));

    let bag = set(peer::astar_bag_collect(&start, successors, heuristic, is_goal).unwrap().0);
    let paths = shown!(p = p(), optimal_paths(p, &budget)?.iter(), Vec::from_iter);
    assert_eq!(set(paths.into_iter().map(|it| it.states)), bag);
    let states = shown!(p = p(), optimal_paths(p, &budget)?.states(), set_of_states);
    assert_eq!(states, set(bag.into_iter().flatten()));

    let free = problem([start], |at| neighbours(at).map(|to| (to, 0)), is_goal);
    let count = shown!(p = free, optimal_paths(p, &budget)?.count()?);
    assert_eq!(count, peer::count_paths(start, neighbours, is_goal) as u128);

    let costs = shown!(p = p(), cheapest_paths(p, &budget).take(k)).flatten().map(|it| it.cost);
    assert!(costs.eq(peer::yen(&start, successors, is_goal, k).into_iter().map(|it| it.1)));

    let successors = |&at: &u8| out(at).map(|(to, cost)| (to, cost - 3));
    let least = peer::bellman_ford(&start, successors, is_goal).unwrap().map(|it| it.1);
    let outcome = shown!(Searcher::new().branch_and_bound(problem([start], successors, is_goal)));
    assert_eq!(outcome.cost(), least);
    Ok(calls)
}

#[test]
fn every_call_in_the_table_does_what_its_peer_does() {
    let rows = README.lines().skip_while(|line| !line.starts_with("| `pathfinding`")).skip(2);
    let calls = rows.map_while(|row| row.split('|').nth(2)?.split('`').nth(1));
    let (shown, rng) = (set(calls.map(squeezed)), &mut Rng::with_seed(1));
    for _ in 0..200 {
        assert_eq!(compare(rng), Ok(shown.clone()));
    }
}
