//! The pooled bound, the moves and both searches, against an exhaustive search that knows only the rules.

use std::collections::HashMap;

use fastrand::Rng;

use super::costs::Costs;
use super::pooled::{self, LANES, Lanes, Long, Short, upper_bounds};
use super::state::{State, minutes_to_build};
use super::{Job, priced};
use crate::{Algorithm, Blueprint, Budget, Factory, Mineral, Options, Plan, Scenario};
use crate::{Solution, replay, solve};

/// The most further geodes, with no pruning at all.
pub fn exhaustive(
    blueprint: &Blueprint,
    factory: Factory,
    left: u32,
    known: &mut HashMap<Factory, u32>,
) -> u32 {
    if left < 2 {
        return 0;
    }
    if let Some(&most) = known.get(&factory) {
        return most;
    }
    let mut most = 0;
    for robot in Mineral::ALL.map(Some).into_iter().chain([None]) {
        if let Ok(mut next) = factory.tick(blueprint, robot) {
            let gain = std::mem::take(&mut next.robots[Mineral::Geode]) * (left - 1);
            most = most.max(gain + exhaustive(blueprint, next, left - 1, known));
        }
    }
    known.insert(factory, most);
    most
}

pub fn random_case(rng: &mut Rng, max_minutes: u32) -> (Blueprint, Scenario) {
    let (dearest, richest) = (rng.u32(1..12), rng.u32(..25));
    let costs = [5, 5, 5, dearest, 5, dearest].map(|most| rng.u32(..=most.min(dearest)));
    let robots = [rng.u32(..5), rng.u32(..6), rng.u32(..4), 0];
    let stock = [rng.u32(..=richest), rng.u32(..=richest), rng.u32(..=richest / 2), 0];
    let scenario = Scenario::new(rng.u32(..=max_minutes)).unwrap();
    (
        Blueprint::new(1, costs).unwrap(),
        scenario.with_robots(robots).unwrap().with_stock(stock).unwrap(),
    )
}

/// The bound of `scenario`'s start, in a lane beside another state.
fn bound<L: Lanes>(blueprint: &Blueprint, scenario: &Scenario, beside: &Scenario) -> u64 {
    let mut states = [State::end(); LANES];
    (states[2], states[5]) = (State::new(scenario), State::new(beside));
    upper_bounds::<L>(&Costs::new(blueprint), &states).get(2) as u64
}

pub fn cases(usual: u32) -> u32 {
    std::env::var("CASES").map_or(usual, |it| it.parse().unwrap())
}

#[test]
fn the_bound_and_the_solver_agree_with_exhaustive_search() {
    let rng = &mut Rng::with_seed(1);
    let (mut tight, total) = (0, cases(12_000));
    for _ in 0..total {
        let ((blueprint, scenario), (_, other)) = (random_case(rng, 8), random_case(rng, 20));
        let exact =
            exhaustive(&blueprint, scenario.start(), scenario.minutes(), &mut HashMap::new())
                .into();
        for beside in [&scenario, &other] {
            assert!(
                bound::<Short>(&blueprint, &scenario, beside) >= exact,
                "{blueprint} {scenario:?}"
            );
            assert!(
                bound::<Long>(&blueprint, &scenario, beside) >= exact,
                "{blueprint} {scenario:?}"
            );
        }
        tight += u32::from(bound::<Long>(&blueprint, &scenario, &scenario) == exact);
        let solution = solve(&blueprint, &scenario, &Options::default());
        assert_eq!(solution.optimal().unwrap().geodes, exact, "{blueprint} {scenario:?}");
    }
    assert!(tight > total / 2, "{tight}");
}

/// Runs the long search and the priced one on their own, and checks their plans.
#[track_caller]
fn check_both_searches(blueprint: &Blueprint, scenario: &Scenario, exact: u64) {
    let options = &Options::default();
    let job = &Job { blueprint, scenario, options, wants_builds: true, threads: 1 };
    let long =
        &mut pooled::search::<Long, search_core::Pareto>(scenario, options, Budget::default());
    let idle = Plan { builds: Vec::new(), geodes: scenario.given_geodes() };
    let solutions = [
        pooled::solve::<Long, _>(long, job),
        priced::solve(job, Budget::default(), &idle, scenario.conceivable_geodes()),
    ];
    for plan in solutions.iter().map(Solution::optimal).map(Option::unwrap) {
        let replayed = replay(blueprint, scenario, &plan.builds).unwrap().geodes();
        assert_eq!([plan.geodes, replayed], [exact; 2], "{blueprint} {scenario:?}");
    }
}

/// Long enough for the steady state, where only the textbook can give exact values.
#[test]
fn the_long_bound_and_both_searches_agree_with_the_textbook() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..cases(12_000) / 10 {
        let (blueprint, scenario) = random_case(rng, 19);
        let exact =
            solve(&blueprint, &scenario, &Algorithm::AStar.into()).optimal().unwrap().geodes;
        for bound in [bound::<Short>, bound::<Long>] {
            assert!(bound(&blueprint, &scenario, &scenario) >= exact, "{blueprint} {scenario:?}");
        }
        check_both_searches(&blueprint, &scenario, exact);
    }
}

#[test]
fn both_searches_agree_with_the_table_of_long_runs() {
    for row in include_str!("../../tests/tables/long.tsv").lines().skip(1).step_by(4) {
        let row: Vec<u32> = row.split('\t').map(|it| it.parse().unwrap()).collect();
        let blueprint = Blueprint::new(1, row[..6].try_into().unwrap()).unwrap();
        check_both_searches(&blueprint, &Scenario::new(row[6]).unwrap(), row[7].into());
    }
}

#[test]
fn throwing_away_spare_stock_loses_no_geode() {
    let (rng, mut clamped) = (&mut Rng::with_seed(3), 0);
    for _ in 0..cases(12_000) / 2 {
        let (blueprint, scenario) = random_case(rng, 9);
        let state = State::<u128>::new(&scenario).clamped(&Costs::new(&blueprint));
        let (rich, mut poor) = (scenario.start(), scenario.start());
        super::state::MINED.iter().for_each(|&it| poor.stock[it] = state.stock(it) as u32);
        if poor != rich {
            let most = |it| exhaustive(&blueprint, it, scenario.minutes(), &mut HashMap::new());
            assert_eq!(most(poor), most(rich), "{blueprint} {scenario:?}");
            clamped += 1;
        }
    }
    assert!(clamped > 1000);
}

#[test]
fn a_mining_robot_is_left_out_for_its_stock_only_if_that_is_never_short() {
    for (top, robots, stock) in
        (2..7).flat_map(|top| (0..top * 60).map(move |it| (top, it % top, it / top)))
    {
        // An obsidian robot is free, so it can be built at once.
        let (blueprint, minutes) = (Blueprint::new(1, [0, 0, 0, 0, 0, top]).unwrap(), 10);
        let scenario = Scenario::new(minutes).unwrap().with_robots([0, 0, robots, 0]).unwrap();
        let state = State::<u64>::new(&scenario.with_stock([0, 0, stock, 0]).unwrap());
        let is_ever_short = (0..minutes - 1).any(|past| stock + robots * past < top * (past + 1));
        let waits = state.waits(&Costs::new(&blueprint));
        assert_eq!(waits.is_worthwhile(Mineral::Obsidian), is_ever_short, "{top} {robots} {stock}");
    }
}

#[test]
fn crediting_the_lag_on_time_would_be_too_low() {
    let blueprint = Blueprint::new(1, [3, 3, 2, 4, 1, 1]).unwrap();
    let scenario = Scenario::new(5).unwrap().with_robots([3, 5, 0, 0]).unwrap();
    let scenario = scenario.with_stock([6, 22, 1, 0]).unwrap();
    assert_eq!(exhaustive(&blueprint, scenario.start(), 5, &mut HashMap::new()), 6);
    assert!(bound::<Short>(&blueprint, &scenario, &scenario) >= 6);
    assert!(bound::<Long>(&blueprint, &scenario, &scenario) >= 6);
}

#[test]
fn multiplying_by_an_inverse_divides_exactly() {
    for missing in 1..=1000 {
        assert!(minutes_to_build(missing, 0) > 1000);
        for robots in 1..=1000 {
            assert_eq!(minutes_to_build(missing, robots), (missing + robots - 1) / robots + 1);
            assert!(minutes_to_build(1 - missing * missing, robots - 1) <= 1);
        }
    }
}
