//! The shortest round trip that reaches every town while it is open. Each better tour is printed as
//! it is found, with the most by which it can still be too long.

use std::time::Duration;

use search_core::{Budget, Dominance, Progress, Searcher, Verdict, problem};

const TOWNS: usize = 40;

#[derive(Clone)]
struct Trip {
    /// A bit for each town still to visit. Town 0 is home, and comes last.
    left: u64,
    town: usize,
    time: u32,
}

/// With the same towns to go, it never hurts to be early.
impl Dominance for Trip {
    type Group = (u64, usize);

    fn group(&self) -> (u64, usize) {
        (self.left, self.town)
    }

    fn dominates(&self, other: &Self) -> bool {
        self.time <= other.time
    }
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let places: [[u32; 2]; TOWNS] = std::array::from_fn(|_| [rng.u32(..100), rng.u32(..100)]);
    let roads = &places.map(|a| places.map(|b| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])));
    let opens: &[u32; TOWNS] = &std::array::from_fn(|town| 60 * town as u32);
    let closes = |town: usize| if town == 0 { u32::MAX } else { opens[town] + 700 };
    let towns = |set: u64| (0..TOWNS).filter(move |town| set >> town & 1 == 1);

    let drive = |&Trip { left, town: from, time }: &Trip| {
        towns(if left == 1 { 1 } else { left - 1 }).filter_map(move |town| {
            let time = opens[town].max(time + roads[from][town]);
            let is_in_time = towns(left).all(|later| time + roads[town][later] <= closes(later));
            is_in_time.then_some((
                town,
                Trip { left: left ^ 1 << town, town, time },
                roads[from][town],
            ))
        })
    };
    // Each town that is left takes at least its shortest road.
    let shortest = roads.map(|row| row.into_iter().filter(|&road| road > 0).min().unwrap_or(0));
    let start = Trip { left: (1 << TOWNS) - 1, town: 0, time: 0 };
    let tour = problem([start], drive, |trip| trip.left == 0)
        .with_estimate(|trip| towns(trip.left).map(|town| shortest[town]).sum());

    let announce = |Progress { best, bound, improved, .. }: Progress<u32>| {
        if let (true, Some(best), Some(bound)) = (improved, best, bound) {
            println!(
                "length {best}, gap {:.0}%",
                100.0 * f64::from(best - bound) / f64::from(best)
            );
        }
    };
    let budget = Budget::default().timeout(Duration::from_secs(5));
    match Searcher::pareto().budget(budget).observer(announce).solve(tour).verdict {
        Verdict::Optimal(path) => println!("length {} is optimal: {:?}", path.cost, path.actions),
        Verdict::Stopped { best: Some(path), .. } => println!("best so far: {:?}", path.actions),
        _ => println!("no tour was found"),
    }
}
