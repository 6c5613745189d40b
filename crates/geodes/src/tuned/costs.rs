//! A blueprint in the form that the moves need.

use std::array::from_fn;

use super::amounts::Amounts;
use crate::Blueprint;
use crate::Mineral::{self, Clay, Geode, Obsidian, Ore};

#[derive(Clone)]
pub struct Costs<A> {
    /// The ore for each kind of robot.
    pub ore: [i32; 4],
    /// The clay for an obsidian robot.
    pub clay: i32,
    /// The obsidian for a geode robot.
    pub obsidian: i32,
    /// The most of each mineral that a robot of another kind costs.
    pub top: A,
    /// For each kind of robot, what building one adds to the stock and to the mining robots.
    pub effects: [(A, A); 4],
}

impl<A: Amounts> Costs<A> {
    #[inline]
    pub fn new(blueprint: &Blueprint) -> Self {
        let cost = |robot: Mineral| blueprint.cost(robot).map(|cost| cost as i32);
        let effect = |robot: Mineral| {
            let paid = from_fn(|mineral| -cost(robot)[mineral]);
            let new = from_fn(|kind| i32::from(kind == robot as usize));
            (A::new(paid, 0), A::new(new, 0))
        };
        let [ore, clay, obsidian, _] = blueprint.useful_robots().map(|robots| robots as i32);
        Self {
            ore: [cost(Ore)[Ore], cost(Clay)[Ore], cost(Obsidian)[Ore], cost(Geode)[Ore]],
            clay,
            obsidian,
            top: A::new([ore, clay, obsidian], 0),
            effects: [effect(Ore), effect(Clay), effect(Obsidian), effect(Geode)],
        }
    }
}
