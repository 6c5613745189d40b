//! `search-core`'s peak memory relative to its peers. Counting slows the allocator down, so nothing
//! is timed here.

use std::alloc::System;

use benches::{Race, geometric_mean, hard, paths};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::system();

fn share(Race { name, ours, theirs }: &Race) -> f64 {
    let [ours, theirs] = [ours, theirs].map(|search| {
        ALLOCATOR.reset_peak_memory();
        search();
        ALLOCATOR.get_peak_memory() as f64 / 1e3
    });
    println!("{name:40}{ours:>8.0} kB{theirs:>10.0} kB{:>8.2}", ours / theirs);
    ours / theirs
}

fn main() {
    let Some(filter) = benches::filter() else { return };
    let against_cabs =
        hard::provable().into_iter().map(hard::Instance::race_against_cabs).collect();
    for (peer, mut races) in [
        ("pathfinding", paths::closure_races()),
        ("pathfinding", paths::dense_races()),
        ("rpid's CABS", against_cabs),
    ] {
        races.retain(|race| race.name.contains(&filter));
        if !races.is_empty() {
            println!("{:40}search-core{peer:>13}   share", "");
            let mean = geometric_mean(races.iter().map(share));
            println!("{:64}{mean:>8.2}\n", "geometric mean");
        }
    }
}
