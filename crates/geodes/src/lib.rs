#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
#![warn(clippy::missing_errors_doc, clippy::return_self_not_must_use)]

mod error;
mod generate;
mod notation;
mod parse;
mod puzzle;
pub mod records;
mod rules;
mod solve;
pub mod textbook;
mod tuned;

pub use error::Error;
pub use generate::generate;
pub use parse::{parse, recognise};
pub use puzzle::{Blueprints, Plans};
pub use puzzle_kit::{Algorithm, Options, ParseError, Puzzle, Relay, Solution, Status};
pub use rules::{Blueprint, Build, Factory, IllegalBuild, Mineral, Plan, Rule, Scenario};
pub use rules::{Scoring, replay, timeline};
pub use search_core::{self, Budget, Fault, Limit, Progress, Stats};
pub use solve::{Solver, part1, part2, solve};
