//! `solve` and `par_solve` on problems that are large enough for wide beams and many layers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use search_core::{
    Budget, Limit, Outcome, Problem, Progress, Searcher, Successors, Verdict, problem,
};
use search_core::{Hashed, Observer};

use crate::harness::{Engine, Graph, Memory, Setup};
use crate::random::{optimum, to_goal};

/// `depth` rows of `width` towns. Most roads lead to the next row, and `strays` in 100 lead anywhere.
/// The estimates are a part of the true costs.
fn lattice(rng: &mut Rng, [width, depth]: [usize; 2], strays: u8, least: i32) -> Graph<i32> {
    let mut edges = vec![];
    for from in (0..width * depth).flat_map(|from| [from; 4]) {
        let row =
            if rng.u8(..100) < strays { rng.usize(..=from / width + 2) } else { from / width + 1 };
        edges.push((from, row.min(depth) * width + rng.usize(..width), rng.i32(least..100)));
    }
    let graph = Graph::new(&edges, &Vec::from_iter(depth * width..depth * width + 9));
    let slack = |exact: i32| exact - (exact - least * depth as i32) * 9 / 10;
    let estimates = Vec::from_iter(to_goal(&graph).iter().map(|it| it.map_or(0, slack)));
    Graph { eager: rng.bool(), starts: (0..width).collect(), ..graph.estimating(&estimates) }
}

fn solvers(stores: &[Memory]) -> impl Iterator<Item = Setup> {
    Engine::SOLVERS.iter().flat_map(|&engine| stores.iter().map(move |&it| Setup(engine, it)))
}

/// Asserts that `outcome` is the optimum, or says truly how far it may be from it.
#[track_caller]
fn assert_honest<S, A>(outcome: &Outcome<S, A, i32>, least: i32) {
    match &outcome.verdict {
        Verdict::Optimal(path) => assert_eq!(path.cost, least),
        Verdict::Stopped { best, bound, .. } => {
            assert!(*bound <= Some(least) && best.as_ref().is_none_or(|it| it.cost >= least));
        }
        _ => panic!("neither optimal nor stopped"),
    }
}

#[test]
fn wide_graphs_agree_with_bellman_ford() {
    let rng = &mut Rng::with_seed(23);
    let kinds = [(0, 0, true), (0, -50, true), (0, -50, false), (2, 0, true), (60, 0, true)];
    for (strays, least, estimates) in kinds {
        let mut graph = lattice(rng, [36_000, 5], strays, least);
        graph.estimates.truncate(if estimates { graph.len } else { 0 });
        let least = optimum(&graph).unwrap();
        for setup in solvers(&[Memory::Hashed, Memory::Dense, Memory::Pareto]) {
            let outcome = setup.run(&mut graph);
            assert_eq!(outcome.cost(), Some(least), "{setup:?} {strays}");
            let budget = Budget::default().expansions(rng.u64(..outcome.stats.expanded));
            assert_honest(&setup.run_within(&mut graph, budget), least);
        }
        graph.goals.clear();
        for setup in solvers(&[Memory::Hashed]) {
            assert_eq!(setup.run(&mut graph).verdict, Verdict::Unsolvable, "{setup:?}");
        }
    }
}

#[test]
fn a_tree_agrees_with_bellman_ford() {
    let mut graph = lattice(&mut Rng::with_seed(24), [30, 7], 0, -9);
    for setup in solvers(&[Memory::Tree]) {
        assert_eq!(setup.run(&mut graph).cost(), Some(optimum(&graph).unwrap()));
    }
}

/// A round trip through every town, with no estimate to speak of.
#[derive(Clone)]
struct Tour {
    lengths: Arc<Vec<Vec<i32>>>,
    /// If there is a count, the order of the steps changes with it at every call.
    calls: Option<Arc<AtomicU64>>,
}

impl Tour {
    fn new(towns: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let lengths = (0..towns).map(|_| (0..towns).map(|_| rng.i32(50..100)).collect());
        Self { lengths: Arc::new(lengths.collect()), calls: None }
    }

    /// By the Held-Karp recurrence.
    fn least(&self) -> i32 {
        let towns = self.lengths.len();
        let mut rest = vec![vec![0; towns]; 1 << towns];
        for left in 1..1_usize << towns {
            for town in 0..towns {
                let ways = (0..towns).filter(|to| left >> to & 1 == 1 && (*to > 0 || left == 1));
                let costs = ways.map(|to| self.lengths[town][to] + rest[left ^ 1 << to][to]);
                rest[left][town] = costs.min().unwrap_or(0);
            }
        }
        rest[(1 << towns) - 1][0]
    }
}

impl Problem for Tour {
    type State = (usize, u64);
    type Action = String;
    type Cost = i32;

    fn starts(&mut self) -> impl IntoIterator<Item = (usize, u64)> {
        [(0, (1 << self.lengths.len()) - 1)]
    }

    fn successors(
        &mut self,
        &(town, left): &(usize, u64),
        next: &mut impl Successors<(usize, u64), String, i32>,
    ) {
        let towns = self.lengths.len();
        let turn = self.calls.as_ref().map_or(0, |it| it.fetch_add(1, Ordering::Relaxed) as usize);
        for to in (0..towns).map(|to| (to + turn) % towns) {
            if left >> to & 1 == 1 && (to > 0 || left == 1) {
                next.step(to.to_string(), (to, left ^ 1 << to), self.lengths[town][to]);
            }
        }
    }

    fn is_goal(&mut self, state: &(usize, u64)) -> bool {
        state.1 == 0
    }

    fn estimate(&mut self, _: &(usize, u64)) -> i32 {
        0
    }
}

fn solve(
    engine: Engine,
    mut searcher: Searcher<(usize, u64), String, i32, Hashed, impl Observer<i32>>,
    tour: &Tour,
) -> Outcome<(usize, u64), String, i32> {
    match engine {
        Engine::Solve => searcher.solve(tour.clone()),
        #[cfg(feature = "rayon")]
        Engine::ParSolve => searcher.par_solve(tour.clone()),
        _ => unreachable!(),
    }
}

#[test]
fn the_observer_hears_of_better_paths_and_a_rising_bound() {
    let tour = Tour::new(15, 1);
    let least = tour.least();
    for engine in Engine::SOLVERS {
        let mut reports: Vec<Progress<i32>> = vec![];
        let outcome = solve(*engine, Searcher::new().observer(|it| reports.push(it)), &tour);
        assert_eq!(outcome.cost(), Some(least));
        assert!(reports.is_sorted_by_key(|it| it.bound));
        assert!(reports[0].bound < reports[reports.len() - 1].bound);
        assert!(reports.iter().all(|it| it.bound <= Some(least)));

        reports.retain(|it| it.improved);
        assert!(reports.len() > 1 && reports.is_sorted_by(|one, next| one.best > next.best));
        assert_eq!(reports[reports.len() - 1].best, Some(least));
        assert!(reports[0].stats.expanded * 100 < outcome.stats.expanded);
    }
}

#[test]
fn steps_may_come_in_another_order_each_time() {
    let tour = Tour { calls: Some(Arc::default()), ..Tour::new(14, 2) };
    for engine in Engine::SOLVERS {
        let path = solve(*engine, Searcher::new(), &tour).into_path().unwrap();
        let lengths = path.states.windows(2).map(|pair| tour.lengths[pair[0].0][pair[1].0]);
        assert_eq!([path.cost, lengths.sum()], [tour.least(); 2]);
        assert!(
            path.actions.iter().zip(&path.states[1..]).all(|(name, to)| *name == to.0.to_string())
        );
    }
}

#[test]
fn any_memory_budget_gives_a_path_and_a_true_bound() {
    let tour = Tour::new(15, 3);
    let (least, mut proofs) = (tour.least(), 0);
    // The first search of a process loads its code, and that growth would fill the smallest budgets.
    for engine in Engine::SOLVERS {
        assert_eq!(solve(*engine, Searcher::new(), &tour).cost(), Some(least));
    }
    for bytes in (15..24).flat_map(|bits| [2 << bits, 3 << bits]) {
        for engine in Engine::SOLVERS {
            let searcher = Searcher::new().budget(Budget::default().memory(bytes));
            let outcome = solve(*engine, searcher, &tour);
            assert_honest(&outcome, least);
            assert!(outcome.best().is_some(), "{engine:?} {bytes}");
            assert!(outcome.stats.peak_bytes <= bytes + bytes / 2, "{engine:?} {bytes}");
            match outcome.verdict {
                Verdict::Stopped { limit, bound, .. } => {
                    assert!(limit == Limit::Memory && bound > Some(0));
                }
                _ => proofs += 1,
            }
        }
    }
    assert!(proofs > 0 && proofs < 18 * Engine::SOLVERS.len());
}

#[test]
fn any_timeout_gives_a_true_bound_and_a_long_one_gives_the_proof() {
    let tour = Tour::new(15, 6);
    let least = tour.least();
    for engine in Engine::SOLVERS {
        let within = |millis| {
            let budget = Budget::default().timeout(Duration::from_millis(millis));
            solve(*engine, Searcher::new().budget(budget), &tour)
        };
        for millis in [1, 10, 30] {
            assert_honest(&within(millis), least);
        }
        assert_eq!(within(3_600_000).cost(), Some(least));
    }
}

#[test]
fn a_problem_that_is_too_hard_to_prove_has_an_answer_at_once() {
    for engine in Engine::SOLVERS {
        let searcher = Searcher::new().budget(Budget::default().expansions(2000));
        let outcome = solve(*engine, searcher, &Tour::new(60, 4));
        assert_eq!((outcome.cost(), outcome.best().unwrap().actions.len()), (None, 60));
    }
}

#[test]
fn an_endless_way_down_does_not_hide_the_goal() {
    // The first step looks best for ever.
    let steps = |&(x, y): &(u64, u64)| [((x + 1, y), 1_u64), ((x, y + 1), 2)];
    let plane = problem([(0, 0)], steps, |&at| at == (3, 200));
    assert_eq!(Searcher::new().solve(plane).cost(), Some(403));
}

#[cfg(feature = "rayon")]
#[test]
fn the_proven_cost_does_not_depend_on_the_threads() {
    let tour = Tour::new(15, 5);
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let outcome = pool.install(|| Searcher::new().par_solve(tour.clone()));
        assert_eq!(outcome.cost(), Some(tour.least()));
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_share_one_limit_on_expansions() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for limit in [20_000, 60_000] {
        let calls = Arc::new(AtomicU64::new(0));
        let tour = Tour { calls: Some(calls.clone()), ..Tour::new(24, 7) };
        let mut searcher = Searcher::new().budget(Budget::default().expansions(limit));
        let outcome = pool.install(|| searcher.par_solve(tour));
        assert_eq!(outcome.stats.expanded, limit);
        // Tracing a path lists the successors of its states once more.
        assert!(calls.load(Ordering::Relaxed) < limit + 200);
    }
}
