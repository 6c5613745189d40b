//! The textbook models of both puzzles.

use std::ops::Add;

use amphipod::{Burrow, Position};
use arrayvec::ArrayVec;
use geodes::textbook::{Lost, State};
use geodes::{Blueprint, Mineral, Scenario};
use search_core::{Cost, Problem};

use super::{Model, astar_race, dijkstra_race, solve_race};
use crate::Race;

#[derive(Clone)]
struct Amphipods(Burrow);

impl Model for Amphipods {
    type State = Position;
    type Cost = u64;

    fn start(&self) -> Position {
        self.0.position()
    }

    fn successors(&self, position: &Position) -> impl IntoIterator<Item = (Position, u64)> + use<> {
        let mut moves = Vec::with_capacity(28);
        amphipod::textbook::Textbook(&self.0)
            .moves(position, |after, energy| moves.push((after, energy)));
        moves
    }

    fn estimate(&self, position: &Position) -> u64 {
        amphipod::textbook::Textbook(&self.0).estimate(position)
    }

    fn is_goal(&self, position: &Position) -> bool {
        amphipod::textbook::Textbook(&self.0).is_goal(position)
    }
}

/// `pathfinding` needs `+` and a zero, which arrays lack. It does not tell `search-core` a key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vector([u32; 4]);

impl From<Lost> for Vector {
    fn from(lost: Lost) -> Self {
        Self(
            [Mineral::Geode, Mineral::Obsidian, Mineral::Clay, Mineral::Ore]
                .map(|mineral| lost[mineral]),
        )
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

impl num_traits::Zero for Vector {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl Cost for Vector {
    const ZERO: Self = Self([0; 4]);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

impl From<Vector> for u64 {
    fn from(vector: Vector) -> u64 {
        vector.0.into_iter().fold(0, |digest, part| digest << 16 | u64::from(part))
    }
}

#[derive(Clone)]
struct Geodes(geodes::textbook::Textbook);

impl Model for Geodes {
    type State = State;
    type Cost = Vector;

    fn start(&self) -> State {
        { self.0 }.starts().into_iter().next().expect("there is one start")
    }

    fn successors(&self, state: &State) -> impl IntoIterator<Item = (State, Vector)> + use<> {
        let (mut choices, lost) =
            (ArrayVec::<_, 5>::new(), Vector::from(self.0.lost(state.factory())));
        self.0.choices(state, |_, after| choices.push((after, lost)));
        choices
    }

    fn estimate(&self, state: &State) -> Vector {
        Vector::from({ self.0 }.estimate(state))
    }

    fn is_goal(&self, state: &State) -> bool {
        { self.0 }.is_goal(state)
    }
}

fn burrow() -> Amphipods {
    let burrow = amphipod::parse(include_str!("../../../inputs/amphipod/example.txt"));
    Amphipods(burrow.expect("the example parses").unfold().expect("and unfolds"))
}

fn factory(scenario: Scenario) -> Geodes {
    let blueprint = Blueprint::new(2, [2, 3, 3, 8, 3, 12]).expect("the costs are small");
    Geodes(geodes::textbook::Textbook::new(&blueprint, &scenario))
}

pub fn races() -> Vec<Race> {
    vec![
        astar_race("amphipod part 2", burrow()),
        dijkstra_race("amphipod part 2", burrow()),
        astar_race("geodes 32 minutes", factory(Scenario::PART2)),
        dijkstra_race("geodes 24 minutes", factory(Scenario::PART1)),
    ]
}

pub fn solve_races() -> Vec<Race> {
    let folded = amphipod::parse(include_str!("../../../inputs/amphipod/example.txt"))
        .expect("the example parses");
    vec![
        solve_race("amphipod part 1", Amphipods(folded)),
        solve_race("amphipod part 2", burrow()),
        solve_race("geodes 24 minutes", factory(Scenario::PART1)),
        solve_race("geodes 32 minutes", factory(Scenario::PART2)),
    ]
}
