//! The public types work with the standard library's traits.

use std::collections::HashSet;

use geodes::{Blueprints, Budget, Puzzle, Status};
use geodes::{Build, IllegalBuild, Mineral, Options, Scenario, Solver, parse, replay, solve};

use crate::EXAMPLE;

type AnyError = Box<dyn std::error::Error + Send + Sync>;

#[test]
fn a_solver_crosses_threads_and_its_solutions_go_into_sets() {
    let (blueprint, options) = (parse(EXAMPLE).unwrap()[0], Options::default());
    let mut solver = Solver::new(&Scenario::PART1, &options);
    let other = std::thread::scope(|scope| scope.spawn(move || solver.solve(&blueprint)).join());
    let own = solve(&blueprint, &Scenario::PART1, &options);
    assert_eq!(HashSet::from([other.unwrap(), own]).len(), 1);
}

#[test]
fn a_build_prints_and_errors_can_be_boxed() {
    let build = Build { minute: 1, robot: Mineral::Clay };
    assert_eq!(build.to_string(), "1 clay");
    let geodes = || -> Result<u64, AnyError> {
        Ok(replay(&parse(EXAMPLE)?[0], &Scenario::new(9)?, &[build])?.geodes())
    };
    assert!(geodes().unwrap_err().is::<IllegalBuild>());
}

#[test]
fn the_puzzle_trait_scores_each_part_from_any_start() {
    let usual = Blueprints::parse(EXAMPLE).unwrap();
    assert_eq!([1, 2].map(|part| usual.answer(part).unwrap()), [33, 3472].map(Status::Optimal));

    // One geode in stock adds one to each blueprint: 57 x 63.
    let scenario = usual.scenario.with_stock([0, 0, 0, 1]).unwrap();
    let stocked = Blueprints { scenario, ..usual };
    let part = stocked.part(2).unwrap();
    let plans = part.solve(&Options::default()).unwrap().status.into_best().unwrap();
    assert_eq!((plans.total, part.replay(&plans)), (3591, Ok(3591)));
    assert_eq!(stocked.answer(2), Ok(Status::Optimal(3591)));

    let hurried = Options { budget: Budget::default().expansions(1), ..Options::default() };
    let Status::Stopped { best: Some(best), bound, .. } = part.solve(&hurried).unwrap().status
    else {
        panic!("one expansion proves nothing here");
    };
    assert!(part.replay(&best) == Ok(best.total) && (best.total..=bound).contains(&3591));
}
