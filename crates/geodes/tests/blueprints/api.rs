//! The public types work with the standard library's traits.

use std::collections::HashSet;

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
