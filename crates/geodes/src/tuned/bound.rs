//! An upper bound on the geodes still to be gained, for eight states at once.
//!
//! It runs a factory with three favours, each of which can only help:
//!
//! - **Separate pools.** Each kind of robot has its own factory and its own copy of the ore, and is
//!   built whenever it can be. Going down the chain from ore to geodes, no real plan ever has more
//!   robots of any kind.
//! - **Free ore robots, late.** An ore robot does not repay its price for that many minutes. So a
//!   real one is never better for the other kinds than a free one that comes that much later.
//! - **One factory, mostly.** Builds that fall in the same minute queue, and what the queued robots
//!   fail to mine delays the robots that need it: see [`Lag`].

use super::lag::Lag;
use super::lanes::{LANES, Lanes};
use super::state::{Prices, State};
use crate::Mineral::{self, Clay, Geode, Obsidian, Ore};

/// For each of `states`, a number of geodes that no plan can beat.
#[inline]
pub fn most_geodes<L: Lanes>(
    prices: &Prices<L::Amounts>,
    states: &[State<L::Amounts>; LANES],
) -> L {
    let mut run = Relaxed::<L>::new(prices, states);
    while run.minute < run.minutes && run.may_lack_ore() {
        run.minute::<true>(prices);
    }
    while run.minute < run.minutes {
        let built = run.minute::<false>(prices);
        if L::LONG && run.minute % 4 == 0 && run.is_steady(prices, built) {
            break;
        }
    }
    run.total_if_steady()
}

/// A stock that pays for one kind of robot only.
#[derive(Clone, Copy)]
struct Pool<L> {
    stock: L,
    price: L,
}

impl<L: Lanes> Pool<L> {
    #[inline(always)]
    fn affords(self) -> L {
        self.stock.above(self.price - L::splat(1))
    }

    /// Pays wherever a robot is `built`, and returns what is left before `mined` is added.
    #[inline(always)]
    fn pay_and_mine(&mut self, built: L, mined: L) -> L {
        let rest = self.stock - (self.price & built);
        self.stock = rest + mined;
        rest
    }
}

struct Relaxed<L> {
    minute: i32,
    /// The minutes in which a new geode robot would still mine, in the longest lane and in each.
    minutes: i32,
    left: L,
    robots: [L; 4],
    /// A copy of the ore for each kind of robot.
    ore: [Pool<L>; 4],
    clay: Pool<L>,
    obsidian: Pool<L>,
    /// Builds that wait for the factory: of obsidian and geode robots, and of those and clay robots.
    queue_of_two: L,
    queue_of_three: L,
    obsidian_lag: Lag<L>,
    geode_lag: Lag<L>,
    /// How far the obsidian and geode robots together are behind the pooled run.
    late: L,
    total: L,
}

impl<L: Lanes> Relaxed<L> {
    #[inline(always)]
    fn new(prices: &Prices<L::Amounts>, states: &[State<L::Amounts>; LANES]) -> Self {
        let [ore, clay, obsidian, left, ore_robots, clay_robots, obsidian_robots, gained] =
            L::columns(states);
        let pool = |stock: L, price: i32| Pool { stock, price: L::splat(price) };
        let zero = L::default();
        Self {
            minute: 0,
            minutes: left.highest() - 1,
            left: left - L::splat(1),
            robots: [ore_robots, clay_robots, obsidian_robots, zero],
            ore: prices.ore.map(|price| pool(ore, price)),
            clay: pool(clay, prices.clay),
            obsidian: pool(obsidian, prices.obsidian),
            queue_of_two: zero,
            queue_of_three: zero,
            obsidian_lag: Lag::default(),
            geode_lag: Lag::default(),
            late: zero,
            total: gained,
        }
    }

    /// Whether some lane mines less ore in a minute than a robot costs. After that, the run can stop
    /// counting ore, which is one more favour.
    #[inline(always)]
    fn may_lack_ore(&self) -> bool {
        let dearest =
            self.ore[Clay].price.most(self.ore[Obsidian].price).most(self.ore[Geode].price);
        (dearest.above(self.robots[Ore]) & self.left.above(L::default())).anywhere()
    }

    /// Builds a robot wherever it is `wanted` and its pool of ore allows, and returns where that is.
    #[inline(always)]
    fn build<const COUNT_ORE: bool>(&mut self, robot: Mineral, mut wanted: L, ore_mined: L) -> L {
        if COUNT_ORE {
            wanted = wanted & self.ore[robot].affords();
            self.ore[robot].pay_and_mine(wanted, ore_mined);
        }
        self.robots[robot] -= wanted;
        wanted
    }

    /// Runs one minute, and returns where it built a geode robot.
    #[inline(always)]
    fn minute<const COUNT_ORE: bool>(&mut self, prices: &Prices<L::Amounts>) -> L {
        let (zero, one) = (L::default(), L::splat(1));
        let [ore_mined, clay_mined, obsidian_mined, _] = self.robots;
        if COUNT_ORE && self.minute >= prices.ore[Ore] {
            self.build::<COUNT_ORE>(Ore, !zero, ore_mined);
        }
        let clay_robot = self.build::<COUNT_ORE>(Clay, !zero, ore_mined);
        let obsidian_robot = self.build::<COUNT_ORE>(Obsidian, self.clay.affords(), ore_mined);
        let geode_robot = self.build::<COUNT_ORE>(Geode, self.obsidian.affords(), ore_mined);
        let clay = self.clay.pay_and_mine(obsidian_robot, clay_mined);
        let obsidian = self.obsidian.pay_and_mine(geode_robot, obsidian_mined);

        let (was_queued, was_late) = (self.queue_of_three, self.late);
        let idle = obsidian_robot + geode_robot + one;
        self.queue_of_two = (self.queue_of_two - idle).most(zero);
        self.queue_of_three = (self.queue_of_three - idle - clay_robot).most(zero);
        self.obsidian_lag.settle(obsidian_robot, clay, prices.clay);
        self.geode_lag.settle(geode_robot, obsidian, prices.obsidian);
        self.late = self.queue_of_two.most(self.obsidian_lag.robots);
        self.obsidian_lag.mine(was_queued, self.late);
        self.geode_lag.mine(was_late, self.geode_lag.robots);

        self.total += (self.robots[Geode] - self.geode_lag.robots) & self.left.above(zero);
        self.minute += 1;
        self.left -= one;
        geode_robot
    }

    /// Whether every lane will build a geode robot in each minute that it has left, at a constant
    /// lag.
    ///
    /// Then the factory has no minute for another obsidian robot, so the number at work is fixed.
    /// If those and the lag's credit supply exactly a geode robot's price, the shortfall that proves
    /// the lag never changes. A lag of zero needs no proof.
    #[inline(always)]
    fn is_steady(&self, prices: &Prices<L::Amounts>, built_geode_robot: L) -> bool {
        let (zero, price) = (L::default(), L::splat(prices.obsidian));
        let may_pause = !self.obsidian.affords() | price.above(self.robots[Obsidian]);
        let (at_work, lag) = (self.robots[Obsidian] - self.queue_of_two, self.geode_lag.robots);
        let balanced = (at_work + lag).equals(price) | (lag.equals(zero) & at_work.above(price));
        !((may_pause | !(built_geode_robot & balanced)) & self.left.above(zero)).anywhere()
    }

    /// The total, with one more geode robot in each minute that is left.
    #[inline(always)]
    fn total_if_steady(&self) -> L {
        if !L::LONG {
            return self.total;
        }
        let (robots, left) =
            (self.robots[Geode] - self.geode_lag.robots, self.left.most(L::default()));
        self.total + robots * left + (left * (left + L::splat(1))).halved()
    }
}
