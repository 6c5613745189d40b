//! One table of `search-core`'s speed and peak memory relative to `pathfinding`.
//!
//! The two take turns, and each keeps its best time, so that a noisy machine affects both alike.

use std::alloc::System;
use std::time::{Duration, Instant};

use benches::Race;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::system();

/// The answer, the time and the peak memory.
fn measure(search: &dyn Fn() -> u64) -> (u64, Duration, usize) {
    ALLOCATOR.reset_peak_memory();
    let start = Instant::now();
    (search(), start.elapsed(), ALLOCATOR.get_peak_memory())
}

/// How many times as fast we are, and our share of their memory.
fn ratios(race: &Race) -> [f64; 2] {
    let (start, mut best) = (Instant::now(), [Duration::MAX; 2]);
    let mut memory = 0.0;
    for _ in (0..).take_while(|&round| round < 3 || start.elapsed() < Duration::from_millis(500)) {
        let (ours, theirs) = (measure(&race.ours), measure(&race.theirs));
        assert_eq!(ours.0, theirs.0, "{}", race.name);
        best = [best[0].min(ours.1), best[1].min(theirs.1)];
        memory = ours.2 as f64 / theirs.2 as f64;
    }
    let speed = best[1].div_duration_f64(best[0]);
    println!("{:34}{:>10.1?}{:>13.1?}{speed:>7.2}x{memory:>8.2}", race.name, best[0], best[1]);
    [speed, memory]
}

fn main() {
    // `cargo bench` says so; `cargo test --benches` does not.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    println!("{:32} search-core  pathfinding   speed  memory", "");
    for races in [benches::closure_races(), benches::dense_races()] {
        let all: Vec<[f64; 2]> =
            races.iter().filter(|race| race.name.contains(&filter)).map(ratios).collect();
        let mean =
            |at: usize| (all.iter().map(|it| it[at].ln()).sum::<f64>() / all.len() as f64).exp();
        if !all.is_empty() {
            println!("{:57}{:>7.2}x{:>8.2}\n", "geometric mean", mean(0), mean(1));
        }
    }
}
