//! The JSON lines that the commands print.

use std::io::{self, Write};
use std::path::Path;

use puzzle_kit::Status;
use search_core::Stats;
use serde::Serialize;

use crate::failure::Failure;
use crate::file_name::FileName;
use crate::question::{Configurable, Question, Settings};

pub const FORMAT: u32 = 1;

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
    unusual: Settings,
    results: Vec<T>,
}

impl<T> Results<T> {
    pub fn new<P: Configurable>(question: &Question<P>, results: Vec<T>) -> Self {
        Self { puzzle: P::NAME, unusual: question.puzzle.unusual_settings(), results }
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
    pub fn new(question: &Question<impl Configurable>, status: Status<u64>) -> Self {
        Self {
            part: question.part,
            minutes: question.puzzle.horizon(),
            status: status.name(),
            answer: status.optimal().copied(),
            stopped: match status {
                Status::Stopped { limit, best, bound } => {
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

/// A result of `solve`. `T` has the fields that hold the plans.
#[derive(Serialize)]
pub struct Solved<T> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    plans: T,
    #[serde(with = "StatsJson")]
    stats: Stats,
}

impl<T> Solved<T> {
    pub fn new(
        question: &Question<impl Configurable>,
        status: Status<u64>,
        stats: Stats,
        plans: T,
    ) -> Self {
        Self { summary: Summary::new(question, status), plans, stats }
    }
}
