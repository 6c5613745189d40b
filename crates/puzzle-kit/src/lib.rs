#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

mod error;
mod options;
mod random;
mod solution;
pub mod text;

pub use error::ParseError;
pub use options::{Algorithm, Options, Relay};
pub use random::Random;
pub use solution::{Solution, Status};
