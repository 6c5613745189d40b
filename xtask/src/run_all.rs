//! `cargo xtask run-all`: solve every stored input and check it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use geodes::{Scenario, Scoring};
use puzzle_kit::Options;
use puzzle_kit::text::visible;

use crate::Result;

const UNSOLVABLE: &str = "unsolvable";

/// One part's answer, and the time that it took.
type Timed = (String, Duration);

pub fn run(folder: &Path) -> Result<()> {
    let mut inputs = Vec::new();
    find_inputs(folder, &mut inputs)
        .map_err(|error| format!("cannot list {}: {error}", folder.display()))?;
    inputs.sort();
    let name = |path: &Path| visible(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy());
    let width = inputs.iter().map(|path| name(path).chars().count()).fold(5, usize::max);

    println!("{:width$}  part  {:>12}  {:>9}  verdict", "input", "answer", "time");
    let (mut right, mut wrong, mut unchecked) = (0, 0, 0);
    for path in &inputs {
        let expected = read(&path.with_extension("expected")).unwrap_or_default();
        let expected: Vec<&str> = expected.split_whitespace().collect();
        let answers = read(path).and_then(|text| solve(&text)).and_then(|answers| {
            match expected.len() > answers.len() {
                true => Err("more answers are expected than it has parts".into()),
                false => Ok(answers),
            }
        });
        let answers = answers.unwrap_or_else(|error| {
            println!("{:width$}  ERROR: {error}", name(path));
            wrong += 1;
            Vec::new()
        });
        for (part, (answer, time)) in answers.iter().enumerate() {
            let (count, verdict) = match expected.get(part) {
                None => (&mut unchecked, "unchecked".into()),
                Some(it) if it == answer => (&mut right, "ok".into()),
                Some(it) => (&mut wrong, format!("WRONG, expected {}", visible(it))),
            };
            *count += 1;
            println!(
                "{:width$}  {:>4}  {answer:>12}  {time:>9.1?}  {verdict}",
                name(path),
                part + 1
            );
        }
    }
    println!("\n{right} ok, {wrong} wrong, {unchecked} unchecked");
    match (wrong, inputs.len()) {
        (_, 0) => Err(format!("there are no inputs in {}", folder.display()).into()),
        (0, _) => Ok(()),
        _ => Err("some answers are wrong or missing".into()),
    }
}

/// Every file but notes, expected answers and hidden ones.
fn find_inputs(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if hidden || path.extension().is_some_and(|it| it == "md" || it == "expected") {
            continue;
        }
        if path.is_dir() { find_inputs(&path, found)? } else { found.push(path) }
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.into())
}

fn timed(solve: impl FnOnce() -> Result<String>) -> Result<Timed> {
    let start = Instant::now();
    Ok((solve()?, start.elapsed()))
}

/// The answers, each checked by replaying its plan.
fn solve(text: &str) -> Result<Vec<Timed>> {
    if amphipod::recognise(text).is_some() {
        let drawn = amphipod::parse(text)?;
        [drawn].into_iter().chain(drawn.unfold()).map(|burrow| timed(|| sort(&burrow))).collect()
    } else if geodes::recognise(text).is_some() {
        let blueprints = geodes::parse(text)?;
        let parts = [(Scenario::PART1, Scoring::QualitySum), (Scenario::PART2, Scoring::Product)];
        parts
            .into_iter()
            .map(|(scenario, scoring)| timed(|| mine(&blueprints, &scenario, scoring)))
            .collect()
    } else {
        Err(puzzle_kit::ParseError::nothing_found(text, "burrow or blueprint").into())
    }
}

fn sort(burrow: &amphipod::Burrow) -> Result<String> {
    match amphipod::solve(burrow, &Options::default()).status {
        amphipod::Status::Optimal(plan) => match amphipod::replay(burrow, &plan.moves)? {
            (end, energy) if end.is_sorted() && energy == plan.energy => Ok(energy.to_string()),
            _ => Err("the plan does not replay to its answer".into()),
        },
        amphipod::Status::Unsolvable => Ok(UNSOLVABLE.into()),
        _ => Err("the search stopped".into()),
    }
}

fn mine(blueprints: &[geodes::Blueprint], scenario: &Scenario, scoring: Scoring) -> Result<String> {
    let options = Options::default();
    let mut solver = geodes::Solver::new(scenario, &options);
    let mut total = scoring.empty();
    for blueprint in scoring.counted(blueprints) {
        let solution = solver.solve(blueprint);
        let plan = solution.optimal().ok_or("the search stopped")?;
        if geodes::replay(blueprint, scenario, &plan.builds)?.geodes() != plan.geodes {
            return Err("a plan does not replay to its answer".into());
        }
        total = scoring.add(total, blueprint, plan.geodes)?;
    }
    Ok(total.to_string())
}
