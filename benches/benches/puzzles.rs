//! Parsing and solving both puzzles, under each algorithm and beside the `advent-of-code` crate.

use std::hint::black_box;
use std::time::Duration;

use amphipod::{Algorithm, Burrow, Shape};
use criterion::{Criterion, criterion_group, criterion_main};
use geodes::{Blueprint, Scenario};

const BURROW: &str = include_str!("../../inputs/amphipod/example.txt");
const BLUEPRINTS: &str = include_str!("../../inputs/geodes/example.txt");

fn from_text(
    c: &mut Criterion,
    puzzle: &str,
    (year, day): (u16, u8),
    inputs: &[String],
    ours: fn(&str) -> [u64; 2],
) {
    let theirs = |text: &str| [1, 2].map(|part| advent_of_code::solve(year, day, part, text));
    let mut group =
        c.benchmark_group(format!("{puzzle}, {} inputs from text to both answers", inputs.len()));
    group.bench_function("statewalk", |b| {
        b.iter(|| inputs.iter().map(|it| ours(it)).collect::<Vec<_>>())
    });
    group.bench_function("advent-of-code", |b| {
        b.iter(|| inputs.iter().map(|it| theirs(it)).collect::<Vec<_>>())
    });
}

fn burrows(c: &mut Criterion) {
    let inputs: Vec<String> =
        (0..10).map(|seed| amphipod::generate(Shape::PUZZLE, seed).to_string()).collect();
    from_text(c, "amphipod", (2021, 23), &inputs, |text| {
        let burrow = amphipod::parse(text).unwrap();
        [amphipod::part1(&burrow).unwrap(), amphipod::part2(&burrow).unwrap()]
    });

    let mut group = c.benchmark_group("amphipod");
    group.bench_function("parse", |b| b.iter(|| amphipod::parse(black_box(BURROW))));
    let drawn = amphipod::parse(BURROW).unwrap();
    for (part, burrow) in [(1, drawn), (2, drawn.unfold().unwrap())] {
        for algorithm in Algorithm::ALL {
            group.bench_function(format!("example, part {part}, {algorithm}"), |b| {
                b.iter(|| amphipod::solve(black_box(&burrow), &algorithm.into()))
            });
        }
    }
    for (rooms, depth, ends) in [(4, 4, [2, 2]), (4, 5, [2, 3]), (4, 8, [2, 2]), (6, 4, [2, 2])] {
        let shape = Shape::new(rooms, depth, ends).unwrap();
        let shuffled: Vec<Burrow> = (0..10).map(|seed| amphipod::shuffle(shape, seed)).collect();
        group.bench_function(
            format!("10 shuffles of {rooms} rooms, depth {depth}, ends {ends:?}"),
            |b| b.iter(|| shuffled.iter().map(amphipod::part1).collect::<Vec<_>>()),
        );
    }
}

fn blueprints(c: &mut Criterion) {
    let text = |seed: u64| geodes::generate(seed).take(30).map(|it| format!("{it}\n")).collect();
    let inputs: Vec<String> = (0..10).map(text).collect();
    from_text(c, "geodes", (2022, 19), &inputs, |text| {
        let blueprints = geodes::parse(text).unwrap();
        [geodes::part1(&blueprints).unwrap(), geodes::part2(&blueprints).unwrap()]
    });

    let mut group = c.benchmark_group("geodes");
    group
        .bench_function("parse 30 blueprints", |b| b.iter(|| geodes::parse(black_box(&inputs[0]))));
    let example = geodes::parse(BLUEPRINTS).unwrap();
    for (scenario, algorithms) in
        [(Scenario::PART1, &Algorithm::ALL[..]), (Scenario::PART2, &Algorithm::ALL[..2])]
    {
        for &algorithm in algorithms {
            group.bench_function(
                format!("example, {} minutes, {algorithm}", scenario.minutes()),
                |b| {
                    b.iter(|| {
                        example
                            .iter()
                            .map(|it| geodes::solve(it, &scenario, &algorithm.into()))
                            .collect::<Vec<_>>()
                    })
                },
            );
        }
    }
    let some: Vec<Blueprint> = geodes::generate(1).take(30).collect();
    for minutes in [64, 1000] {
        let (scenario, options) = (Scenario::new(minutes).unwrap(), geodes::Options::default());
        group.bench_function(format!("30 blueprints, {minutes} minutes"), |b| {
            b.iter(|| {
                some.iter().map(|it| geodes::solve(it, &scenario, &options)).collect::<Vec<_>>()
            })
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_millis(1500));
    targets = burrows, blueprints
}
criterion_main!(benches);
