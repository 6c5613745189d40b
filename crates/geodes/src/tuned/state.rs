//! A factory just after a build, and the jump to the next one.

use std::array::from_fn;
use std::hint::select_unpredictable;

use search_core::Dominance;

use super::amounts::Amounts;
use crate::Mineral::{self, Clay, Geode, Obsidian, Ore};
use crate::{Blueprint, Scenario};

/// The minutes that a new robot must have left to lead to a geode. A geode robot needs one. Any
/// other mines for a minute, and the robot that this pays for takes another to build.
const LEAD_TIME: [i32; 4] = [3, 5, 3, 1];

/// A blueprint, arranged for [`State`].
pub struct Prices<A> {
    /// The ore for each kind of robot.
    pub ore: [i32; 4],
    /// The clay for an obsidian robot.
    pub clay: i32,
    /// The obsidian for a geode robot.
    pub obsidian: i32,
    /// What paying for each kind does to the stock, and what it adds to the robots.
    effects: [(A, A); 4],
    /// The most that a minute can spend of each mineral.
    useful: A,
}

impl<A: Amounts> Prices<A> {
    #[inline]
    pub fn new(blueprint: &Blueprint) -> Self {
        let cost = |robot: Mineral| blueprint.cost(robot).map(|cost| cost as i32);
        let effect = |robot: Mineral| {
            let new = from_fn(|kind| i32::from(kind == robot as usize));
            (A::new(cost(robot).map(|cost| -cost)), A::new(new))
        };
        let [ore, clay, obsidian, _] = blueprint.useful_robots().map(|robots| robots as i32);
        Self {
            ore: [cost(Ore)[Ore], cost(Clay)[Ore], cost(Obsidian)[Ore], cost(Geode)[Ore]],
            clay,
            obsidian,
            effects: [effect(Ore), effect(Clay), effect(Obsidian), effect(Geode)],
            useful: A::new([ore, clay, obsidian, 0]),
        }
    }
}

/// Each geode robot's whole yield is counted when it is built. That frees the geodes' place in
/// `stock` for the minutes that are left, and their place in `robots` for the geodes counted so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<A> {
    pub stock: A,
    pub robots: A,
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
}

impl<A: Amounts> State<A> {
    /// More robots than the highest cost, or more stock than that in every minute, are of no use.
    pub fn new(scenario: &Scenario) -> Self {
        let (start, most) = (scenario.start(), Blueprint::HIGHEST_COST);
        let pack = |amounts: [u32; 4], most: u32, last: u32| {
            A::new(
                Mineral::ALL
                    .map(|it| if it == Geode { last } else { amounts[it].min(most) } as i32),
            )
        };
        let minutes = scenario.minutes();
        Self {
            stock: pack(start.stock, most * minutes, minutes),
            robots: pack(start.robots, most, 0),
        }
    }

    /// Out of time.
    pub fn end() -> Self {
        Self { stock: A::new([0; 4]), robots: A::new([0; 4]) }
    }

    /// The minutes that remain.
    #[inline]
    pub fn left(&self) -> i32 {
        self.stock.get(Geode)
    }

    /// The geodes that the robots built so far will have mined in the end.
    #[inline]
    pub fn gained(&self) -> i32 {
        self.robots.get(Geode)
    }

    /// What a minute adds to the stock: each robot's mineral, and −1 on the clock.
    #[inline]
    fn income(&self) -> A {
        self.robots | A::new([0, 0, 0, -1])
    }

    /// Throws away stock that could not be spent even at the highest price in every minute, so that
    /// more states dominate each other.
    #[inline]
    pub fn clamped(self, prices: &Prices<A>) -> Self {
        let kept = |mineral: Mineral| {
            let price = prices.useful.get(mineral);
            let plenty =
                price + (price - self.robots.get(mineral)).max(0) * (self.left() - 2).max(0);
            self.stock.get(mineral).min(plenty)
        };
        Self { stock: A::new([kept(Ore), kept(Clay), kept(Obsidian), self.left()]), ..self }
    }

    /// Which robots are worth building next, and how long each takes.
    ///
    /// A robot is built as soon as it is affordable, since the same order built sooner never has
    /// less of anything. It is not worth building if it has no [`LEAD_TIME`], or if its mineral
    /// would never be short even at the highest price in every minute that still matters.
    #[inline(always)]
    pub fn waits(&self, prices: &Prices<A>) -> Waits {
        let mine = |mineral: Mineral, price: i32| {
            minutes_to_build(price - self.stock.get(mineral), self.robots.get(mineral))
        };
        let rest = [1, 1, mine(Clay, prices.clay).max(1), mine(Obsidian, prices.obsidian).max(1)];

        let spare = (self.left() - 2).max(0);
        let final_stock = self.stock.plus(self.robots.times(spare));
        let enough =
            self.robots.covers(prices.useful) | final_stock.covers(prices.useful.times(spare + 1));
        let wait = |robot: Mineral| {
            let minutes = mine(Ore, prices.ore[robot]).max(rest[robot]);
            let wanted = robot == Geode || enough.get(robot) == 0;
            let minutes = select_unpredictable(wanted, minutes, NEVER);
            select_unpredictable(minutes <= self.left() - LEAD_TIME[robot], minutes, NEVER)
        };
        Waits([wait(Ore), wait(Clay), wait(Obsidian), wait(Geode)])
    }

    /// The state once a worthwhile `robot` is ready.
    #[inline(always)]
    pub fn build(&self, prices: &Prices<A>, waits: &Waits, robot: Mineral) -> Self {
        let (paid, new) = prices.effects[robot];
        let stock = self.stock.plus(paid).plus(self.income().times(waits.0[robot]));
        let mined = stock & A::new([0, 0, 0, -1]);
        Self { stock, robots: self.robots.plus(select_unpredictable(robot == Geode, mined, new)) }
    }

    /// A guess at the best robot to build next. It steers the search and prunes nothing.
    ///
    /// It is the one that is ready first, except that an obsidian or geode robot is worth waiting
    /// for a little if the robot below it would take the ore that it needs.
    #[inline(always)]
    pub fn likeliest(&self, prices: &Prices<A>, waits: &Waits) -> Option<Mineral> {
        let patience = |robot: Mineral, below: Mineral, minutes: i32| {
            let missing = prices.ore[robot] + prices.ore[below] - self.stock.get(Ore);
            let for_both = minutes_to_build(missing, self.robots.get(Ore));
            select_unpredictable(for_both > waits.0[robot], minutes, 0)
        };
        let head_start = [0, 0, patience(Obsidian, Clay, 2), patience(Geode, Obsidian, 4)];
        let rank = |robot: Mineral| (waits.0[robot] - head_start[robot]) * 4 - robot as i32;
        let best = rank(Ore).min(rank(Clay)).min(rank(Obsidian).min(rank(Geode)));
        let robot = match -best & 3 {
            0 => Ore,
            1 => Clay,
            2 => Obsidian,
            _ => Geode,
        };
        (best < NEVER).then_some(robot)
    }

    /// Whether a geode robot is affordable now and in every later minute.
    #[inline]
    fn is_flat_out(&self, prices: &Prices<A>) -> bool {
        let covers = |mineral: Mineral, price: i32| {
            self.stock.get(mineral).min(self.robots.get(mineral)) >= price
        };
        covers(Obsidian, prices.obsidian) && covers(Ore, prices.ore[Geode])
    }

    /// The geodes gained in the end by always building the likeliest robot.
    #[inline]
    pub fn greedy_total(mut self, prices: &Prices<A>) -> i32 {
        while !self.is_flat_out(prices) {
            let waits = self.waits(prices);
            let Some(robot) = self.likeliest(prices, &waits) else { return self.gained() };
            self = self.build(prices, &waits, robot);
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
        let robots = |mineral: Mineral| self.robots.get(mineral);
        u64::new([robots(Ore), robots(Clay), robots(Obsidian), self.left()])
    }

    #[inline]
    fn dominates(&self, other: &Self) -> bool {
        self.stock.covers(other.stock) == u128::new([1; 4])
    }
}
