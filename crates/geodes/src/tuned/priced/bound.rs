//! What a factory is worth at given prices. No plan gains more.

use std::iter::{once, zip};

use super::worth::Worth;
use crate::tuned::state::{MINED, State};
use crate::{Blueprint, Mineral};

/// More geodes than any plan gains. With prices up to this, no sum passes 2⁶³.
const MAX_PRICE: i64 = Worth::ONE << 19;

/// What each part of a factory is worth with some number of minutes left, in the unit of [`Worth`].
///
/// A minute never raises the worth of a factory plus the geodes that it has gained. The stock can
/// only fall in price, the robots lose what they mine, and a build adds no more than `factory`
/// loses. At the end the factory is worth nothing, so its worth bounds the geodes still to be gained.
#[derive(Clone, Copy, Debug, Default)]
pub struct Valuation {
    /// The price of each mineral in stock.
    stock: [i64; 3],
    /// A robot is worth the prices of all that it will mine.
    robots: [i64; 3],
    /// The factory is worth the profit of the best build, if any has one, in each minute.
    factory: i64,
}

impl Valuation {
    /// The valuations for 0, 1, 2 … minutes left, from the `prices` in geodes for 1, 2 … minutes left.
    ///
    /// Any numbers will do: they are rounded, and raised wherever a price would rise with time.
    pub fn schedule(
        blueprint: &Blueprint,
        prices: impl Iterator<Item = [f64; 3]>,
    ) -> impl Iterator<Item = Self> {
        let earlier = zip(0.., prices).scan(Self::default(), |later, (left_after, prices)| {
            *later = later.a_minute_earlier(blueprint, prices, left_after);
            Some(*later)
        });
        once(Self::default()).chain(earlier)
    }

    /// The valuation before a minute with these `prices`, after which so many minutes are `left`.
    fn a_minute_earlier(&self, blueprint: &Blueprint, prices: [f64; 3], left: i64) -> Self {
        let stock = MINED.map(|mineral| {
            let price = (prices[mineral as usize] * Worth::ONE as f64).ceil() as i64;
            price.clamp(self.stock[mineral as usize], MAX_PRICE)
        });
        let [ore_robot, clay_robot, obsidian_robot] = self.robots;
        let worths = [ore_robot, clay_robot, obsidian_robot, left * Worth::ONE];
        let profit = |robot: Mineral| {
            let paid = zip(blueprint.cost(robot), stock).map(|(n, price)| i64::from(n) * price);
            worths[robot] - paid.sum::<i64>()
        };
        Self {
            stock,
            robots: [0, 1, 2].map(|mineral| self.robots[mineral] + self.stock[mineral]),
            factory: self.factory + Mineral::ALL.map(profit).into_iter().fold(0, i64::max),
        }
    }

    #[inline]
    pub fn of(&self, state: &State<u128>) -> Worth {
        let holdings = MINED.map(|mineral| {
            self.stock[mineral as usize] * i64::from(state.stock(mineral))
                + self.robots[mineral as usize] * i64::from(state.robots(mineral))
        });
        Worth(self.factory + holdings.iter().sum::<i64>())
    }
}
