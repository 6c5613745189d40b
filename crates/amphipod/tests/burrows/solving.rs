use amphipod::textbook::Textbook;
use amphipod::{Algorithm, Budget, Burrow, Error, Options, Shape, Status, parse, replay, solve};
use fastrand::Rng;
use indoc::indoc;

use crate::{burrow, random_burrow};

/// The least energy, once its plan has been replayed.
fn least(burrow: &Burrow, algorithm: Algorithm) -> Option<u64> {
    match solve(burrow, &algorithm.into()).status {
        Status::Optimal(plan) => {
            let (end, energy) = replay(burrow, &plan.moves).unwrap();
            assert!(end.is_sorted() && energy == plan.energy, "{burrow}");
            Some(energy)
        }
        Status::Unsolvable => None,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn check(burrow: &Burrow, expected: &str) {
    assert_eq!(least(burrow, Algorithm::Auto), expected.parse().ok(), "\n{burrow}");
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn the_example_under_every_algorithm() {
    let example = parse(indoc! {"
        #############
        #...........#
        ###B#C#B#D###
          #A#D#C#A#
          #########
    "})
    .unwrap();
    assert_eq!((amphipod::part1(&example), amphipod::part2(&example)), (Ok(12521), Ok(44169)));
    for algorithm in Algorithm::ALL {
        assert_eq!(least(&example, algorithm), Some(12521));
        assert_eq!(least(&example.unfold().unwrap(), algorithm), Some(44169));
    }
}

#[test]
fn every_start_of_the_puzzle() {
    for row in rows(include_str!("../tables/starts.tsv")) {
        let start = burrow("...........", 2, row[0]);
        check(&start, row[1]);
        check(&start.unfold().unwrap(), row[2]);
    }
}

/// No answer changes if a rule stops pruning, so this counts the work instead.
#[test]
fn the_rules_keep_the_search_small() {
    let expanded = |row: Vec<&str>| {
        let unfolded = burrow("...........", 2, row[0]).unfold().unwrap();
        solve(&unfolded, &Options::default()).stats.expanded
    };
    let all: Vec<u64> = rows(include_str!("../tables/starts.tsv")).map(expanded).collect();
    let (mean, worst) = (all.iter().sum::<u64>() / all.len() as u64, all.iter().max().unwrap());
    assert!(mean <= 52 && *worst <= 1400, "{mean} {worst}");
}

#[test]
fn other_shapes_and_weights() {
    for row in rows(include_str!("../tables/shapes.tsv")) {
        let ends = row[0].len() + 1 - 2 * row[1].split('/').count();
        check(&burrow(row[0], ends / 2, row[1]), row[2]);
    }
    for row in rows(include_str!("../tables/geometry.tsv")) {
        let weights: Vec<_> = row[3].split(',').map(|it| it.parse().unwrap()).collect();
        check(
            &burrow(row[0], row[2].parse().unwrap(), row[1]).with_weights(&weights).unwrap(),
            row[4],
        );
    }
}

#[test]
fn a_pod_that_is_to_get_through_may_have_to_wait_first() {
    check(&burrow("...........", 2, "DDDB/CCBC/ABAD/BACA"), "46772");
}

#[test]
fn pinned_pods_that_stand_back_to_back() {
    let split = parse(indoc! {"
        #############
        #...A...D...#
        ###.#C#B#.###
          #A#B#C#D#
          #########
    "})
    .unwrap();
    assert!(least(&split, Algorithm::Auto).is_some());
    assert_eq!(least(&split, Algorithm::Auto), least(&split, Algorithm::Dijkstra));
}

/// `CASES` sets how many, for a longer run than CI's.
#[test]
fn auto_agrees_with_the_textbook_on_random_burrows() {
    let rng = &mut Rng::with_seed(1);
    let cases = std::env::var("CASES").map_or(2500, |it| it.parse().unwrap());
    let budget = Budget::default().expansions(100_000);
    let textbook = Options { budget, ..Algorithm::AStar.into() };
    let (mut solved, mut unsolvable) = (0, 0);
    for _ in 0..cases {
        let burrow = random_burrow(rng, 13);
        let expected = match solve(&burrow, &textbook).status {
            Status::Optimal(plan) => Some(plan.energy),
            Status::Unsolvable => None,
            _ => continue,
        };
        assert_eq!(least(&burrow, Algorithm::Auto), expected, "\n{burrow}{:?}", burrow.weights());
        *(if expected.is_some() { &mut solved } else { &mut unsolvable }) += 1;

        let hurried =
            Options { budget: Budget::default().expansions(rng.u64(..30)), ..Options::default() };
        if let Status::Stopped { bound, .. } = solve(&burrow, &hurried).status {
            assert!(expected.is_none_or(|energy| bound <= energy), "\n{burrow}");
        }
    }
    assert!(solved > cases / 3 && unsolvable > cases / 10, "{solved} {unsolvable}");
}

#[test]
fn the_textbook_estimate_is_consistent_and_changes_no_answer() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..150 {
        let burrow = random_burrow(rng, 6);
        let report = search_core::check_estimate(Textbook(&burrow), &Budget::default()).unwrap();
        assert!(report.is_consistent(), "{report:?}");
        assert_eq!(least(&burrow, Algorithm::AStar), least(&burrow, Algorithm::Dijkstra));
    }
}

#[test]
fn no_answer_is_a_typed_error() {
    assert_eq!(amphipod::part1(&burrow("...C.A...", 2, ".A/BB/.C")), Err(Error::Unsolvable));
    assert_eq!(amphipod::part2(&burrow(".......", 2, "AB/BA")), Err(Error::NoPart2));
}

#[test]
fn the_hard_case_stops_within_a_small_memory_budget_and_has_a_plan() {
    let hard =
        burrow("...............", 2, "CAAADAAA/BBDBBBBB/CCCCACCC/DEBFADDD/EEEEDEEE/FFFFDFFF");
    let options = Options { budget: Budget::default().memory(4 << 20), ..Options::default() };
    let solution = solve(&hard, &options);
    let Status::Stopped { limit: amphipod::Limit::Memory, best: Some(plan), bound } =
        solution.status
    else {
        panic!("{:?}", solution.status);
    };
    let (end, energy) = replay(&hard, &plan.moves).unwrap();
    assert!(end.is_sorted() && energy == plan.energy);
    assert!((bound..=energy).contains(&7_183_824));
    assert!(solution.stats.peak_bytes <= (4 << 20) * 101 / 100);
}

#[test]
fn generated_burrows_are_seeded_shuffled_and_solvable() {
    for seed in 0..40 {
        let puzzle = amphipod::generate(Shape::PUZZLE, seed);
        assert_eq!(puzzle, amphipod::generate(Shape::PUZZLE, seed));
        assert!(amphipod::part1(&puzzle).unwrap() > 0 && amphipod::part2(&puzzle).is_ok());
    }
    for (rooms, depth, end) in [(2, 1, 1), (2, 8, 1), (4, 8, 2), (6, 8, 1), (6, 3, 3)] {
        let other = amphipod::generate(Shape::new(rooms, depth, [end; 2]).unwrap(), 1);
        assert!(amphipod::part1(&other).unwrap() > 0, "\n{other}");
    }
}
