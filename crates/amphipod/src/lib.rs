#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
#![warn(clippy::missing_errors_doc, clippy::return_self_not_must_use)]

mod error;
mod generate;
mod notation;
mod parse;
pub mod pictures;
mod puzzle;
mod rules;
mod solve;
pub mod textbook;
mod tuned;

pub use error::Error;
pub use generate::{generate, shuffle};
pub use notation::WrittenMove;
pub use parse::{parse, recognise};
pub use puzzle_kit::{Algorithm, Options, ParseError, Puzzle, Relay, Solution, Status};
pub use rules::{Burrow, Cell, IllegalMove, Kind, Move, Plan, Position, Rule, Shape, replay};
pub use search_core::{self, Budget, Fault, Limit, Progress, Stats};
pub use solve::{part1, part2, solve};
