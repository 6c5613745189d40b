//! The limits of a scenario and of a budget, and what an observer is told on the way.

use std::sync::Mutex;
use std::time::Duration;

use geodes::{Algorithm, Blueprint, Budget, Fault, Limit, Options, Progress, Rule, Scenario};
use geodes::{Solution, Status, replay, solve, timeline};

fn example() -> Blueprint {
    Blueprint::new(1, [4, 2, 3, 14, 2, 7]).unwrap()
}

/// The expansions after which a short search starts again as a long one.
const HANDOVER: u64 = 1000;

/// A case that takes more than that.
fn restarting() -> (Blueprint, Scenario) {
    let scenario = Scenario::PART2.with_robots([0, 1, 0, 4]).unwrap();
    (Blueprint::new(1, [3, 5, 2, 1, 6, 5]).unwrap(), scenario.with_stock([32, 31, 16, 34]).unwrap())
}

#[test]
fn rest_does_not_get_round_the_limits() {
    for (robots, stock) in [(u32::MAX, 0), (0, u32::MAX), (2001, 0), (u32::MAX, u32::MAX)] {
        let mut factory = Scenario::PART1.start();
        (factory.robots, factory.stock) = ([robots; 4], [stock; 4]);
        let rest = Scenario::PART1.rest(&factory);
        assert_eq!(replay(&example(), &rest, &[]).unwrap_err().rule, Rule::PastLimits);
        assert_eq!(timeline(&example(), &rest, &[]).unwrap_err().rule, Rule::PastLimits);
        for algorithm in Algorithm::ALL {
            let status = solve(&example(), &rest, &algorithm.into()).status;
            assert_eq!(status, Status::Failed(Fault::Overflow));
        }
    }
}

#[test]
fn rest_takes_every_factory_that_a_plan_can_reach() {
    let blueprint = Blueprint::new(1, [0; 6]).unwrap();
    let richest = Scenario::new(1000).unwrap().with_robots([1000; 4]).unwrap();
    let richest = richest.with_stock([1_000_000; 4]).unwrap();
    let plan = solve(&blueprint, &richest, &Options::default()).optimal().unwrap().clone();
    for factory in timeline(&blueprint, &richest, &plan.builds).unwrap() {
        let rest = richest.rest(&factory);
        let best = solve(&blueprint, &rest, &Options::default()).optimal().unwrap().clone();
        assert_eq!(best.geodes, plan.geodes);
        assert_eq!(replay(&blueprint, &rest, &best.builds).unwrap().geodes(), plan.geodes);
    }
}

#[test]
fn progress_counts_the_starting_geodes() {
    let given = |minutes: u32| {
        let scenario = Scenario::new(minutes).unwrap().with_robots([1, 0, 0, 3]).unwrap();
        (example(), scenario.with_stock([0, 0, 0, 5000]).unwrap())
    };
    let tuned = [given(24), given(40), restarting()].map(|case| (case, Algorithm::Auto));
    for ((blueprint, scenario), algorithm) in
        tuned.into_iter().chain([(given(20), Algorithm::AStar)])
    {
        let heard = Mutex::new(Vec::new());
        let observer = |progress: Progress<u64>| heard.lock().unwrap().push(progress);
        let options = Options { observer: Some(&observer), ..algorithm.into() };
        let answer = solve(&blueprint, &scenario, &options).optimal().unwrap().geodes;
        let heard = heard.into_inner().unwrap();
        assert!(heard.iter().any(|progress| progress.bound.is_some()));
        for Progress { best, bound, .. } in heard {
            assert!(bound.is_none_or(|bound| bound >= answer), "{bound:?} for {answer}");
            assert!(best.is_none_or(|best| (scenario.given_geodes()..=answer).contains(&best)));
        }
    }
}

#[test]
fn a_restart_does_not_spend_the_expansions_twice() {
    let (blueprint, scenario) = restarting();
    let whole = solve(&blueprint, &scenario, &Options::default());
    let answer = whole.optimal().unwrap().geodes;
    for allowed in [HANDOVER - 1, HANDOVER, HANDOVER + 1, whole.stats.expanded - 1] {
        let options =
            Options { budget: Budget::default().expansions(allowed), ..Options::default() };
        let solution = solve(&blueprint, &scenario, &options);
        assert_eq!(solution.stats.expanded, allowed);
        let Status::Stopped { limit: Limit::Expansions, best: Some(best), bound } = solution.status
        else {
            panic!("{allowed}: {:?}", solution.status);
        };
        assert_eq!(replay(&blueprint, &scenario, &best.builds).unwrap().geodes(), best.geodes);
        assert!(best.geodes <= answer && answer <= bound);
    }
}

/// Each of the two searches is held up for over half of the time, so on any machine the time is up
/// just after the second starts.
#[test]
fn a_restart_does_not_spend_the_timeout_twice() {
    const TIMEOUT: Duration = Duration::from_millis(200);
    let (blueprint, scenario) = restarting();
    let last = Mutex::new(u64::MAX);
    let observer = |progress: Progress<u64>| {
        let expanded = progress.stats.expanded;
        let is_new_search = expanded < std::mem::replace(&mut *last.lock().unwrap(), expanded);
        if is_new_search {
            std::thread::sleep(TIMEOUT * 3 / 5);
        }
    };
    let budget = Budget::default().timeout(TIMEOUT);
    let options = Options { budget, observer: Some(&observer), ..Options::default() };
    let Solution { status, stats } = solve(&blueprint, &scenario, &options);
    assert!(matches!(status, Status::Stopped { limit: Limit::Time, .. }), "{status:?}");
    assert!(stats.expanded < HANDOVER + 200, "{stats:?}");
}

/// The long search hands this case over to the one with prices after 719 expansions.
#[test]
fn the_search_with_prices_gets_only_what_is_left_and_never_does_worse() {
    let (blueprint, scenario) =
        (Blueprint::new(1, [2, 6, 13, 24, 27, 7]).unwrap(), Scenario::new(64).unwrap());
    let mut last = (0, u64::MAX);
    for allowed in [718, 719, 720, 721, 800, 5000] {
        let budget = Budget::default().expansions(allowed);
        let solution = solve(&blueprint, &scenario, &Options { budget, ..Options::default() });
        assert_eq!(solution.stats.expanded, allowed);
        let Status::Stopped { best: Some(best), bound, .. } = solution.status else { panic!() };
        assert_eq!(replay(&blueprint, &scenario, &best.builds).unwrap().geodes(), best.geodes);
        assert!((last.0..=480).contains(&best.geodes) && (480..=last.1).contains(&bound));
        last = (best.geodes, bound);
    }
    assert!(last.0 > 480 * 95 / 100 && last.1 < 480 * 105 / 100, "{last:?}");
}
