//! An upper bound on the geodes still to be gained, for eight states at once.
//!
//! It runs a factory with three relaxations, none of which can lower the geodes:
//!
//! - **Separate pools.** Each kind of robot has its own factory and its own copy of the ore, and is
//!   built whenever it can be. Going down the chain from ore to geodes, no real plan ever has more
//!   robots of any kind.
//! - **Free ore robots, late.** An ore robot does not repay its cost for that many minutes. So a
//!   real one is never better for the other kinds than a free one that comes that much later.
//! - **One factory, mostly.** Builds that fall in the same minute queue, and what the queued robots
//!   fail to mine delays the robots that need it: see [`Lag`].

use super::lag::Lag;
use super::lanes::{LANES, Lanes, Mask};
use crate::Mineral::{self, Clay, Geode, Obsidian, Ore};
use crate::tuned::costs::Costs;
use crate::tuned::state::State;

/// For each of `states`, a number of geodes that no plan can beat.
#[inline]
pub fn upper_bounds<L: Lanes>(costs: &Costs<L::Amounts>, states: &[State<L::Amounts>; LANES]) -> L {
    let mut run = PooledRun::<L>::new(costs, states);
    while run.minute < run.minutes && run.may_lack_ore() {
        run.minute::<true>(costs);
    }
    while run.minute < run.minutes {
        let built = run.minute::<false>(costs);
        if L::LONG && run.minute % 4 == 0 && run.is_steady(costs, built) {
            break;
        }
    }
    run.total_if_steady()
}

/// A stock that pays for one kind of robot only.
#[derive(Clone, Copy)]
struct Pool<L> {
    stock: L,
    cost: L,
}

impl<L: Lanes> Pool<L> {
    #[inline(always)]
    fn affords(self) -> Mask<L> {
        self.stock.above(self.cost - L::splat(1))
    }

    /// Pays wherever a robot is `built`, and returns what is left before `mined` is added.
    #[inline(always)]
    fn pay_and_mine(&mut self, built: Mask<L>, mined: L) -> L {
        let rest = self.stock - built.then(self.cost);
        self.stock = rest + mined;
        rest
    }
}

struct PooledRun<L> {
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

impl<L: Lanes> PooledRun<L> {
    #[inline(always)]
    fn new(costs: &Costs<L::Amounts>, states: &[State<L::Amounts>; LANES]) -> Self {
        let [ore, clay, obsidian, left, ore_robots, clay_robots, obsidian_robots, gained] =
            L::columns(states);
        let pool = |stock: L, cost: i32| Pool { stock, cost: L::splat(cost) };
        let zero = L::default();
        Self {
            minute: 0,
            minutes: left.highest() - 1,
            left: left - L::splat(1),
            robots: [ore_robots, clay_robots, obsidian_robots, zero],
            ore: costs.ore.map(|cost| pool(ore, cost)),
            clay: pool(clay, costs.clay),
            obsidian: pool(obsidian, costs.obsidian),
            queue_of_two: zero,
            queue_of_three: zero,
            obsidian_lag: Lag::default(),
            geode_lag: Lag::default(),
            late: zero,
            total: gained,
        }
    }

    /// Whether some lane mines less ore in a minute than a robot costs. After that, the run can stop
    /// counting ore, which can only add to its supply.
    #[inline(always)]
    fn may_lack_ore(&self) -> bool {
        let dearest = self.ore[Clay].cost.max(self.ore[Obsidian].cost).max(self.ore[Geode].cost);
        (dearest.above(self.robots[Ore]) & self.left.above(L::default())).anywhere()
    }

    /// Builds a robot wherever it is `wanted` and its pool of ore allows, and returns where that is.
    #[inline(always)]
    fn build<const COUNT_ORE: bool>(
        &mut self,
        robot: Mineral,
        mut wanted: Mask<L>,
        ore_mined: L,
    ) -> Mask<L> {
        if COUNT_ORE {
            wanted = wanted & self.ore[robot].affords();
            self.ore[robot].pay_and_mine(wanted, ore_mined);
        }
        self.robots[robot] += wanted.count();
        wanted
    }

    /// Runs one minute, and returns where it built a geode robot.
    #[inline(always)]
    fn minute<const COUNT_ORE: bool>(&mut self, costs: &Costs<L::Amounts>) -> Mask<L> {
        let (zero, one) = (L::default(), L::splat(1));
        let [ore_mined, clay_mined, obsidian_mined, _] = self.robots;
        if COUNT_ORE && self.minute >= costs.ore[Ore] {
            self.build::<COUNT_ORE>(Ore, Mask::everywhere(), ore_mined);
        }
        let clay_robot = self.build::<COUNT_ORE>(Clay, Mask::everywhere(), ore_mined);
        let obsidian_robot = self.build::<COUNT_ORE>(Obsidian, self.clay.affords(), ore_mined);
        let geode_robot = self.build::<COUNT_ORE>(Geode, self.obsidian.affords(), ore_mined);
        let clay = self.clay.pay_and_mine(obsidian_robot, clay_mined);
        let obsidian = self.obsidian.pay_and_mine(geode_robot, obsidian_mined);

        let (was_queued, was_late) = (self.queue_of_three, self.late);
        // The factory takes one build a minute from a queue.
        let growth = obsidian_robot.count() + geode_robot.count() - one;
        self.queue_of_two = (self.queue_of_two + growth).max(zero);
        self.queue_of_three = (self.queue_of_three + growth + clay_robot.count()).max(zero);
        self.obsidian_lag.settle(obsidian_robot, clay, costs.clay);
        self.geode_lag.settle(geode_robot, obsidian, costs.obsidian);
        self.late = self.queue_of_two.max(self.obsidian_lag.robots);
        self.obsidian_lag.mine(was_queued, self.late);
        self.geode_lag.mine(was_late, self.geode_lag.robots);

        self.total += self.left.above(zero).then(self.robots[Geode] - self.geode_lag.robots);
        self.minute += 1;
        self.left -= one;
        geode_robot
    }

    /// Whether every lane will build a geode robot in each minute that it has left, at a constant
    /// lag.
    ///
    /// Then the factory has no minute for another obsidian robot, so the number at work is fixed.
    /// If those and the lag's credit supply exactly a geode robot's cost, the shortfall that proves
    /// the lag never changes. A lag of zero needs no proof.
    #[inline(always)]
    fn is_steady(&self, costs: &Costs<L::Amounts>, built_geode_robot: Mask<L>) -> bool {
        let (zero, cost) = (L::default(), L::splat(costs.obsidian));
        let may_pause = !self.obsidian.affords() | cost.above(self.robots[Obsidian]);
        let (at_work, lag) = (self.robots[Obsidian] - self.queue_of_two, self.geode_lag.robots);
        let balanced = (at_work + lag).equals(cost) | (lag.equals(zero) & at_work.above(cost));
        !((may_pause | !(built_geode_robot & balanced)) & self.left.above(zero)).anywhere()
    }

    /// The total, with one more geode robot in each minute that is left.
    #[inline(always)]
    fn total_if_steady(&self) -> L {
        if !L::LONG {
            return self.total;
        }
        let (robots, left) =
            (self.robots[Geode] - self.geode_lag.robots, self.left.max(L::default()));
        self.total + robots * left + (left * (left + L::splat(1))).halved()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuned::pooled::Long;
    use crate::tuned::tests::{cases, random_case};

    #[test]
    fn a_steady_run_is_never_cut_short_below_its_real_total() {
        let (rng, mut steady) = (&mut fastrand::Rng::with_seed(1), 0);
        for _ in 0..cases(12_000) {
            let (blueprint, scenario) = random_case(rng, 60);
            let costs = Costs::new(&blueprint);
            let mut run = PooledRun::<Long>::new(&costs, &[State::new(&scenario); LANES]);
            let mut lowest = i32::MAX;
            while run.minute < run.minutes {
                let built = run.minute::<false>(&costs);
                if run.is_steady(&costs, built) {
                    lowest = lowest.min(run.total_if_steady().get(0));
                    steady += u32::from(run.minute + 10 < run.minutes);
                }
            }
            assert!(lowest >= run.total.get(0), "{blueprint} {scenario:?}");
        }
        assert!(steady > 1000);
    }
}
