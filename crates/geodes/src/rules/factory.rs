//! What happens in a minute, and in a whole plan.

use super::{Blueprint, Mineral, Scenario};

/// A factory between two minutes. Index its arrays with a [`Mineral`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Factory {
    /// The minutes that have passed.
    pub minute: u32,
    /// The robots of each kind.
    pub robots: [u32; 4],
    /// The stock of each mineral.
    pub stock: [u32; 4],
}

impl Factory {
    pub(crate) const USUAL: Self = Self { minute: 0, robots: [1, 0, 0, 0], stock: [0; 4] };

    /// The geodes in stock.
    pub fn geodes(&self) -> u64 {
        self.stock[Mineral::Geode].into()
    }

    /// The factory a minute later. It pays for the robot to `build`, if any; then every robot mines
    /// one of its mineral; then the new robot is ready.
    #[inline]
    pub(crate) fn tick(
        mut self,
        blueprint: &Blueprint,
        build: Option<Mineral>,
    ) -> Result<Self, Rule> {
        let cost = build.map_or([0; 4], |robot| blueprint.cost(robot));
        for mineral in Mineral::ALL {
            let (needed, stock) = (cost[mineral], self.stock[mineral]);
            let rest = stock.checked_sub(needed).ok_or(Rule::Short { mineral, needed, stock })?;
            self.stock[mineral] = rest + self.robots[mineral];
            self.robots[mineral] += u32::from(build == Some(mineral));
        }
        self.minute += 1;
        Ok(self)
    }
}

/// One robot of a plan. It prints as `3 clay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Build {
    /// The minute in which it is paid for, counted from 1.
    pub minute: u32,
    /// Its kind.
    pub robot: Mineral,
}

/// A build order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The robots to build, in order.
    pub builds: Vec<Build>,
    /// The geodes in stock at the end.
    pub geodes: u64,
}

/// A rule that a build breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Rule {
    #[error("the robot costs {needed} {mineral}, but the stock is {stock}")]
    Short { mineral: Mineral, needed: u32, stock: u32 },
    #[error("the factory builds one robot a minute, so this must come after minute {0}")]
    TooEarly(u32),
    #[error("the minutes run from 1 to {0}")]
    OutOfTime(u32),
    #[error("the factory starts with more robots or stock than the limits allow")]
    PastLimits,
}

/// The first build of a plan that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("build {} is illegal: {rule}", index + 1)]
pub struct IllegalBuild {
    /// Its place in the plan, counted from 0.
    pub index: usize,
    /// What it breaks.
    pub rule: Rule,
}

/// Checks `builds` by the rules alone, and returns the factory at the end.
///
/// # Errors
///
/// The first build that breaks a rule, or [`Rule::PastLimits`] for a scenario that
/// [`Scenario::rest`] made from an impossible factory.
pub fn replay(
    blueprint: &Blueprint,
    scenario: &Scenario,
    builds: &[Build],
) -> Result<Factory, IllegalBuild> {
    run(blueprint, scenario, builds, |_| {})
}

/// Like [`replay`], but returns the factory at the start and after every minute.
///
/// # Errors
///
/// As for [`replay`].
pub fn timeline(
    blueprint: &Blueprint,
    scenario: &Scenario,
    builds: &[Build],
) -> Result<Vec<Factory>, IllegalBuild> {
    let mut factories = vec![scenario.start()];
    run(blueprint, scenario, builds, |factory| factories.push(factory))?;
    Ok(factories)
}

fn run(
    blueprint: &Blueprint,
    scenario: &Scenario,
    builds: &[Build],
    mut visit: impl FnMut(Factory),
) -> Result<Factory, IllegalBuild> {
    let (mut factory, minutes) = (scenario.start(), scenario.minutes());
    let mut index = 0;
    if !scenario.is_within_limits() {
        return Err(IllegalBuild { index, rule: Rule::PastLimits });
    }
    loop {
        let illegal = move |rule: Rule| IllegalBuild { index, rule };
        let robot = match builds.get(index) {
            None if factory.minute == minutes => return Ok(factory),
            Some(next) if !(1..=minutes).contains(&next.minute) => {
                return Err(illegal(Rule::OutOfTime(minutes)));
            }
            Some(next) if next.minute <= factory.minute => {
                return Err(illegal(Rule::TooEarly(factory.minute)));
            }
            next => next.filter(|next| next.minute == factory.minute + 1).map(|next| next.robot),
        };
        factory = factory.tick(blueprint, robot).map_err(illegal)?;
        index += usize::from(robot.is_some());
        visit(factory);
    }
}
