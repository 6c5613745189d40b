use fastrand::Rng;
use geodes::textbook::Textbook;
use geodes::{Algorithm, Blueprint, Budget, Build, Error, Mineral, Options, Rule, Scenario};
use geodes::{Scoring, Status, parse, replay, solve};

use crate::EXAMPLE;

/// The most geodes, once their plan has been replayed.
fn most(blueprint: &Blueprint, scenario: &Scenario, algorithm: Algorithm) -> u64 {
    let solution = solve(blueprint, scenario, &algorithm.into());
    let plan = solution.optimal().unwrap();
    assert_eq!(replay(blueprint, scenario, &plan.builds).unwrap().geodes(), plan.geodes);
    plan.geodes
}

#[track_caller]
fn check(costs: [u32; 6], scenario: Scenario, expected: u32) {
    let geodes = most(&Blueprint::new(1, costs).unwrap(), &scenario, Algorithm::Auto);
    assert_eq!(geodes, u64::from(expected), "{costs:?} {scenario:?}");
}

fn minutes(minutes: u32) -> Scenario {
    Scenario::new(minutes).unwrap()
}

/// Each row's costs, and its other numbers.
fn rows(table: &str) -> impl Iterator<Item = ([u32; 6], Vec<u32>)> {
    table.lines().skip(1).map(|line| {
        let numbers: Vec<_> = line.split(['\t', ',']).map(|it| it.parse().unwrap()).collect();
        (numbers[..6].try_into().unwrap(), numbers[6..].to_vec())
    })
}

#[test]
fn the_example_under_every_algorithm() {
    let blueprints = parse(EXAMPLE).unwrap();
    assert_eq!((geodes::part1(&blueprints), geodes::part2(&blueprints)), (Ok(33), Ok(3472)));
    for algorithm in Algorithm::ALL {
        assert_eq!(most(&blueprints[0], &Scenario::PART1, algorithm), 9);
    }
    let textbook = solve(&blueprints[1], &Scenario::PART2, &Algorithm::AStar.into());
    assert_eq!(textbook.optimal().unwrap().geodes, 62);
    assert!(textbook.stats.peak_bytes < 200_000_000);
}

#[test]
fn the_tables() {
    for (costs, rest) in rows(include_str!("../tables/puzzle-range-sample.tsv")) {
        check(costs, Scenario::PART1, rest[0]);
        check(costs, Scenario::PART2, rest[1]);
    }
    let tables = [
        include_str!("../tables/odd-costs.tsv"),
        include_str!("../tables/extreme-costs.tsv"),
        include_str!("../tables/long.tsv"),
    ];
    for (costs, rest) in tables.into_iter().flat_map(rows) {
        check(costs, minutes(rest[0]), rest[1]);
    }
    for (costs, rest) in rows(include_str!("../tables/custom-starts.tsv")) {
        let scenario = minutes(rest[0]).with_robots(rest[1..5].try_into().unwrap()).unwrap();
        check(costs, scenario.with_stock(rest[5..9].try_into().unwrap()).unwrap(), rest[9]);
    }
}

#[test]
fn popular_shortcuts_would_be_wrong() {
    check([4, 3, 3, 10, 3, 5], minutes(24), 12); // a bound that is too low
    check([2, 1, 1, 1, 3, 1], minutes(14), 22); // always build an affordable geode robot
    check([2, 3, 3, 3, 3, 1], minutes(24), 92); // the same
    check([4, 3, 2, 5, 2, 10], minutes(24), 15); // always build an affordable obsidian robot
    check([1, 1, 2, 1, 1, 1], minutes(7), 1); // never wait when something is affordable
    check([3, 1, 1, 1, 6, 4], minutes(23), 55); // clamp stock at three times the top cost
    check([2, 1, 4, 2, 4, 3], minutes(11), 1); // keep the best 1,000 states a minute
}

#[test]
fn odd_prices_do_not_blow_up_a_short_search() {
    let blueprint = Blueprint::new(1, [3, 5, 2, 1, 6, 5]).unwrap();
    let scenario =
        minutes(32).with_robots([0, 1, 0, 4]).unwrap().with_stock([32, 31, 16, 34]).unwrap();
    let solution = solve(&blueprint, &scenario, &Options::default());
    assert!(solution.optimal().is_some() && solution.stats.expanded < 100_000);
}

/// No answer changes if a bound gets weaker, so this counts the work instead.
#[test]
fn the_bounds_keep_the_search_small() {
    let expanded = |horizon: u32| {
        let solve =
            |it: Blueprint| solve(&it, &minutes(horizon), &Options::default()).stats.expanded;
        geodes::generate(1).take(300).map(solve).sum::<u64>() / 30
    };
    // In tenths of an expansion for each blueprint.
    let work = [24, 32, 50].map(expanded);
    assert!(work[0] <= 42 && work[1] <= 220 && work[2] <= 400, "{work:?}");
}

#[test]
fn scarce_ore_is_proven_in_few_expansions() {
    let options = Options { budget: Budget::default().expansions(300_000), ..Options::default() };
    for (costs, horizon, geodes) in
        [([2, 6, 13, 24, 27, 7], 64, 480), ([9, 2, 26, 3, 23, 9], 100, 1241)]
    {
        let (blueprint, scenario) = (Blueprint::new(1, costs).unwrap(), minutes(horizon));
        let solver = geodes::Solver::new(&scenario, &options);
        #[cfg(feature = "rayon")]
        let solver = solver.threads(if horizon == 64 { 1 } else { 2 });
        let plan = { solver }.solve(&blueprint).optimal().unwrap().clone();
        let replayed = replay(&blueprint, &scenario, &plan.builds).unwrap().geodes();
        assert_eq!([plan.geodes, replayed], [geodes; 2]);
    }
}

#[test]
fn a_hard_blueprint_that_is_stopped_has_a_plan_near_its_bound() {
    let (blueprint, scenario) = (Blueprint::new(1, [5, 6, 18, 9, 26, 24]).unwrap(), minutes(100));
    let budgets = [Budget::default().expansions(50_000), Budget::default().memory(2 << 20)];
    for budget in budgets {
        let solution = solve(&blueprint, &scenario, &Options { budget, ..Options::default() });
        let Status::Stopped { best: Some(plan), bound, .. } = solution.status else { panic!() };
        assert_eq!(replay(&blueprint, &scenario, &plan.builds).unwrap().geodes(), plan.geodes);
        assert!((1160..=1171).contains(&plan.geodes) && (1171..1220).contains(&bound), "{bound}");
    }
}

#[test]
fn the_corners_of_the_limits() {
    let rich = minutes(1000).with_robots([1000; 4]).unwrap().with_stock([1_000_000; 4]).unwrap();
    check([1000; 6], rich, 2_000_000 + 999 * 1000 / 2);
    check([0; 6], minutes(1000).with_robots([0; 4]).unwrap(), 999 * 1000 / 2);
    check([1000; 6], minutes(1000), 0);
    check([1; 6], minutes(0), 0);
    assert!(Scenario::new(1001).is_err() && Blueprint::new(1, [1001; 6]).is_err());
    assert!(rich.with_robots([0, 1001, 0, 0]).is_err() && rich.with_stock([1_000_001; 4]).is_err());
    let last = Blueprint::new(Blueprint::HIGHEST_ID, [0; 6]).unwrap();
    assert_eq!(Scoring::QualitySum.add(u64::MAX - 5, &last, 1), Err(Error::Overflow));
}

/// Large numbers of every kind, on both sides of the line between narrow and wide lanes.
#[test]
fn auto_agrees_with_the_textbook_on_large_numbers() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let scale = [30, 100, 101, 1000][rng.usize(..4)];
        let mut amounts = |most: u32| [(); 4].map(|()| [0, most, rng.u32(..=most)][rng.usize(..3)]);
        let (robots, stock) =
            (amounts(scale), amounts([scale, 10_000, 1_000_000][scale as usize % 3]));
        let scenario =
            minutes(rng.u32(..11)).with_robots(robots).unwrap().with_stock(stock).unwrap();
        let blueprint =
            Blueprint::new(1, [(); 6].map(|()| rng.u32(..=1000.min(4 * scale)))).unwrap();
        let [auto, astar] =
            [Algorithm::Auto, Algorithm::AStar].map(|it| most(&blueprint, &scenario, it));
        assert_eq!(auto, astar, "{blueprint} {scenario:?}");
    }
}

#[test]
fn a_stopped_search_has_a_real_plan_and_a_true_bound() {
    let mut stopped = 0;
    for (blueprint, expansions) in geodes::generate(4).zip(0..60) {
        let scenario = minutes([32, 60, 300][expansions as usize % 3]);
        let options =
            Options { budget: Budget::default().expansions(expansions / 3), ..Options::default() };
        if let Status::Stopped { best, bound, .. } = solve(&blueprint, &scenario, &options).status {
            let (best, exact) = (best.unwrap(), most(&blueprint, &scenario, Algorithm::Auto));
            assert_eq!(replay(&blueprint, &scenario, &best.builds).unwrap().geodes(), best.geodes);
            assert!(best.geodes <= exact && exact <= bound);
            stopped += 1;
        }
    }
    assert!(stopped > 20);
}

#[test]
fn the_textbook_estimate_is_consistent_and_its_cost_gives_what_was_mined() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let blueprint = Blueprint::new(1, [(); 6].map(|()| rng.u32(..4))).unwrap();
        let scenario =
            minutes(rng.u32(..10)).with_robots([1, rng.u32(..3), 0, rng.u32(..3)]).unwrap();
        let model = Textbook::new(&blueprint, &scenario);
        assert!(search_core::check_estimate(model, &Budget::default()).unwrap().is_consistent());

        let outcome = search_core::Searcher::new().dijkstra(model);
        let path = outcome.path().unwrap();
        let at_work = &path.states[..path.actions.len()];
        let mined = Mineral::ALL
            .map(|it| at_work.iter().map(|state| state.factory().robots[it]).sum::<u32>());
        assert_eq!(model.mined(path.cost), mined);
    }
}

#[test]
fn what_is_lost_is_indexed_by_mineral_and_compared_by_geodes_first() {
    let blueprint = parse(EXAMPLE).unwrap()[0];
    let start = |robots: [u32; 4]| Scenario::PART1.with_robots(robots).unwrap();
    let model = Textbook::new(&blueprint, &start([1, 2, 3, 4]));
    let lost = |robots: [u32; 4]| model.lost(&start(robots).start());
    assert_eq!(Mineral::ALL.map(|it| model.ceiling() - lost([1, 2, 3, 4])[it]), [1, 2, 3, 4]);
    assert!(lost([0, 0, 0, 1]) < lost([9, 9, 9, 0]));
}

#[test]
fn a_replay_names_the_first_broken_rule() {
    let blueprint = parse(EXAMPLE).unwrap()[0];
    let broken = |builds: &[(u32, Mineral)]| {
        let builds: Vec<_> =
            builds.iter().map(|&(minute, robot)| Build { minute, robot }).collect();
        replay(&blueprint, &Scenario::PART1, &builds).err().map(|it| (it.index, it.rule))
    };
    let clay = Mineral::Clay;
    assert_eq!(broken(&[(3, clay), (24, clay)]), None);
    assert_eq!(
        broken(&[(3, clay), (4, clay)]),
        Some((1, Rule::Short { mineral: Mineral::Ore, needed: 2, stock: 1 }))
    );
    assert_eq!(broken(&[(9, clay), (9, clay)]), Some((1, Rule::TooEarly(9))));
    assert_eq!(broken(&[(0, clay)]), Some((0, Rule::OutOfTime(24))));
    assert_eq!(broken(&[(24, clay), (25, clay)]), Some((1, Rule::OutOfTime(24))));
}
