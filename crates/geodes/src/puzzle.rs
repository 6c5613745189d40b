//! A list of blueprints as a [`Puzzle`].

use std::sync::Arc;

use puzzle_kit::Puzzle;

use crate::{Blueprint, Error, Options, ParseError, Plan, Scenario, Scoring, Solver};
use crate::{Solution, Stats, Status};

/// Blueprints, the scenario that each runs through, and how their geodes make one answer.
///
/// Clones share the list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blueprints {
    /// Every blueprint of the input, whether or not it counts.
    pub all: Arc<Vec<Blueprint>>,
    /// The minutes, and the starting robots and stock.
    pub scenario: Scenario,
    /// Which blueprints count, and how.
    pub scoring: Scoring,
}

/// A plan for each blueprint that counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plans {
    /// The plans, in the order of the blueprints.
    pub each: Vec<Plan>,
    /// The sum or product that they score.
    pub total: u64,
}

impl Blueprints {
    /// The blueprints that count towards the answer.
    #[must_use]
    pub fn counted(&self) -> &[Blueprint] {
        self.scoring.counted(&self.all)
    }

    /// The same scenario for one `blueprint`, whose geodes are then the answer.
    #[must_use]
    pub fn with_only(&self, blueprint: Blueprint) -> Self {
        Self { all: Arc::new(vec![blueprint]), scenario: self.scenario, scoring: Scoring::Product }
    }
}

impl Puzzle for Blueprints {
    const NAME: &str = "geodes";
    const ITEM: &str = "blueprint";
    const IS_LIST: bool = true;
    const UNIT: &str = "geodes";
    const MAXIMISES: bool = true;

    type Plan = Plans;
    type Error = Error;

    fn recognise(text: &str) -> Option<&str> {
        crate::recognise(text)
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let (scenario, scoring) = crate::rules::part(1);
        Ok(Self { all: Arc::new(crate::parse(text)?), scenario, scoring })
    }

    /// The part's minutes and scoring, with the same starting robots and stock.
    fn part(&self, number: u8) -> Result<Self, Error> {
        let ((scenario, scoring), start) = (crate::rules::part(number), self.scenario.start());
        let scenario = scenario.with_robots(start.robots)?.with_stock(start.stock)?;
        Ok(Self { all: self.all.clone(), scenario, scoring })
    }

    /// Solves one blueprint after another. The budget applies to each.
    fn solve(&self, options: &Options) -> Result<Solution<Plans>, Error> {
        let mut solver = Solver::new(&self.scenario, options);
        let (mut each, mut bounds) = (Vec::new(), Vec::new());
        let (mut stats, mut stopped) = (Stats::default(), None);
        for blueprint in self.counted() {
            let solution = solver.solve(blueprint);
            (stats, stopped) = (stats.then(solution.stats), stopped.or(solution.status.limit()));
            let (plan, bound) = self.scenario.plan_and_bound(solution.status)?;
            each.push(plan);
            bounds.push(bound);
        }
        let total = self.scoring.total(&self.all, each.iter().map(|plan| plan.geodes))?;
        let plans = Plans { each, total };
        let status = match stopped {
            Some(limit) => Status::Stopped {
                limit,
                best: Some(plans),
                bound: self.scoring.total(&self.all, bounds)?,
            },
            None => Status::Optimal(plans),
        };
        Ok(Solution { status, stats })
    }

    fn value(plans: &Plans) -> u64 {
        plans.total
    }

    /// A blueprint that has no plan builds nothing.
    fn replay(&self, plans: &Plans) -> Result<u64, Error> {
        let geodes = self.counted().iter().enumerate().map(|(index, blueprint)| {
            let builds = plans.each.get(index).map_or(&[][..], |plan| &plan.builds);
            Ok(crate::replay(blueprint, &self.scenario, builds)?.geodes())
        });
        self.scoring.try_total(&self.all, geodes)
    }

    fn answer(&self, number: u8) -> Result<Status<u64>, Error> {
        let answer = match number {
            _ if self.scenario.start() != Scenario::PART1.start() => {
                let Self { all, scenario, scoring } = self.part(number)?;
                crate::solve::score(&all, &scenario, scoring)
            }
            1 => crate::part1(&self.all),
            _ => crate::part2(&self.all),
        };
        answer.map(Status::Optimal)
    }
}

impl Scenario {
    /// The best plan in the `status` of one blueprint's search, and the geodes that no plan can beat.
    /// If the search found no plan, the best is to build nothing.
    ///
    /// # Errors
    ///
    /// [`Error::Failed`] if the search failed.
    #[inline]
    pub fn plan_and_bound(&self, status: Status<Plan>) -> Result<(Plan, u64), Error> {
        let idle = || Plan { builds: Vec::new(), geodes: self.given_geodes() };
        match status {
            Status::Optimal(plan) => {
                let bound = plan.geodes;
                Ok((plan, bound))
            }
            Status::Stopped { best, bound, .. } => {
                Ok((best.unwrap_or_else(idle), bound.min(self.conceivable_geodes())))
            }
            Status::Unsolvable => Ok((idle(), self.given_geodes())),
            Status::Failed(fault) => Err(Error::Failed(fault)),
        }
    }
}
