//! The JSON line of `solve --json`, which `check` reads back.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use amphipod::{Cell, Kind};
use arrayvec::ArrayVec;
use geodes::{Build, Mineral, Scenario};
use puzzle_kit::text::quote;
use search_core::Stats;
use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};

use super::name::{FileName, Fit};
use super::{BuildOrder, Claim, ClaimedMove, MOST_PARTS};
use crate::answer::{Answer, Verdict};
use crate::args::Variant;
use crate::failure::Failure;
use crate::question::{Question, Subject};

const FORMAT: u32 = 1;

/// What every line starts with. `T` is the rest.
#[derive(Serialize)]
struct Line<T> {
    format: u32,
    #[serde(flatten)]
    name: FileName,
    #[serde(flatten)]
    rest: T,
}

/// Writes one line about `file`, with the fields of `rest`.
pub fn write_line(out: &mut impl Write, file: &Path, rest: impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Line { format: FORMAT, name: FileName::new(file), rest })?;
    writeln!(out)
}

pub fn write_failure(out: &mut impl Write, file: &Path, failure: &Failure) -> io::Result<()> {
    write_line(out, file, serde_json::json!({ "error": failure.to_string() }))
}

/// The puzzle, whatever is unusual about it, and a list of results.
#[derive(Serialize)]
pub struct Results<T> {
    puzzle: &'static str,
    #[serde(flatten)]
    unusual: BTreeMap<&'static str, Vec<u32>>,
    results: Vec<T>,
}

impl<T> Results<T> {
    pub fn new(question: &Question, results: Vec<T>) -> Self {
        Self { puzzle: question.puzzle(), unusual: question.unusual(), results }
    }
}

/// The fields that every result has.
#[derive(Serialize)]
pub struct Summary {
    part: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<u32>,
    status: &'static str,
    answer: Option<u64>,
    #[serde(flatten)]
    stopped: Option<Stopped>,
}

#[derive(Serialize)]
struct Stopped {
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<u64>,
    bound: u64,
}

impl Summary {
    pub fn new(question: &Question, verdict: Verdict) -> Self {
        Self {
            part: question.part,
            minutes: question.scenario().map(Scenario::minutes),
            status: verdict.name(),
            answer: verdict.answer(),
            stopped: match verdict {
                Verdict::Stopped { limit, best, bound } => {
                    Some(Stopped { reason: limit.to_string(), best, bound })
                }
                _ => None,
            },
        }
    }
}

#[derive(Serialize)]
#[serde(remote = "Stats")]
pub struct StatsJson {
    expanded: u64,
    generated: u64,
    stored: u64,
    peak_bytes: usize,
}

#[derive(Serialize)]
pub struct Solved<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blueprints: Option<Runs<'a>>,
    #[serde(with = "StatsJson")]
    stats: Stats,
}

impl<'a> Solved<'a> {
    pub fn new(question: &Question<'a>, answer: &'a Answer) -> Self {
        let describe = |&amphipod::Move { amphipod, from, to, energy }: &amphipod::Move| MoveJson {
            amphipod: amphipod.letter(),
            from: [from.row, from.column],
            to: [to.row, to.column],
            energy: Some(energy),
        };
        let (moves, blueprints) = match question.subject {
            Subject::Burrow(_) => (Some(answer.moves.iter().map(describe).collect()), None),
            Subject::Blueprints(all, ..) => (None, Some(Runs(all, answer))),
        };
        Self {
            summary: Summary::new(question, answer.verdict),
            moves,
            blueprints,
            stats: answer.stats,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct MoveJson {
    amphipod: char,
    from: [usize; 2],
    to: [usize; 2],
    energy: Option<u64>,
}

/// Written one at a time, as there may be a million.
struct Runs<'a>(&'a [geodes::Blueprint], &'a Answer);

impl Serialize for Runs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(blueprints, answer) = self;
        let mut list = serializer.serialize_seq(Some(blueprints.len()))?;
        for (blueprint, run) in blueprints.iter().zip(&answer.runs) {
            let builds = answer.builds(run).map_err(S::Error::custom)?.into_iter();
            list.serialize_element(&RunJson {
                id: blueprint.id(),
                geodes: Some(run.geodes),
                bound: (run.bound > run.geodes).then_some(run.bound),
                builds: builds.map(|Build { minute, robot }| BuildJson { minute, robot }).collect(),
            })?;
        }
        list.end()
    }
}

#[derive(Serialize, Deserialize)]
struct RunJson {
    id: u32,
    geodes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u32>,
    builds: Vec<BuildJson>,
}

#[derive(Serialize, Deserialize)]
struct BuildJson {
    minute: u32,
    #[serde(with = "MineralJson")]
    robot: Mineral,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mineral", rename_all = "lowercase")]
enum MineralJson {
    Ore,
    Clay,
    Obsidian,
    Geode,
}

/// The parts of a line that `check` needs.
#[derive(Deserialize)]
struct Stored {
    format: Option<u32>,
    file: Option<String>,
    file_bytes: Option<Vec<u8>>,
    error: Option<String>,
    weights: Option<Vec<u32>>,
    robots: Option<[u32; 4]>,
    stock: Option<[u32; 4]>,
    #[serde(default)]
    results: ArrayVec<StoredResult, MOST_PARTS>,
}

#[derive(Deserialize)]
struct StoredResult {
    part: Option<u8>,
    minutes: Option<u32>,
    #[serde(default)]
    moves: Vec<MoveJson>,
    #[serde(default)]
    blueprints: Vec<RunJson>,
}

/// The only line of `source`, or else the first of those that name `file` most surely.
fn line_for(source: &str, file: &Path) -> Result<Stored, Failure> {
    let (mut chosen, mut count, mut alike): (Option<(Fit, Stored)>, usize, usize) = (None, 0, 0);
    for line in serde_json::Deserializer::from_str(source).into_iter::<Stored>() {
        let mut line = line
            .map_err(|error| Failure::new(format_args!("this is not a plan in JSON: {error}")))?;
        let name =
            line.file.take().map(|file| FileName { file, file_bytes: line.file_bytes.take() });
        let fit = name.map_or(Fit::Other, |name| name.fit(file));
        chosen = chosen.filter(|(best, _)| *best >= fit).or(Some((fit, line)));
        (count, alike) = (count + 1, alike + usize::from(fit == Fit::Alike));
    }
    let file = quote(&file.to_string_lossy());
    match chosen {
        Some((Fit::Alike, _)) if alike > 1 => Err(Failure::new(format_args!(
            "{alike} of these lines could be for the file {file}, as their names are not UTF-8; \
             give the right line alone"
        ))),
        Some((fit, line)) if fit > Fit::Other || count == 1 => Ok(line),
        _ => Err(Failure::new(format_args!("none of these {count} lines is for the file {file}"))),
    }
}

/// The plans in the only line of `source`, or else in its line for `file`.
pub fn parse(source: &str, file: &Path) -> Result<Vec<Claim>, Failure> {
    let line = line_for(source, file)?;
    match (line.format, &line.error) {
        (Some(format), _) if format != FORMAT => Err(Failure::new(format_args!(
            "this plan has format {format}, but this release reads format {FORMAT}"
        ))),
        (_, Some(error)) => Err(Failure::new(format_args!(
            "this line holds an error, not a plan: {}",
            quote(error)
        ))),
        _ if line.results.is_empty() => {
            Err(Failure::new("this line has no `results`, so it holds no plan"))
        }
        _ => {
            let Stored { weights, robots, stock, results, .. } = line;
            let variant = Variant { weights, robots, stock, part: None, minutes: None };
            results.into_iter().map(|result| result.into_claim(&variant)).collect()
        }
    }
}

impl StoredResult {
    fn into_claim(self, variant: &Variant) -> Result<Claim, Failure> {
        if let Some(part) = self.part.filter(|part| !(1..=2).contains(part)) {
            return Err(Failure::new(format_args!("there is no part {part}")));
        }
        let cell = |[row, column]: [usize; 2]| Cell { row, column };
        let step = |MoveJson { amphipod: letter, from, to, energy }: MoveJson| {
            let unknown =
                || Failure::new(format_args!("{} is no amphipod", quote(&letter.to_string())));
            Ok(ClaimedMove {
                amphipod: Kind::from_letter(letter).ok_or_else(unknown)?,
                from: cell(from),
                to: cell(to),
                energy,
            })
        };
        let order = |run: RunJson| BuildOrder {
            blueprint: Some(run.id),
            builds: run
                .builds
                .into_iter()
                .map(|BuildJson { minute, robot }| Build { minute, robot })
                .collect(),
        };
        Ok(Claim {
            variant: Variant {
                part: self.part,
                minutes: self.minutes.filter(|_| self.part.is_none()),
                ..variant.clone()
            },
            moves: self.moves.into_iter().map(step).collect::<Result<_, Failure>>()?,
            orders: self.blueprints.into_iter().map(order).collect(),
        })
    }
}
