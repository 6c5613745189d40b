//! Tables of `search-core`'s speed relative to its peers on everyday searches.

use benches::{Race, best_times, geometric_mean, paths};

/// How many times as fast we are.
fn speed(Race { name, ours, theirs }: &Race) -> f64 {
    let [our_time, their_time] = best_times(name, [ours, theirs]);
    let speed = their_time.div_duration_f64(our_time);
    println!("{name:40}{our_time:>11.1?}{their_time:>13.1?}{speed:>7.2}x");
    speed
}

fn main() {
    let Some(filter) = benches::filter() else { return };
    let tables = [
        ("pathfinding", paths::closure_races()),
        ("pathfinding", paths::dense_races()),
        ("recursion", paths::recursion_races()),
        ("our astar", paths::solve_races()),
    ];
    for (peer, mut races) in tables {
        races.retain(|race| race.name.contains(&filter));
        if !races.is_empty() {
            println!("{:40}search-core{peer:>13}   speed", "");
            let mean = geometric_mean(races.iter().map(speed));
            println!("{:64}{mean:>7.2}x\n", "geometric mean");
        }
    }
}
