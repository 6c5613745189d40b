#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
#![warn(clippy::missing_errors_doc, clippy::return_self_not_must_use)]

mod error;
mod options;
mod puzzle;
mod random;
mod solution;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;
pub mod words;

pub use error::ParseError;
pub use options::{Algorithm, Options, Relay};
pub use puzzle::{InputKind, PARTS, Puzzle, recognise};
pub use random::Random;
pub use search_core::{self, Budget, Fault, Limit, Observer, Outcome, Path, Progress, Stats};
pub use solution::{Solution, Status};
