//! How long a factory runs, what it starts with, and how its geodes count.

use super::{Blueprint, Factory};
use crate::Error;

/// The minutes that a factory has, and what it starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scenario {
    minutes: u32,
    start: Factory,
    is_within_limits: bool,
}

const MAX_MINUTES: u32 = 1_000;
const MAX_ROBOTS: u32 = 1_000;
const MAX_STOCK: u32 = 1_000_000;

impl Scenario {
    /// 24 minutes, one ore robot and no stock.
    pub const PART1: Self = Self::usual(24);
    /// 32 minutes, one ore robot and no stock.
    pub const PART2: Self = Self::usual(32);

    const fn usual(minutes: u32) -> Self {
        Self { minutes, start: Factory::USUAL, is_within_limits: true }
    }

    /// Up to 1,000 minutes, with one ore robot and no stock.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] for more minutes.
    pub fn new(minutes: u32) -> Result<Self, Error> {
        Error::check("the number of minutes", &[minutes], MAX_MINUTES)?;
        Ok(Self::usual(minutes))
    }

    /// Starts with these robots instead: up to 1,000 each of ore, clay, obsidian and geode.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] for more of any kind.
    pub fn with_robots(mut self, robots: [u32; 4]) -> Result<Self, Error> {
        Error::check("the number of starting robots of a kind", &robots, MAX_ROBOTS)?;
        self.start.robots = robots;
        Ok(self)
    }

    /// Starts with this stock instead: up to 1,000,000 each of ore, clay, obsidian and geodes.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] for more of any kind.
    pub fn with_stock(mut self, stock: [u32; 4]) -> Result<Self, Error> {
        Error::check("the starting stock of a kind", &stock, MAX_STOCK)?;
        self.start.stock = stock;
        Ok(self)
    }

    /// The minutes that the factory has.
    pub fn minutes(&self) -> u32 {
        self.minutes
    }

    /// The factory before the first minute.
    pub fn start(&self) -> Factory {
        self.start
    }

    /// What is left of this scenario for a `factory` that has run for some of its minutes.
    ///
    /// If the factory has more robots or stock than any scenario could have given it by then,
    /// [`solve`](crate::solve) and [`replay`](crate::replay) refuse the result.
    #[must_use]
    pub fn rest(&self, factory: &Factory) -> Self {
        let minutes = self.minutes.saturating_sub(factory.minute);
        let passed = MAX_MINUTES - minutes;
        let (max_robots, max_stock) =
            (MAX_ROBOTS + passed, MAX_STOCK + (MAX_ROBOTS + passed) * passed);
        let robots = factory.robots.map(|robots| robots.min(max_robots));
        let stock = factory.stock.map(|stock| stock.min(max_stock));
        let is_within_limits = (robots, stock) == (factory.robots, factory.stock);
        Self { minutes, start: Factory { minute: 0, robots, stock }, is_within_limits }
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        self.is_within_limits
    }

    /// The geodes that come without building anything.
    pub fn given_geodes(&self) -> u64 {
        self.start.geodes() + u64::from(self.start.robots[3]) * u64::from(self.minutes)
    }

    /// The geodes that come with a new geode robot in every minute, which no blueprint can beat.
    pub fn conceivable_geodes(&self) -> u64 {
        self.given_geodes() + u64::from(self.minutes * self.minutes.saturating_sub(1) / 2)
    }
}

/// What part 1 or part 2 of the puzzle asks.
pub(crate) fn part(number: u8) -> (Scenario, Scoring) {
    match number {
        1 => (Scenario::PART1, Scoring::QualitySum),
        _ => (Scenario::PART2, Scoring::Product),
    }
}

/// How the geodes of several blueprints make one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    /// The sum of each blueprint's id times its geodes, as in part 1.
    QualitySum,
    /// The product of the geodes of the first three blueprints, as in part 2.
    Product,
}

impl Scoring {
    /// The blueprints that count.
    pub fn counted(self, blueprints: &[Blueprint]) -> &[Blueprint] {
        match self {
            Self::QualitySum => blueprints,
            Self::Product => &blueprints[..blueprints.len().min(3)],
        }
    }

    /// The answer for `blueprints`, given the `geodes` of each one that counts, in order.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] if it does not fit in 64 bits.
    pub fn total(
        self,
        blueprints: &[Blueprint],
        geodes: impl IntoIterator<Item = u64>,
    ) -> Result<u64, Error> {
        self.try_total(blueprints, geodes.into_iter().map(Ok))
    }

    /// [`Self::total`] for counts that may fail. It asks for none that does not count.
    #[inline]
    pub(crate) fn try_total(
        self,
        blueprints: &[Blueprint],
        geodes: impl Iterator<Item = Result<u64, Error>>,
    ) -> Result<u64, Error> {
        let mut each = self.counted(blueprints).iter().zip(geodes);
        each.try_fold(self.empty(), |total, (blueprint, geodes)| {
            self.add(total, blueprint, geodes?)
        })
    }

    /// The answer for no blueprints.
    pub fn empty(self) -> u64 {
        u64::from(self == Self::Product)
    }

    /// The answer `so_far`, with the `geodes` of one more blueprint.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] if it does not fit in 64 bits.
    pub fn add(self, so_far: u64, blueprint: &Blueprint, geodes: u64) -> Result<u64, Error> {
        let total = match self {
            Self::QualitySum => {
                geodes.checked_mul(blueprint.id.into()).and_then(|it| it.checked_add(so_far))
            }
            Self::Product => so_far.checked_mul(geodes),
        };
        total.ok_or(Error::Overflow)
    }
}
