//! A factory just after a build, and the jump to the next one.

use std::array::from_fn;
use std::hint::select_unpredictable;

use search_core::Dominance;

use super::amounts::Amounts;
use super::costs::Costs;
use crate::Mineral::{self, Clay, Geode, Obsidian, Ore};
use crate::{Blueprint, Scenario};

/// The minerals that pay for robots.
pub const MINED: [Mineral; 3] = [Ore, Clay, Obsidian];

/// The minutes that a new robot must have left to lead to a geode. A geode robot needs one. Any
/// other mines for a minute, and the robot that this pays for takes another to build.
const LEAD_TIME: [i32; 4] = [3, 5, 3, 1];

/// A factory just after a build. A geode robot is not kept: its whole yield is counted at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<A> {
    /// The extra number is the minutes that are left.
    stock_and_time: A,
    /// The extra number is the geodes gained.
    robots_and_geodes: A,
}

/// For each kind of robot, the minutes until it is ready, or [`NEVER`] if it is not worth building.
#[derive(Clone, Copy)]
pub struct Waits([i32; 4]);

const NEVER: i32 = 1 << 24;

impl Waits {
    #[inline]
    pub fn is_worthwhile(&self, robot: Mineral) -> bool {
        self.0[robot] < NEVER
    }

    #[inline]
    pub fn worthwhile(&self) -> impl Iterator<Item = Mineral> {
        Mineral::ALL.into_iter().filter(|&robot| self.is_worthwhile(robot))
    }
}

impl<A: Amounts> State<A> {
    /// More robots than the highest cost, or more stock than that in every minute, are of no use.
    pub fn new(scenario: &Scenario) -> Self {
        let (start, minutes) = (scenario.start(), scenario.minutes());
        let capped = |amounts: [u32; 4], cap: u32| from_fn(|at| amounts[at].min(cap) as i32);
        Self {
            stock_and_time: A::new(
                capped(start.stock, Blueprint::HIGHEST_COST * minutes),
                minutes as i32,
            ),
            robots_and_geodes: A::new(capped(start.robots, Blueprint::HIGHEST_COST), 0),
        }
    }

    /// Out of time.
    pub fn end() -> Self {
        Self { stock_and_time: A::new([0; 3], 0), robots_and_geodes: A::new([0; 3], 0) }
    }

    #[inline]
    pub fn stock(&self, mineral: Mineral) -> i32 {
        self.stock_and_time.get(mineral)
    }

    #[inline]
    pub fn robots(&self, mineral: Mineral) -> i32 {
        self.robots_and_geodes.get(mineral)
    }

    /// The minutes that remain.
    #[inline]
    pub fn left(&self) -> i32 {
        self.stock_and_time.extra()
    }

    /// The geodes that the robots built so far will have mined in the end.
    #[inline]
    pub fn gained(&self) -> i32 {
        self.robots_and_geodes.extra()
    }

    /// The stock and the minutes left, and then the robots and the geodes gained.
    #[inline]
    pub fn words(&self) -> [A; 2] {
        [self.stock_and_time, self.robots_and_geodes]
    }

    /// What a minute does: each robot adds its mineral, and one minute fewer is left.
    #[inline]
    fn income(&self) -> A {
        self.robots_and_geodes | A::new([0; 3], -1)
    }

    /// Throws away stock that could not be spent even at the top cost in every minute, so that more
    /// states are equal or dominate each other.
    #[inline]
    pub fn clamped(self, costs: &Costs<A>) -> Self {
        // The last payment that matters is for a robot with its lead time. Clay pays for obsidian
        // robots only, and only until there are enough of those.
        let for_obsidian_robots =
            (self.left() - LEAD_TIME[Obsidian]).min(costs.obsidian - self.robots(Obsidian));
        let kept = |mineral: Mineral| {
            let payments =
                if mineral == Clay { for_obsidian_robots } else { self.left() - LEAD_TIME[Geode] };
            let top = costs.top.get(mineral);
            let enough = top + (top - self.robots(mineral)).max(0) * (payments - 1).max(0);
            self.stock(mineral).min(enough)
        };
        Self { stock_and_time: A::new(MINED.map(kept), self.left()), ..self }
    }

    /// Which robots are worth building next, and how long each takes.
    ///
    /// A robot is built as soon as it is affordable, since the same order built sooner never has
    /// less of anything. It is not worth building if it has no [`LEAD_TIME`], or if its mineral
    /// would never be short even at the top cost in every minute that still matters.
    #[inline(always)]
    pub fn waits(&self, costs: &Costs<A>) -> Waits {
        let mine = |mineral: Mineral, cost: i32| {
            minutes_to_build(cost - self.stock(mineral), self.robots(mineral))
        };
        let rest = [1, 1, mine(Clay, costs.clay).max(1), mine(Obsidian, costs.obsidian).max(1)];

        let spare = (self.left() - 2).max(0);
        let final_stock = self.stock_and_time.plus(self.robots_and_geodes.times(spare));
        let enough = self.robots_and_geodes.covers(costs.top)
            | final_stock.covers(costs.top.times(spare + 1));
        let wait = |robot: Mineral| {
            let minutes = mine(Ore, costs.ore[robot]).max(rest[robot]);
            let wanted = robot == Geode || enough.get(robot) == 0;
            let longest = select_unpredictable(wanted, self.left() - LEAD_TIME[robot], 0);
            select_unpredictable(minutes <= longest, minutes, NEVER)
        };
        Waits([wait(Ore), wait(Clay), wait(Obsidian), wait(Geode)])
    }

    /// The state once a worthwhile `robot` is ready.
    #[inline(always)]
    pub fn build(&self, costs: &Costs<A>, waits: &Waits, robot: Mineral) -> Self {
        let (paid, new) = costs.effects[robot];
        let stock_and_time =
            self.stock_and_time.plus(paid).plus(self.income().times(waits.0[robot]));
        // A geode robot gains one geode for each minute that is left.
        let new = select_unpredictable(robot == Geode, stock_and_time.extra_only(), new);
        Self { stock_and_time, robots_and_geodes: self.robots_and_geodes.plus(new) }
    }

    /// A guess at the best robot to build next. It steers the search and prunes nothing.
    ///
    /// It is the one that is ready first, except that an obsidian or geode robot is worth waiting
    /// for a little if the robot below it would take the ore that it needs.
    #[inline(always)]
    pub fn likeliest(&self, costs: &Costs<A>, waits: &Waits) -> Option<Mineral> {
        let patience = |robot: Mineral, below: Mineral, minutes: i32| {
            let missing = costs.ore[robot] + costs.ore[below] - self.stock(Ore);
            let for_both = minutes_to_build(missing, self.robots(Ore));
            select_unpredictable(for_both > waits.0[robot], minutes, 0)
        };
        let head_start = [0, 0, patience(Obsidian, Clay, 2), patience(Geode, Obsidian, 4)];
        // The two low bits of a rank name the robot, and give ties to the later kind.
        let rank = |robot: Mineral| (waits.0[robot] - head_start[robot]) * 4 - robot as i32;
        let best = rank(Ore).min(rank(Clay)).min(rank(Obsidian).min(rank(Geode)));
        // A `match` here would compile to a jump that cannot be predicted.
        static KINDS: [Mineral; 4] = Mineral::ALL;
        (best < NEVER).then_some(KINDS[(-best & 3) as usize])
    }

    /// Whether a geode robot is affordable now and in every later minute.
    #[inline]
    pub fn is_flat_out(&self, costs: &Costs<A>) -> bool {
        let covers =
            |mineral: Mineral, cost: i32| self.stock(mineral).min(self.robots(mineral)) >= cost;
        covers(Obsidian, costs.obsidian) && covers(Ore, costs.ore[Geode])
    }

    /// The geodes gained in the end by always building the likeliest robot.
    #[inline]
    pub fn greedy_total(mut self, costs: &Costs<A>) -> i32 {
        while !self.is_flat_out(costs) {
            let waits = self.waits(costs);
            let Some(robot) = self.likeliest(costs, &waits) else { return self.gained() };
            self = self.build(costs, &waits, robot);
        }
        self.gained() + self.left() * (self.left() - 1) / 2
    }
}

/// The minutes to mine what is `missing`, and one more to build. With no robots, that is longer
/// than any scenario.
///
/// Division is slow, so this multiplies by 2²² ÷ `robots`, whose error is too small to show for
/// amounts up to the highest cost.
#[inline(always)]
pub fn minutes_to_build(missing: i32, robots: i32) -> i32 {
    const SHIFT: u32 = 22;
    /// More robots of one kind than a state can have.
    const ROBOTS: usize = 1024;
    static INVERSES: [i64; ROBOTS] = {
        let mut inverses = [1 << (SHIFT + 10); ROBOTS];
        let mut robots = 1;
        while robots < ROBOTS {
            inverses[robots] = (1 << SHIFT) / robots as i64;
            robots += 1;
        }
        inverses
    };
    let scaled = i64::from(missing) * INVERSES[robots as usize % ROBOTS];
    ((scaled + (2 << SHIFT) - 1) >> SHIFT) as i32
}

/// With the same time and robots, no less of any stock can copy any plan.
impl Dominance for State<u128> {
    type Group = u64;

    #[inline]
    fn group(&self) -> u64 {
        u64::new(MINED.map(|mineral| self.robots(mineral)), self.left())
    }

    #[inline]
    fn dominates(&self, other: &Self) -> bool {
        self.stock_and_time.covers(other.stock_and_time) == u128::new([1; 3], 1)
    }
}
