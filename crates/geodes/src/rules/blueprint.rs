//! Minerals, and what their robots cost.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::Error;

/// A mineral, or the kind of robot that mines it. It indexes arrays of four, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mineral {
    /// Every robot costs some.
    Ore,
    /// Obsidian robots cost some.
    Clay,
    /// Geode robots cost some.
    Obsidian,
    /// What the answer counts. No robot costs any.
    Geode,
}

impl Mineral {
    /// Ore, clay, obsidian and geode.
    pub const ALL: [Self; 4] = [Self::Ore, Self::Clay, Self::Obsidian, Self::Geode];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ["ore", "clay", "obsidian", "geode"][self as usize]
    }

    /// The mineral of this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mineral| mineral.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Mineral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<T> Index<Mineral> for [T; 4] {
    type Output = T;

    fn index(&self, mineral: Mineral) -> &T {
        &self[mineral as usize]
    }
}

impl<T> IndexMut<Mineral> for [T; 4] {
    fn index_mut(&mut self, mineral: Mineral) -> &mut T {
        &mut self[mineral as usize]
    }
}

/// The price list of one factory. It prints as the puzzle writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blueprint {
    pub(crate) id: u32,
    pub(crate) costs: [u16; 6],
}

impl Blueprint {
    /// The highest id.
    pub const HIGHEST_ID: u32 = 10_000_000;
    /// The highest cost.
    pub const HIGHEST_COST: u32 = 1_000;

    /// A blueprint with its six `costs` in the order of the text: the ore robot's ore, the clay
    /// robot's ore, the obsidian robot's ore and clay, and the geode robot's ore and obsidian.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] past [`Self::HIGHEST_ID`] or [`Self::HIGHEST_COST`].
    pub fn new(id: u32, costs: [u32; 6]) -> Result<Self, Error> {
        Error::check("a blueprint's id", &[id], Self::HIGHEST_ID)?;
        Error::check("a cost", &costs, Self::HIGHEST_COST)?;
        Ok(Self { id, costs: costs.map(|cost| cost as u16) })
    }

    /// Its number.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// What a `robot` costs of each mineral.
    #[inline]
    pub fn cost(&self, robot: Mineral) -> [u32; 4] {
        let cost = |at: usize| u32::from(self.costs[at]);
        match robot {
            Mineral::Ore => [cost(0), 0, 0, 0],
            Mineral::Clay => [cost(1), 0, 0, 0],
            Mineral::Obsidian => [cost(2), cost(3), 0, 0],
            Mineral::Geode => [cost(4), 0, cost(5), 0],
        }
    }

    /// How many robots of each kind can be of use.
    ///
    /// The factory builds one robot a minute. Once a minute mines as much of a mineral as any other
    /// kind of robot costs, that mineral is never short again, so a further robot for it changes
    /// nothing and can be left out of any plan.
    #[inline]
    pub(crate) fn useful_robots(&self) -> [u32; 4] {
        let [clay, obsidian, geode] =
            [Mineral::Clay, Mineral::Obsidian, Mineral::Geode].map(|it| self.cost(it));
        [clay[0].max(obsidian[0]).max(geode[0]), obsidian[1], geode[2], u32::MAX]
    }
}

impl fmt::Display for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, costs: [ore, clay, obsidian_ore, obsidian_clay, geode_ore, geode_obsidian] } =
            self;
        write!(
            f,
            "Blueprint {id}: Each ore robot costs {ore} ore. Each clay robot costs {clay} ore. \
             Each obsidian robot costs {obsidian_ore} ore and {obsidian_clay} clay. \
             Each geode robot costs {geode_ore} ore and {geode_obsidian} obsidian."
        )
    }
}
