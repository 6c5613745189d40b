#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod budget;
mod closures;
mod cost;
mod engine;
mod memory;
mod observer;
mod outcome;
mod problem;
mod queue;
mod searcher;
mod store;
mod survey;

pub use budget::{Budget, Limit};
pub use closures::{Closures, Edge, astar, dijkstra, problem};
pub use cost::{Cost, Scale};
pub use observer::{Observer, Progress};
pub use outcome::{Fault, Halt, Outcome, Path, Stats, Verdict};
pub use problem::{Problem, Successors};
pub use searcher::Searcher;
pub use store::{Dense, Dominance, Hashed, Pareto, Store, Tree};
pub use survey::{EstimateReport, Inconsistency, OptimalPaths, Overestimate};
pub use survey::{check_estimate, optimal_paths};
