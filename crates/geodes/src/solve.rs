//! The calls that answer blueprints.

use std::fmt;

use search_core::{Fault, Searcher, Stats};

use crate::rules::part;
use crate::textbook::Textbook;
use crate::tuned::{Job, Tuned};
use crate::{Algorithm, Blueprint, Error, Options, Plan, Scenario, Scoring, Solution, Status};

/// The sum of each blueprint's id times its most geodes in 24 minutes.
///
/// # Errors
///
/// [`Error::Stopped`] if a search outgrows the default [`Budget`](crate::Budget), and
/// [`Error::Overflow`] if the answer does not fit in 64 bits.
pub fn part1(blueprints: &[Blueprint]) -> Result<u64, Error> {
    let (scenario, scoring) = part(1);
    score(blueprints, &scenario, scoring)
}

/// The product of the most geodes in 32 minutes of the first three blueprints.
///
/// # Errors
///
/// As for [`part1`].
pub fn part2(blueprints: &[Blueprint]) -> Result<u64, Error> {
    let (scenario, scoring) = part(2);
    score(blueprints, &scenario, scoring)
}

pub(crate) fn score(
    blueprints: &[Blueprint],
    scenario: &Scenario,
    scoring: Scoring,
) -> Result<u64, Error> {
    let options = Options::default();
    let mut solver = Solver::new(scenario, &options);
    let most_geodes = |blueprint: &Blueprint| match solver.most_geodes(blueprint).status {
        Status::Optimal(geodes) => Ok(geodes),
        Status::Stopped { limit, .. } => Err(Error::Stopped(limit)),
        Status::Failed(fault) => Err(Error::Failed(fault)),
        // Building nothing is always a plan.
        Status::Unsolvable => Ok(scenario.given_geodes()),
    };
    scoring.try_total(blueprints, blueprints.iter().map(most_geodes))
}

/// The best build order for one blueprint, and the work that it took to find it.
pub fn solve(blueprint: &Blueprint, scenario: &Scenario, options: &Options) -> Solution<Plan> {
    Solver::new(scenario, options).solve(blueprint)
}

/// Solves one blueprint after another in the same memory. The budget applies to each.
pub struct Solver<'a> {
    scenario: Scenario,
    options: &'a Options<'a>,
    threads: usize,
    tuned: Tuned<'a>,
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("scenario", &self.scenario)
            .field("options", self.options)
            .finish_non_exhaustive()
    }
}

impl<'a> Solver<'a> {
    /// A solver for blueprints that all run through `scenario`.
    #[must_use]
    pub fn new(scenario: &Scenario, options: &'a Options<'a>) -> Self {
        Self { scenario: *scenario, options, threads: 1, tuned: Tuned::new(scenario, options) }
    }

    /// Lets a blueprint that turns out to be hard use this many threads, or with 0 every core. They
    /// start only then. Which of several best plans it finds may then differ from run to run.
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The best build order.
    pub fn solve(&mut self, blueprint: &Blueprint) -> Solution<Plan> {
        self.search(blueprint, true)
    }

    /// The geodes of the best build order, without the order itself.
    pub fn most_geodes(&mut self, blueprint: &Blueprint) -> Solution<u64> {
        self.search(blueprint, false).map(|plan| plan.geodes)
    }

    #[inline]
    fn search(&mut self, blueprint: &Blueprint, wants_builds: bool) -> Solution<Plan> {
        match self.options.algorithm {
            _ if !self.scenario.is_within_limits() => {
                Solution { status: Status::Failed(Fault::Overflow), stats: Stats::default() }
            }
            Algorithm::Auto => {
                let &mut Self { ref scenario, options, threads, ref mut tuned } = self;
                tuned.solve(&Job { blueprint, scenario, options, wants_builds, threads })
            }
            _ => self.textbook(blueprint),
        }
    }

    fn textbook(&self, blueprint: &Blueprint) -> Solution<Plan> {
        let model = Textbook::new(blueprint, &self.scenario);
        let observer = self.options.relay(|lost| model.geodes(lost));
        let mut searcher =
            Searcher::new().budget(self.options.budget.clone()).observed_by(observer);
        let outcome = match self.options.algorithm {
            Algorithm::Dijkstra => searcher.dijkstra(model),
            _ => searcher.astar(model),
        };
        let bound = |lost: Option<_>| model.geodes(lost.unwrap_or_default());
        Solution::from_outcome(outcome, |path| model.plan(&path), bound)
    }
}
