#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

mod budget;
mod calls;
mod closures;
mod cost;
mod engine;
mod memory;
mod observer;
mod outcome;
mod problem;
mod queue;
mod reached;
mod searcher;
mod store;
mod survey;

pub use budget::{Budget, Limit};
pub use calls::{astar, bfs, bidirectional, dijkstra};
pub use closures::{Closures, Edge, problem};
pub use cost::{Cost, Scale};
pub use observer::{Observer, Progress};
pub use outcome::{Fault, Halt, Outcome, Path, Stats, Verdict};
pub use problem::{Problem, Successors};
pub use reached::Reached;
pub use searcher::{DenseSearcher, Searcher};
pub use store::{Dense, Dominance, Hashed, Pareto, Store, Tree};
pub use survey::{EstimateReport, Inconsistency, OptimalPaths, Overestimate};
pub use survey::{cheapest_paths, check_estimate, optimal_paths};
