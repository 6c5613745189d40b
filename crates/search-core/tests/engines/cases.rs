//! Small graphs with known answers. Most are faults that other libraries have shipped.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use search_core::{Fault, Problem, Scale, Searcher, Successors, Verdict, astar, problem};

use crate::harness::{AnyCost, Engine, Graph, Memory, Setup, Town, numbers};

#[derive(Debug, PartialEq)]
pub enum Expected<C> {
    Costs(C),
    NoPath,
    Fails(Fault),
}
use Expected::{Costs, Fails, NoPath};

#[track_caller]
pub fn check<C: AnyCost>(
    setups: impl Iterator<Item = Setup>,
    mut graph: Graph<C>,
    expected: Expected<C>,
) {
    for setup in setups {
        for eager in [false, true] {
            graph.eager = eager;
            let found = match setup.run(&mut graph).verdict {
                Verdict::Optimal(path) => Costs(path.cost),
                Verdict::Unsolvable => NoPath,
                Verdict::Failed(fault) => Fails(fault),
                other => panic!("{setup:?}: {other:?}"),
            };
            assert_eq!(found, expected, "{setup:?}");
        }
    }
}

#[test]
fn the_start_is_the_goal() {
    check(Setup::all(), Graph::new(&[(0, 1, 5)], &[0]), Costs(0));
}

#[test]
fn no_start_and_several_starts() {
    let graph = Graph::new(&[(0, 3, 9), (1, 3, 4), (2, 3, 7)], &[3]);
    check(Setup::all(), Graph { starts: vec![], ..graph.clone() }, NoPath);
    check(Setup::all(), Graph { starts: vec![0, 1, 1, 2], ..graph }, Costs(4));
}

#[test]
fn a_sum_does_not_wrap() {
    check(
        Setup::all(),
        Graph::<u8>::new(&[(0, 1, 200), (1, 2, 100), (0, 2, 250)], &[2]),
        Costs(250),
    );
    check(Setup::all(), Graph::<u8>::new(&[(0, 1, 200), (1, 2, 55)], &[2]), Costs(255));
}

#[test]
fn an_overflow_cannot_beat_the_highest_cost_that_fits() {
    let graph = Graph::<u8>::new(&[(0, 1, 200), (1, 3, 100), (0, 2, 255)], &[2, 3]);
    check(Setup::all(), graph, Costs(255));
}

#[test]
fn only_overflowing_paths_exist() {
    let graph = Graph::<u8>::new(&[(0, 1, 200), (1, 2, 100)], &[2]);
    check(Setup::all(), graph.clone(), Fails(Fault::Overflow));
    check(Setup::all(), graph.estimating(&[255, 100, 0]), Fails(Fault::Overflow));
}

#[test]
fn an_overflow_on_the_way_back_is_no_path() {
    let graph = Graph::<u8>::new(&[(0, 1, 200), (1, 0, 200)], &[2]);
    check(Setup::all().filter(|it| matches!(it.1, Memory::Hashed | Memory::Dense)), graph, NoPath);

    // This sum has no known lower bound, but without gains no loop can help.
    let step = (1_u32, Reverse(u32::MAX));
    let graph = Graph::new(&[(0, 1, step), (1, 0, step)], &[2]);
    check(Setup::all().filter(|it| it.0 == Engine::IdaStar), graph, NoPath);
}

#[test]
fn an_overflow_in_a_minor_part_cannot_hide_the_best_path() {
    let via = |direct| [(0, 1, (1_u8, 200_u8)), (1, 2, (1, 100)), (0, 2, direct)];
    check(Setup::all(), Graph::new(&via((3, 0)), &[2]), Fails(Fault::Overflow));
    check(Setup::all(), Graph::new(&via((2, 250)), &[2]), Costs((2, 250)));
    let arrays = via((3, 0)).map(|(a, b, cost)| (a, b, <[u8; 2]>::from(cost)));
    let verdict = Searcher::new().astar(Graph::new(&arrays, &[2])).verdict;
    assert_eq!(verdict, Verdict::Failed(Fault::Overflow));
}

#[test]
fn an_inconsistent_estimate_reopens() {
    let graph = Graph::new(&[(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)], &[3]);
    check(Setup::all(), graph.estimating(&[9, 6, 0, 0]), Costs(9));
}

#[test]
fn cycles_that_cost_nothing() {
    let edges = [(0, 1, 1), (1, 1, 0), (1, 2, 1), (0, 3, 0), (3, 0, 0)];
    check(Setup::for_cycles(), Graph::new(&edges, &[2]), Costs(2));
    check(Setup::for_cycles(), Graph::new(&edges, &[4]), NoPath);
}

#[test]
fn a_cycle_past_the_cost_limit_hides_no_path() {
    let graph = Graph { cost_limit: Some(5), ..Graph::new(&[(0, 1, 3), (1, 0, 3)], &[2]) };
    check(Setup::for_cycles(), graph, NoPath);
}

#[test]
fn states_with_one_hash_are_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    let line = problem([Colliding(0)], |at| [(Colliding(at.0 + 1), 1_u32)], |at| at.0 == 20);
    assert_eq!(Searcher::new().ida_star(line.clone()).cost(), Some(20));
    assert_eq!(Searcher::new().astar(line).cost(), Some(20));
}

#[test]
fn a_stale_entry_is_neither_expanded_nor_goal_tested() {
    for setup in Setup::remembering().filter(|it| !Engine::SOLVERS.contains(&it.0)) {
        let mut graph = Graph::new(&[(0, 1, 8), (0, 2, 1), (0, 3, 12), (2, 1, 1)], &[]);
        assert_eq!(setup.run(&mut graph).verdict, Verdict::Unsolvable);
        assert_eq!(graph.expanded, [0, 2, 1, 3], "{setup:?}");
        assert_eq!(graph.goal_tested, [0, 2, 1, 3], "{setup:?}");
    }
}

#[test]
fn a_long_chain_needs_no_call_stack() {
    let chain: Vec<_> = (0..50_000).map(|n| (n, n + 1, 1)).collect();
    let run = move || check(Setup::all(), Graph::new(&chain, &[50_000]), Costs(50_000));
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn ida_star_leaps_along_a_corridor_but_not_into_the_maze_behind_it() {
    let moves = |&(depth, id): &(u32, u64)| {
        (0..if depth < 1000 { 1 } else { 2 })
            .map(move |turn| ((depth + 1, id.wrapping_mul(2) + turn), 1))
    };
    let outcome = Searcher::new().ida_star(problem([(0, 0)], moves, |&at| at == (1010, 0)));
    assert_eq!(outcome.cost(), Some(1010));
    assert!(outcome.stats.expanded < 200_000, "{:?}", outcome.stats);
}

/// The dead ends make a pass so long that it is abandoned, for some sizes at its very last state.
#[test]
fn ida_star_repeats_an_abandoned_pass_from_the_start() {
    for (corridor, dead_ends) in (8..16).flat_map(|len| (0..130).map(move |ends| (len, ends))) {
        let goal = corridor + dead_ends + 1;
        let mut edges = vec![(0, goal, 1000)];
        edges.extend((0..corridor).map(|at| (at, at + 1, 1)));
        edges.extend((corridor + 1..goal).map(|end| (corridor, end, 0)));
        let outcome = Setup(Engine::IdaStar, Memory::Hashed).run(&mut Graph::new(&edges, &[goal]));
        assert_eq!(outcome.cost(), Some(1000), "{corridor} {dead_ends}");
    }
}

#[test]
fn the_path_names_the_cheaper_of_two_parallel_edges() {
    for setup in Setup::all() {
        for (edges, cheap) in [([(0, 1, 1), (0, 1, 9)], 0), ([(0, 1, 9), (0, 1, 1)], 1)] {
            let outcome = setup.run(&mut Graph::new(&edges, &[1]));
            assert_eq!(outcome.path().unwrap().actions, [cheap], "{setup:?}");
        }
    }
}

#[test]
fn ties_head_for_the_goal_on_an_open_grid() {
    let side = 120_usize;
    let mut edges = vec![];
    for at in 0..side * side {
        let right = (at % side + 1 < side).then_some(at + 1);
        let down = (at / side + 1 < side).then_some(at + side);
        edges.extend(right.into_iter().chain(down).flat_map(|to| [(at, to, 1), (to, at, 1)]));
    }
    let manhattan: Vec<_> =
        (0..side * side).map(|at| (238 - at % side - at / side) as i32).collect();
    let mut grid = Graph::new(&edges, &[side * side - 1]).estimating(&manhattan);
    for setup in Setup::all().filter(|setup| setup.0 != Engine::Dijkstra) {
        let outcome = setup.run(&mut grid);
        assert_eq!(outcome.cost(), Some(238));
        assert!(outcome.stats.expanded <= 240, "{setup:?}: {:?}", outcome.stats);
    }
}

#[test]
fn a_negative_step_is_an_error_except_in_branch_and_bound() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, -5), (0, 2, 2)], &[2]).estimating(&[-4, -5, 0]);
    check(Setup::all().filter(|it| it.allows_gains()), graph.clone(), Costs(-4));
    check(Setup::all().filter(|it| !it.allows_gains()), graph, Fails(Fault::NegativeStep));
}

#[test]
fn maximising_goes_on_past_a_goal() {
    let edges = [(0, 1, Reverse(2_u8)), (1, 2, Reverse(3)), (0, 2, Reverse(4))];
    let graph = Graph::new(&edges, &[0, 1, 2]).estimating(&[9, 9, 0].map(Reverse));
    check(Setup::all().filter(|it| it.allows_gains()), graph, Costs(Reverse(5)));
}

#[test]
fn with_no_estimate_nothing_is_assumed() {
    let edges = [(0, 2, Reverse(5_u8)), (0, 1, Reverse(1)), (1, 2, Reverse(100))];
    let graph = Graph::new(&edges, &[2]).estimating(&[]);
    check(Setup::all().filter(|it| it.allows_gains()), graph, Costs(Reverse(101)));

    struct Plain([(usize, usize, Reverse<u8>); 3]);

    impl Problem for Plain {
        type State = usize;
        type Action = ();
        type Cost = Reverse<u8>;

        fn starts(&mut self) -> impl IntoIterator<Item = usize> {
            [0]
        }

        fn successors(&mut self, &at: &usize, next: &mut impl Successors<usize, (), Self::Cost>) {
            self.0.iter().filter(|it| it.0 == at).for_each(|it| next.step((), it.1, it.2));
        }

        fn is_goal(&mut self, &at: &usize) -> bool {
            at == 2
        }
    }

    let out = |&at: &usize| edges.into_iter().filter(move |it| it.0 == at).map(|it| (it.1, it.2));
    let (closures, mut searcher) = (problem([0], out, |&at| at == 2), Searcher::new());
    let outcomes = [
        searcher.branch_and_bound(Plain(edges)),
        searcher.depth_first(Plain(edges)),
        searcher.branch_and_bound(closures.clone()),
        searcher.depth_first(closures),
    ];
    assert_eq!(outcomes.map(|it| it.cost()), [Some(Reverse(101)); 4]);
}

#[test]
fn a_negative_cycle_is_a_prompt_fault() {
    for len in [1, 2, 7, 300] {
        let mut edges: Vec<_> = (0..len).map(|at| (at, (at + 1) % len, 1)).collect();
        edges[0].2 = -(len as i32);
        edges.push((len - 1, len, 5));
        for estimates in [vec![], vec![-1_000_000_000; len + 1]] {
            let mut graph = Graph::new(&edges, &[len]).estimating(&estimates);
            for setup in Setup::for_cycles().filter(|it| it.allows_gains()) {
                let outcome = setup.run(&mut graph);
                assert_eq!(outcome.verdict, Verdict::Failed(Fault::NegativeCycle), "{setup:?}");
                assert!(outcome.stats.expanded <= 20 * len as u64, "{setup:?} {outcome:?}");
            }
        }
    }
}

#[test]
fn a_path_that_contradicts_its_estimates_is_not_optimal() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1)], &[2]);
    for estimates in [[9, 0, 0], [0, 9, 0], [0, 0, 9]] {
        for setup in Setup::all().filter(|setup| setup.0 != Engine::Dijkstra) {
            let outcome = setup.run(&mut graph.clone().estimating(&estimates));
            assert!(matches!(outcome.verdict, Verdict::Contradicted(_)), "{setup:?} {outcome:?}");
            assert_eq!((outcome.cost(), outcome.best().map(|path| path.cost)), (None, Some(2)));
        }
    }
}

#[test]
fn a_panic_leaves_the_searcher_fit_for_the_next_search() {
    for engine in Engine::all() {
        let mut searcher = Searcher::new();
        for cost in [-1, 1] {
            let steps =
                move |n| Box::new([Some((n + 1, cost)), None].into_iter().map(Option::unwrap)) as _;
            let mut broken = numbers(&steps, -1);
            let ended = catch_unwind(AssertUnwindSafe(|| engine.run(&mut searcher, &mut broken)));
            assert!(ended.is_err() || ended.unwrap().best().is_none());
        }

        let mut sound = numbers(&|n| Box::new((n < 3).then_some((n + 1, 2)).into_iter()), 3);
        assert_eq!(engine.run(&mut searcher, &mut sound).cost(), Some(6), "{engine:?}");
    }
}

#[test]
fn scaling_is_exact_for_the_largest_integers() {
    assert_eq!(u128::MAX.scale(1, 3), u128::MAX / 3);
    assert_eq!((u128::MAX / 3).scale(3 << 16, 2 << 16), u128::MAX / 2);
    assert_eq!((1_u128 << 127).scale(1 << 16, 1 << 16), 1 << 127);
    assert_eq!(u128::MAX.scale(2, 1), u128::MAX);
}

#[test]
fn a_duration_is_a_cost() {
    let [short, long] = [Duration::from_millis(600), Duration::from_millis(1300)];
    let graph = Graph::new(&[(0, 1, short), (1, 2, short), (0, 2, long)], &[2]);
    assert_eq!(Searcher::new().astar(graph).cost(), Some(2 * short));
}

#[test]
fn a_gain_that_overflows_is_an_error() {
    let edges = [(0, 1, Reverse(200_u8)), (1, 2, Reverse(100)), (0, 2, Reverse(250))];
    let graph = Graph::new(&edges, &[2]).estimating(&[255, 100, 0].map(Reverse));
    check(Setup::all().filter(|it| it.allows_gains()), graph, Fails(Fault::Overflow));
}

#[test]
fn a_dense_index_out_of_range_is_an_error() {
    let graph = Graph::new(&[(0, 7, 1)], &[7]);
    let outcome = Searcher::dense(7, |town: &Town| town.0).dijkstra(graph);
    assert_eq!(outcome.verdict, Verdict::Failed(Fault::IndexOutOfRange));
}

#[test]
fn a_bad_weight_is_an_error() {
    for weight in [0.5, f64::NAN, 1e9] {
        let outcome = Searcher::new().weighted_astar(Graph::new(&[(0, 1, 1)], &[1]), weight);
        assert_eq!(outcome.verdict, Verdict::Failed(Fault::BadWeight));
    }
}

#[test]
fn states_may_own_memory() {
    let grow = |word: &String| ["a", "bb"].map(|more| (format!("{word}{more}"), 1));
    let outcome = astar(String::new(), grow, |_| 0, |word| word == "abba");
    assert_eq!(outcome.path().unwrap().states, ["", "a", "abb", "abba"]);
}

/// Counting to ten costs 1 a step; giving up on the way costs 2 for each step that is left.
struct Impatient;

impl Problem for Impatient {
    type State = u32;
    type Action = &'static str;
    type Cost = u32;

    fn starts(&mut self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn successors(&mut self, &n: &u32, next: &mut impl Successors<u32, &'static str, u32>) {
        next.finish("give up", 10, if n == 7 { 3 } else { 2 * (10 - n) });
        next.step_with_estimate("count", n + 1, 1, 9 - n);
    }

    fn is_goal(&mut self, &n: &u32) -> bool {
        n == 10
    }
}

#[test]
fn a_finish_is_announced_and_ends_the_search_when_nothing_can_beat_it() {
    for engine in 0..3 {
        let mut announced = vec![];
        let mut searcher = Searcher::new().observer(|progress| {
            announced.extend(progress.best.filter(|_| progress.improved));
        });
        let outcome = match engine {
            0 => searcher.branch_and_bound(Impatient),
            1 => searcher.depth_first(Impatient),
            _ => searcher.astar(Impatient),
        };
        assert_eq!(outcome.path().unwrap().actions.last(), Some(&"give up"));
        assert_eq!(outcome.stats.expanded, 8);
        assert_eq!(announced, [20, 19, 18, 17, 16, 15, 14, 10]);
    }
    assert_eq!(Searcher::new().ida_star(Impatient).cost(), Some(10));
}
