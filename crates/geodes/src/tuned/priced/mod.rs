//! Beam search with the price bound, for the blueprints that the pooled bound cannot settle.
//!
//! The pooled bound gives each kind of robot its own ore. Where ore is scarce, prices share it out.
//!
//! | File | Job |
//! |---|---|
//! | `model.rs` | The moves, and when to work out new prices |
//! | `bound.rs` | The bound that any prices give, in exact integers |
//! | `prices.rs` | The prices that make it lowest for one state |
//! | `worth.rs` | Geodes with fractions |

mod bound;
mod model;
mod prices;
#[cfg(test)]
mod tests;
mod worth;

#[cfg(feature = "rayon")]
use rayon::ThreadPoolBuilder;
use search_core::{Budget, Searcher};

use super::Job;
use crate::{Plan, Solution};
use model::{Gain, Model};
use worth::Worth;

/// Goes on from a `plan` and a `bound` that are already known.
pub fn solve(job: &Job, budget: Budget, plan: &Plan, bound: u64) -> Solution<Plan> {
    let given = job.scenario.given_geodes();
    let known = [plan.geodes, bound].map(|geodes| Worth::of((geodes - given) as i64));
    let model = Model::new(job.blueprint, job.scenario, known);
    let gained = |gain: Gain| gain.0.whole_geodes();
    let observer = job.options.relay(gained).above(given);
    let mut searcher = Searcher::pareto().budget(budget).observed_by(observer);
    let outcome = match () {
        #[cfg(feature = "rayon")]
        () if job.threads != 1 => match ThreadPoolBuilder::new().num_threads(job.threads).build() {
            Ok(pool) => pool.install(|| searcher.par_solve(model.clone())),
            Err(_) => searcher.solve(model.clone()),
        },
        () => searcher.solve(model.clone()),
    };

    Solution::from_outcome(
        outcome,
        |path| match given + gained(path.cost) {
            geodes if geodes == plan.geodes => plan.clone(),
            geodes => Plan { builds: model.builds(path.actions.into_iter().flatten()), geodes },
        },
        |proven| proven.map_or(bound, |gain| given + gained(gain)),
    )
}
