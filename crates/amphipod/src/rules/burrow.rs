//! A whole puzzle: walls, amphipods and weights.

use std::fmt::{self, Write};

use super::{Cell, Kind, MAX_ROOMS, Place, Position, Shape};
use crate::Error;

const MAX_WEIGHT: usize = 1_000_000;
const USUAL_WEIGHTS: [u32; MAX_ROOMS] = [1, 10, 100, 1_000, 10_000, 100_000];
/// The rows that part 2 inserts, as each amphipod's home.
const FOLDED_ROWS: [[usize; 4]; 2] = [[3, 2, 1, 0], [3, 1, 0, 2]];

/// A burrow with its amphipods in a possible position. It prints as its diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Burrow {
    pub(crate) shape: Shape,
    pub(crate) position: Position,
    weights: [u32; MAX_ROOMS],
}

impl Burrow {
    pub(crate) fn new(shape: Shape, position: Position) -> Self {
        Self { shape, position, weights: USUAL_WEIGHTS }
    }

    /// Its walls.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where its amphipods stand.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The amphipod in `cell`, if there is one.
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        self.position.get(self.shape.place(cell)?)
    }

    /// The energy of one step, for each kind from `A` on.
    pub fn weights(&self) -> &[u32] {
        &self.weights[..self.shape.rooms()]
    }

    /// Whether a step costs 1 for `A`, and ten times as much for each kind after it.
    pub fn has_usual_weights(&self) -> bool {
        self.weights == USUAL_WEIGHTS
    }

    /// The same burrow with other energies for a step: one for each kind, from 1 to 1,000,000.
    ///
    /// # Errors
    ///
    /// [`Error::WeightCount`] for too many or too few, and [`Error::OutOfRange`] for one past its
    /// limits.
    pub fn with_weights(mut self, weights: &[u32]) -> Result<Self, Error> {
        let rooms = self.shape.rooms();
        if weights.len() != rooms {
            return Err(Error::WeightCount { rooms, found: weights.len() });
        }
        weights.iter().try_for_each(|&it| Error::check("a weight", it as usize, 1, MAX_WEIGHT))?;
        self.weights[..rooms].copy_from_slice(weights);
        Ok(self)
    }

    /// The energy that `steps` steps cost an amphipod of this `kind`.
    #[inline]
    pub(crate) fn energy(&self, kind: Kind, steps: usize) -> u64 {
        u64::from(self.weights[kind.home()]) * steps as u64
    }

    /// The burrow of part 2, which has two more rows between the two that are drawn.
    ///
    /// # Errors
    ///
    /// [`Error::NoPart2`] unless it has 4 rooms, 2 deep, and an empty hallway.
    pub fn unfold(&self) -> Result<Self, Error> {
        let Self { shape, mut position, weights } = *self;
        if (shape.rooms(), shape.depth()) != (4, 2) || position.in_hallway().next().is_some() {
            return Err(Error::NoPart2);
        }
        for room in 0..4 {
            let at = |level: usize| Place::Room { room, level };
            position = position.moved(at(1), at(3));
            for (level, row) in (1..).zip(FOLDED_ROWS) {
                position.set(at(level), Some(Kind::of_room(row[room])));
            }
        }
        Ok(Self { shape: Shape::new(4, 4, shape.ends())?, position, weights })
    }

    /// Whether this is what [`unfold`](Self::unfold) makes of some burrow.
    pub fn is_unfolded(&self) -> bool {
        let Self { shape, position, .. } = self;
        let has_row = |(level, row): (usize, [usize; 4])| {
            (0..4).all(|room| {
                position.get(Place::Room { room, level }) == Some(Kind::of_room(row[room]))
            })
        };
        (shape.rooms(), shape.depth()) == (4, 4)
            && position.in_hallway().next().is_none()
            && (1..).zip(FOLDED_ROWS).all(has_row)
    }

    /// Whether every amphipod is in its own room.
    pub fn is_sorted(&self) -> bool {
        self.is_sorted_in(&self.position)
    }

    #[inline]
    pub(crate) fn is_sorted_in(&self, position: &Position) -> bool {
        position.in_hallway().next().is_none()
            && (0..self.shape.rooms()).all(|room| position.is_clean(room))
    }

    /// The energy that would sort `position` if nobody were ever in the way.
    #[inline]
    pub(crate) fn unobstructed_energy(&self, position: &Position) -> u64 {
        let shape = self.shape;
        let to_door = |kind: Kind, column: usize| column.abs_diff(shape.door(kind.home()));
        let mut total: u64 = position
            .in_hallway()
            .map(|(column, kind)| self.energy(kind, to_door(kind, column)))
            .sum();
        for room in 0..shape.rooms() {
            let mut to_fill = position.top(room).map_or(shape.depth(), |(level, _)| level);
            for (level, kind) in position.leavers(room) {
                total += self.energy(kind, level + 1 + to_door(kind, shape.door(room)));
                to_fill += 1;
            }
            total += self.energy(Kind::of_room(room), to_fill * (to_fill + 1) / 2);
        }
        total
    }
}

impl fmt::Display for Burrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape;
        for row in 0..shape.depth() + 3 {
            let (first, last) = match row {
                0..=2 => (0, shape.hallway_len() + 1),
                _ => (shape.door(0) - 1, shape.door(shape.rooms() - 1) + 1),
            };
            write!(f, "{:first$}", "")?;
            for cell in (first..=last).map(|column| Cell { row, column }) {
                let empty = if shape.is_open(cell) { '.' } else { '#' };
                f.write_char(self.get(cell).map_or(empty, Kind::letter))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
