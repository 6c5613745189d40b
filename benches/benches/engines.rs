//! `search-core` beside `pathfinding`, on the same closures.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn races(c: &mut Criterion) {
    for race in benches::paths::closure_races().into_iter().chain(benches::paths::dense_races()) {
        let mut group = c.benchmark_group(&race.name);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function("search-core", |b| b.iter(&race.ours));
        group.bench_function("pathfinding", |b| b.iter(&race.theirs));
    }
}

criterion_group! {
    name = engines;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = races
}
criterion_main!(engines);
