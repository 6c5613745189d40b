//! Parsing and solving each puzzle, under each algorithm and beside the `advent-of-code` crate.

use std::hint::black_box;
use std::time::Duration;

use amphipod::{Burrow, Shape};
use criterion::{Criterion, criterion_group, criterion_main};
use geodes::{Blueprint, Blueprints, Scenario};
use puzzle_kit::{Algorithm, PARTS, Puzzle};

/// What to measure one puzzle on.
struct Workload {
    /// The year and the day, for the `advent-of-code` crate.
    date: (u16, u8),
    example: &'static str,
    /// An input like the real ones, from its seed.
    input: fn(u64) -> String,
    /// A part and an algorithm that take too long to repeat.
    too_slow: Option<(u8, Algorithm)>,
}

fn measure<P: Puzzle>(c: &mut Criterion, workload: Workload) {
    let Workload { date: (year, day), example, input, too_slow } = workload;
    let inputs: Vec<String> = (0..10).map(input).collect();
    let ours = |text: &String| {
        let input = P::parse(text).unwrap();
        PARTS.map(|part| input.answer(part).unwrap())
    };
    let theirs = |text: &String| PARTS.map(|part| advent_of_code::solve(year, day, part, text));
    let mut group = c.benchmark_group(format!("{}, 10 inputs from text to both answers", P::NAME));
    group.bench_function("statewalk", |b| b.iter(|| inputs.iter().map(ours).collect::<Vec<_>>()));
    group.bench_function("advent-of-code", |b| {
        b.iter(|| inputs.iter().map(theirs).collect::<Vec<_>>())
    });
    group.finish();

    let mut group = c.benchmark_group(P::NAME);
    group.bench_function("parse", |b| b.iter(|| P::parse(black_box(&inputs[0]))));
    for number in PARTS {
        let part = P::parse(example).unwrap().part(number).unwrap();
        for algorithm in Algorithm::ALL.into_iter().filter(|&it| Some((number, it)) != too_slow) {
            group.bench_function(format!("example, part {number}, {algorithm}"), |b| {
                b.iter(|| black_box(&part).solve(&algorithm.into()))
            });
        }
    }
}

fn puzzles(c: &mut Criterion) {
    measure::<Burrow>(
        c,
        Workload {
            date: (2021, 23),
            example: include_str!("../../inputs/amphipod/example.txt"),
            input: |seed| amphipod::generate(Shape::PUZZLE, seed).to_string(),
            too_slow: None,
        },
    );
    measure::<Blueprints>(
        c,
        Workload {
            date: (2022, 19),
            example: include_str!("../../inputs/geodes/example.txt"),
            input: |seed| geodes::generate(seed).take(30).map(|it| format!("{it}\n")).collect(),
            too_slow: Some((2, Algorithm::Dijkstra)),
        },
    );
}

fn large_burrows(c: &mut Criterion) {
    let mut group = c.benchmark_group("amphipod");
    for (rooms, depth, ends) in [(4, 4, [2, 2]), (4, 5, [2, 3]), (4, 8, [2, 2]), (6, 4, [2, 2])] {
        let shape = Shape::new(rooms, depth, ends).unwrap();
        let shuffled: Vec<Burrow> = (0..10).map(|seed| amphipod::shuffle(shape, seed)).collect();
        group.bench_function(
            format!("10 shuffles of {rooms} rooms, depth {depth}, ends {ends:?}"),
            |b| b.iter(|| shuffled.iter().map(amphipod::part1).collect::<Vec<_>>()),
        );
    }
}

fn long_horizons(c: &mut Criterion) {
    let mut group = c.benchmark_group("geodes");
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
    targets = puzzles, large_burrows, long_horizons
}
criterion_main!(benches);
