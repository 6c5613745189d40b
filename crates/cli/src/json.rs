//! The JSON lines that the commands print.

use std::path::Path;

use puzzle_kit::{Algorithm, Status};
use search_core::Stats;
use serde::Serialize;

use crate::answer::Answer;
use crate::file_name::FileName;
use crate::frontend::Frontend;
use crate::question::Settings;

pub const FORMAT: u32 = 1;

/// What every line starts with. `T` is the rest.
#[derive(Serialize)]
pub struct Line<T> {
    format: u32,
    #[serde(flatten)]
    name: FileName,
    #[serde(flatten)]
    rest: T,
}

impl<T> Line<T> {
    pub fn new(file: &Path, rest: T) -> Self {
        Self { format: FORMAT, name: FileName::new(file), rest }
    }
}

/// The puzzle, whatever is unusual about it, and a list of results.
#[derive(Serialize)]
pub struct Results<T> {
    puzzle: &'static str,
    #[serde(flatten)]
    unusual: Settings,
    results: Vec<Entry<T>>,
}

impl<T> Results<T> {
    pub fn new<P: Frontend>(puzzle: &P, results: impl Iterator<Item = Entry<T>>) -> Self {
        Self { puzzle: P::NAME, unusual: puzzle.unusual_settings(), results: results.collect() }
    }
}

/// One result of `solve` or `compare`. `T` has the fields that only one of them prints.
#[derive(Serialize)]
pub struct Entry<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<&'static str>,
    part: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<u32>,
    status: &'static str,
    answer: Option<u64>,
    #[serde(flatten)]
    stopped: Option<Stopped>,
    #[serde(flatten)]
    more: T,
    #[serde(with = "StatsJson")]
    stats: Stats,
}

#[derive(Serialize)]
struct Stopped {
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<u64>,
    bound: u64,
}

#[derive(Serialize)]
#[serde(remote = "Stats")]
struct StatsJson {
    expanded: u64,
    generated: u64,
    stored: u64,
    peak_bytes: usize,
}

impl<T> Entry<T> {
    pub fn new(algorithm: Option<Algorithm>, answer: &Answer<impl Frontend>, more: T) -> Self {
        Self {
            algorithm: algorithm.map(Algorithm::name),
            part: answer.question.part,
            minutes: answer.question.puzzle.horizon(),
            status: answer.status.name(),
            answer: answer.status.optimal().copied(),
            stopped: match answer.status {
                Status::Stopped { limit, best, bound } => {
                    Some(Stopped { reason: limit.to_string(), best, bound })
                }
                _ => None,
            },
            more,
            stats: answer.stats,
        }
    }
}
