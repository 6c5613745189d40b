//! The calls that answer a burrow.

use search_core::Searcher;

use crate::textbook::Textbook;
use crate::{Algorithm, Burrow, Error, Options, Plan, Solution, Status, tuned};

/// The least energy that sorts the burrow as drawn.
///
/// # Errors
///
/// [`Error::Unsolvable`] if no moves sort it, and [`Error::Stopped`] if the search outgrows the
/// default [`Budget`](crate::Budget).
pub fn part1(burrow: &Burrow) -> Result<u64, Error> {
    match tuned::least_energy(burrow).status {
        Status::Optimal(energy) => Ok(energy),
        Status::Unsolvable => Err(Error::Unsolvable),
        Status::Stopped { limit, .. } => Err(Error::Stopped(limit)),
        Status::Failed(fault) => Err(Error::Failed(fault)),
    }
}

/// The least energy that sorts the [unfolded](Burrow::unfold) burrow.
///
/// # Errors
///
/// [`Error::NoPart2`] if it cannot be unfolded, and otherwise as for [`part1`].
pub fn part2(burrow: &Burrow) -> Result<u64, Error> {
    part1(&burrow.unfold()?)
}

/// The cheapest moves that sort the burrow, and the work that it took to find them.
pub fn solve(burrow: &Burrow, options: &Options) -> Solution<Plan> {
    let textbook = Textbook(burrow);
    let searcher = || {
        Searcher::new().budget(options.budget.clone()).observed_by(options.relay(|energy| energy))
    };
    let outcome = match options.algorithm {
        Algorithm::Auto => return tuned::solve(burrow, options),
        Algorithm::AStar => searcher().astar(textbook),
        Algorithm::Dijkstra => searcher().dijkstra(textbook),
    };
    let floor = burrow.unobstructed_energy(&burrow.position);
    Solution::from_outcome(outcome, |path| textbook.plan(&path), |it| it.unwrap_or(0).max(floor))
}
