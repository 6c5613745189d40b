//! The price bound, against exact values.

use std::collections::HashMap;

use fastrand::Rng;

use super::bound::Valuation;
use super::prices;
use crate::tuned::state::State;
use crate::tuned::tests::{cases, exhaustive, random_case};
use crate::{Blueprint, Scenario};

fn bound(blueprint: &Blueprint, scenario: &Scenario, prices: &[[f64; 3]]) -> u64 {
    let mut schedule = Valuation::schedule(blueprint, prices.iter().copied());
    schedule.nth(scenario.minutes() as usize).unwrap().of(&State::new(scenario)).whole_geodes()
}

#[test]
fn the_best_prices_and_any_near_them_bound_every_state() {
    let (rng, total, mut close) = (&mut Rng::with_seed(1), cases(12_000) / 4, 0);
    for _ in 0..total {
        let ((blueprint, scenario), (_, other)) = (random_case(rng, 8), random_case(rng, 8));
        let exact = |it: &Scenario| {
            u64::from(exhaustive(&blueprint, it.start(), it.minutes(), &mut HashMap::new()))
        };
        let best = prices::lowest_for(&blueprint, &State::new(&scenario));
        let (lowest, geodes) = (bound(&blueprint, &scenario, &best), exact(&scenario));
        assert!(lowest >= geodes, "{blueprint} {scenario:?}");
        close += u32::from(lowest <= geodes + 1);

        let shaken: Vec<_> = best.iter().map(|it| it.map(|it| it * (0.5 + rng.f64()))).collect();
        assert!(bound(&blueprint, &scenario, &shaken) >= geodes, "{blueprint} {scenario:?}");
        if other.minutes() <= scenario.minutes() {
            assert!(bound(&blueprint, &other, &best) >= exact(&other), "{blueprint} {other:?}");
        }
    }
    assert!(close > total * 4 / 5, "{close}");
}

#[test]
fn no_answer_of_the_solver_can_spoil_the_bound() {
    let rng = &mut Rng::with_seed(2);
    let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1.0, 0.0, 1e-300];
    // With the largest of everything, a geode robot is built in every minute.
    let rich = Scenario::new(1000).unwrap().with_robots([1000; 4]).unwrap();
    let rich = rich.with_stock([1_000_000; 4]).unwrap();
    for _ in 0..100 {
        let prices: Vec<_> =
            (0..1000).map(|_| [(); 3].map(|()| rng.choice(odd).unwrap())).collect();
        for costs in [[0; 6], [1000; 6]] {
            assert!(bound(&Blueprint::new(1, costs).unwrap(), &rich, &prices) >= 999 * 1000 / 2);
        }
    }
}
