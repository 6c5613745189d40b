//! Questions about a whole problem rather than one path. They keep every edge that they see.

mod cheapest_paths;
mod checker;
mod graph;
mod optimal_paths;
mod walk;

pub use cheapest_paths::cheapest_paths;
pub use checker::{EstimateReport, Inconsistency, Overestimate, check_estimate};
pub use optimal_paths::{OptimalPaths, optimal_paths};
