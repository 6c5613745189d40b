//! Questions about a whole problem rather than one path. They keep every edge that they see.

mod checker;
mod graph;
mod optimal_paths;

pub use checker::{EstimateReport, Inconsistency, Overestimate, check_estimate};
pub use optimal_paths::{OptimalPaths, optimal_paths};
