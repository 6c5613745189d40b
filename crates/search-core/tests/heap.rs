//! The memory budget with nothing declared, as the operating system sees it.
//!
//! A process keeps the memory that it has freed, so each case runs in a process of its own.

#![cfg(target_os = "linux")]

use std::collections::{BTreeSet, HashMap};
use std::hash::{Hash, Hasher};
use std::process::Command;
use std::rc::Rc;

use search_core::{Budget, Dominance, Halt, Limit, Outcome, Searcher, Verdict, problem};
use search_core::{cheapest_paths, check_estimate, optimal_paths};

const BYTES: usize = 32 << 20;

fn budget() -> Budget {
    Budget::default().memory(BYTES)
}

/// A line of `/proc/self/status`, in bytes.
fn status(name: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(name)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() << 10
}

/// Runs the calling test again in a new process, where `search` must stop near the budget.
fn alone(search: impl FnOnce() -> Option<Halt>) {
    if std::env::var_os("ALONE").is_none() {
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["--exact", std::thread::current().name().unwrap()]).env("ALONE", "1");
        let said = String::from_utf8(test.output().unwrap().stdout).unwrap();
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    let before = status("VmRSS");
    assert_eq!(search(), Some(Halt::Stopped(Limit::Memory)));
    let used = status("VmHWM") - before;
    assert!((BYTES / 2..BYTES * 3 / 2).contains(&used), "{used} bytes of {BYTES}");
}

fn halt<S, A, C>(outcome: Outcome<S, A, C>) -> Option<Halt> {
    if let Verdict::Stopped { limit, .. } = outcome.verdict { Some(limit.into()) } else { None }
}

/// A number with some luggage, which neither `Eq` nor `Hash` looks at.
#[derive(Clone)]
struct Laden<T>(u64, T);

impl<T> PartialEq for Laden<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Laden<T> {}

impl<T> Hash for Laden<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<T> Dominance for Laden<T> {
    type Group = u64;

    fn group(&self) -> u64 {
        self.0
    }

    fn dominates(&self, _: &Self) -> bool {
        true
    }
}

fn forks(n: u64) -> [u64; 2] {
    [1, 2].map(|turn| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(9).wrapping_add(turn))
}

/// An endless tree of states of about a kilobyte.
fn laden() -> impl search_core::Problem<State = Laden<Vec<u8>>, Action = (), Cost = u32> + Clone {
    let steps = |at: &Laden<_>| forks(at.0).map(|n| (Laden(n, vec![1; 1000]), 1));
    problem([Laden(0, vec![])], steps, |_| false)
}

/// The same, but only 20 steps deep.
fn shallow() -> impl search_core::Problem<State = Laden<Vec<u8>>, Action = (), Cost = u32> + Clone {
    let step = |n: u64| (n < 1 << 21).then(|| (Laden(n, vec![1; 1000]), 1));
    let steps = move |at: &Laden<_>| [2 * at.0, 2 * at.0 + 1].into_iter().filter_map(step);
    problem([Laden(1, vec![])], steps, |_| false)
}

macro_rules! cases {
    ($($(#[$only:meta])? $name:ident: $search:expr;)*) => {$(
        $(#[$only])?
        #[test]
        fn $name() {
            alone(|| $search);
        }
    )*};
}

cases! {
    vectors: {
        let steps = |at: &Vec<u64>| forks(at[0]).map(|n| (vec![n; 100], 1_u32));
        halt(Searcher::new().budget(budget()).dijkstra(problem([vec![0]], steps, |_| false)))
    };
    strings_that_grow: {
        let steps = |word: &String| ["left ", "right "].map(|more| (word.clone() + more, 1_u32));
        halt(Searcher::new().budget(budget()).astar(problem([String::new()], steps, |_| false)))
    };
    sets: {
        let steps = |set: &BTreeSet<u64>| {
            forks(*set.first().unwrap()).map(|n| ((0..40).map(|it| n.wrapping_add(it)).collect(), 1_u32))
        };
        halt(Searcher::new().budget(budget()).astar(problem([BTreeSet::from([0])], steps, |_| false)))
    };
    states_of_a_megabyte: {
        let steps = |at: &Laden<_>| forks(at.0).map(|n| (Laden(n, vec![1_u8; 1 << 20]), 1_u32));
        halt(Searcher::new().budget(budget()).astar(problem([Laden(0, vec![])], steps, |_| false)))
    };
    actions: {
        let note = |n: u64| HashMap::from([(n, "a long explanation ".repeat(30))]);
        let steps = |&at: &u64| forks(at).map(|n| (note(n), n, 1_u32));
        halt(Searcher::new().budget(budget()).astar(problem([0], steps, |_| false)))
    };
    shared_contents_count_once: {
        let map: Rc<[u8]> = vec![1; 2000].into();
        let steps = |at: &(u64, Rc<[u8]>)| forks(at.0).map(|n| ((n, at.1.clone()), 1_u32));
        halt(Searcher::new().budget(budget()).astar(problem([(0, map)], steps, |_| false)))
    };
    endless_successors: {
        let steps = |_: &Vec<u64>| (0..).map(|n| (vec![n; 50], 1_u32));
        halt(Searcher::new().budget(budget()).astar(problem([vec![]], steps, |_| false)))
    };
    endless_successors_depth_first: {
        let steps = |_: &Vec<u64>| (0..).map(|n| (vec![n; 50], 1_u32));
        halt(Searcher::new().budget(budget()).depth_first(problem([vec![]], steps, |_| false)))
    };
    in_a_tree: halt(Searcher::tree().budget(budget()).astar(laden()));
    with_dominance: halt(Searcher::pareto().budget(budget()).branch_and_bound(laden()));
    depth_first: halt(Searcher::new().budget(budget()).depth_first(laden()));
    solve: halt(Searcher::new().budget(budget()).solve(shallow()));
    #[cfg(feature = "rayon")]
    par_solve: halt(Searcher::new().budget(budget()).par_solve(shallow()));
    explore: Searcher::new().budget(budget()).explore(laden()).err();
    all_optimal_paths: optimal_paths(laden(), &budget()).err();
    the_next_cheapest_paths: cheapest_paths(laden(), &budget()).next()?.err();
    the_checker: check_estimate(laden(), &budget()).err();
}

#[test]
fn what_other_threads_allocate_is_not_counted() {
    std::thread::scope(|scope| {
        let searches = scope.spawn(|| {
            for _ in 0..20 {
                let steps = |at: &Laden<_>| forks(at.0).map(|n| (Laden(n, vec![1_u8; 8]), 1_u32));
                let mut searcher = Searcher::new().budget(budget().expansions(30_000));
                let outcome = searcher.astar(problem([Laden(0, vec![])], steps, |_| false));
                assert_eq!(halt(outcome), Some(Limit::Expansions.into()));
            }
        });
        while !searches.is_finished() {
            std::hint::black_box(vec![1_u8; 2 * BYTES]);
        }
    });
}
