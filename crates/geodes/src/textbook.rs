//! The textbook formulation, which `dijkstra` and `astar` search: cost as lost opportunity.
//!
//! A step is one minute, building one robot or none. It costs what that minute *failed* to mine,
//! measured against a number of robots that no factory can reach. Costs are vectors, compared by
//! geodes first, so the cheapest path to the last minute mines the most geodes.
//!
//! ```
//! use geodes::{Blueprint, Mineral, Scenario, textbook::Textbook};
//! use search_core::Searcher;
//!
//! let model = Textbook::new(&Blueprint::new(1, [4, 2, 3, 14, 2, 7])?, &Scenario::PART1);
//! let lost = Searcher::new().astar(model).cost().unwrap();
//! assert_eq!(model.mined(lost)[Mineral::Geode], 9);
//! # Ok::<(), geodes::Error>(())
//! ```

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Index;

use search_core::{Cost, Path, Problem, Successors};

use crate::{Blueprint, Build, Factory, Mineral, Plan, Scenario};

/// What was not mined. Index it with a [`Mineral`]. Geodes are compared first, and ore last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lost([u32; 4]);

impl Lost {
    #[inline]
    fn from_fn(lost: impl Fn(Mineral) -> u32) -> Self {
        Self([Mineral::Geode, Mineral::Obsidian, Mineral::Clay, Mineral::Ore].map(lost))
    }
}

/// As one wide number, the four parts are compared without a branch.
impl Ord for Lost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let wide = |lost: &Self| lost.0.iter().fold(0, |high, &low| high << 32 | u128::from(low));
        wide(self).cmp(&wide(other))
    }
}

impl PartialOrd for Lost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Index<Mineral> for Lost {
    type Output = u32;

    #[inline]
    fn index(&self, mineral: Mineral) -> &u32 {
        &self.0[Mineral::Geode as usize - mineral as usize]
    }
}

impl Cost for Lost {
    const ZERO: Self = Self([0; 4]);
    const CAN_BE_NEGATIVE: bool = false;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn key(self) -> u64 {
        self.0.key()
    }
}

/// A factory, and the robots that it has just passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    factory: Factory,
    declined: [bool; 4],
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Factory { minute, robots, stock } = self.factory;
        let declined = u32::from_le_bytes(self.declined.map(u8::from));
        for (high, low) in robots.into_iter().zip(stock).chain([(minute, declined)]) {
            state.write_u64(u64::from(high) << 32 | u64::from(low));
        }
    }
}

/// A blueprint as a search problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Textbook {
    blueprint: Blueprint,
    scenario: Scenario,
    ceiling: u32,
}

impl Textbook {
    /// The problem of running `blueprint` through `scenario`.
    #[must_use]
    pub fn new(blueprint: &Blueprint, scenario: &Scenario) -> Self {
        let most_robots = scenario.start().robots.into_iter().fold(0, u32::max);
        Self {
            blueprint: *blueprint,
            scenario: *scenario,
            ceiling: scenario.minutes() + most_robots,
        }
    }

    /// More robots of one kind than the factory can ever have at work.
    pub fn ceiling(&self) -> u32 {
        self.ceiling
    }

    /// What `factory` fails to mine in its next minute.
    #[inline]
    #[must_use]
    pub fn lost(&self, factory: &Factory) -> Lost {
        Lost::from_fn(|mineral| self.ceiling.saturating_sub(factory.robots[mineral]))
    }

    /// What a whole run has mined of each [`Mineral`], from what it has `lost`.
    #[must_use]
    pub fn mined(&self, lost: Lost) -> [u32; 4] {
        Mineral::ALL
            .map(|mineral| (self.ceiling * self.scenario.minutes()).saturating_sub(lost[mineral]))
    }

    /// Shows `visit` each choice for the next minute, and the state after it.
    ///
    /// Two rules leave choices out. No kind gets more robots than one minute can spend of its
    /// mineral. And after waiting, no robot is built that was already affordable: building it then
    /// would have cost the same and mined sooner.
    #[inline]
    pub fn choices(&self, state: &State, mut visit: impl FnMut(Option<Mineral>, State)) {
        if state.factory.minute == self.scenario.minutes() {
            return;
        }
        let useful = self.blueprint.useful_robots();
        let mut declined = state.declined;
        for robot in Mineral::ALL {
            if !declined[robot]
                && state.factory.robots[robot] < useful[robot]
                && let Ok(factory) = state.factory.tick(&self.blueprint, Some(robot))
            {
                declined[robot] = true;
                visit(Some(robot), State { factory, declined: [false; 4] });
            }
        }
        if let Ok(factory) = state.factory.tick(&self.blueprint, None) {
            visit(None, State { factory, declined });
        }
    }

    /// The geodes in stock at the end of a run that has `lost` so much.
    pub(crate) fn geodes(&self, lost: Lost) -> u64 {
        self.scenario.start().geodes() + u64::from(self.mined(lost)[Mineral::Geode])
    }

    pub(crate) fn plan(&self, path: &Path<State, Option<Mineral>, Lost>) -> Plan {
        let builds = (1..)
            .zip(&path.actions)
            .filter_map(|(minute, &robot)| Some(Build { minute, robot: robot? }));
        Plan { builds: builds.collect(), geodes: self.geodes(path.cost) }
    }
}

impl State {
    /// The factory.
    pub fn factory(&self) -> &Factory {
        &self.factory
    }
}

impl Problem for Textbook {
    type State = State;
    type Action = Option<Mineral>;
    type Cost = Lost;

    fn starts(&mut self) -> impl IntoIterator<Item = State> {
        [State { factory: self.scenario.start(), declined: [false; 4] }]
    }

    #[inline]
    fn successors(
        &mut self,
        state: &State,
        next: &mut impl Successors<State, Option<Mineral>, Lost>,
    ) {
        let lost = self.lost(&state.factory);
        self.choices(state, |robot, after| next.step(robot, after, lost));
    }

    #[inline]
    fn is_goal(&mut self, state: &State) -> bool {
        state.factory.minute == self.scenario.minutes()
    }

    /// What would still be lost if a robot of every kind were built in every remaining minute.
    #[inline]
    fn estimate(&mut self, state: &State) -> Lost {
        let left = self.scenario.minutes().saturating_sub(state.factory.minute);
        let lost = self.lost(&state.factory);
        Lost::from_fn(|mineral| {
            (lost[mineral] * left).saturating_sub(left * left.saturating_sub(1) / 2)
        })
    }
}
