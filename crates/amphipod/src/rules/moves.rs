//! Which moves are legal, and what they cost.

use std::ops::Range;

use super::{Burrow, Cell, Kind, Place, Position, Shape};

/// One amphipod's walk from where it stands to where it stops. It prints as `B 2,7 -> 1,4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Who walks.
    pub amphipod: Kind,
    /// Where it starts.
    pub from: Cell,
    /// Where it stops.
    pub to: Cell,
    /// What the walk costs.
    pub energy: u64,
}

impl Move {
    /// The cells of the walk, from the first to the last. There are none if it starts or stops
    /// outside the largest burrow.
    #[must_use]
    pub fn route(&self) -> Vec<Cell> {
        let Self { from, to, .. } = *self;
        let is_outside =
            |it: Cell| it.row > 1 + Shape::MAX.depth() || it.column > Shape::MAX.hallway_len();
        if is_outside(from) || is_outside(to) {
            return Vec::new();
        }
        let up = (1..=from.row).rev().map(|row| Cell { row, ..from });
        let along = (1..=from.column.abs_diff(to.column)).map(|steps| Cell {
            row: 1,
            column: if to.column > from.column { from.column + steps } else { from.column - steps },
        });
        up.chain(along).chain((2..=to.row).map(|row| Cell { row, ..to })).collect()
    }
}

/// Moves that sort a burrow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The moves, in order.
    pub moves: Vec<Move>,
    /// Their total energy.
    pub energy: u64,
}

/// A rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Rule {
    #[error("{0} is not a cell of the hallway or of a room")]
    Wall(Cell),
    #[error("there is no amphipod at {0}")]
    Nobody(Cell),
    #[error("the amphipod there is {0}")]
    OtherKind(Kind),
    #[error("amphipods cannot pass each other, and one is in the way at {0}")]
    Blocked(Cell),
    #[error("no amphipod may stop on the cell outside a room")]
    Doorway,
    #[error("an amphipod that has stopped in the hallway may only move into its room")]
    AlongHallway,
    #[error("an amphipod that moves must leave its room")]
    WithinRoom,
    #[error("an amphipod may enter only its own room")]
    NotItsRoom,
    #[error("an amphipod may not enter its room while another kind is in it")]
    Strangers,
    #[error("an amphipod goes as deep into its room as it can, here to {0}")]
    NotDeepest(Cell),
    #[error("this move costs {0} energy")]
    OtherEnergy(u64),
}

/// The first move of a plan that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("move {} is illegal: {rule}", index + 1)]
pub struct IllegalMove {
    /// Its place in the plan, counted from 0.
    pub index: usize,
    /// What it breaks.
    pub rule: Rule,
}

/// Checks `moves` by the rules alone. Returns the burrow that they lead to, which
/// [is sorted](Burrow::is_sorted) if they are complete, and their total energy.
///
/// # Errors
///
/// The first move that breaks a rule.
pub fn replay(burrow: &Burrow, moves: &[Move]) -> Result<(Burrow, u64), IllegalMove> {
    moves.iter().enumerate().try_fold((*burrow, 0), |(burrow, energy), (index, step)| {
        let next = burrow.play(step).map_err(|rule| IllegalMove { index, rule })?;
        Ok((next, energy + step.energy))
    })
}

impl Burrow {
    /// The burrow after `step`, if that is legal and names the right amphipod and energy.
    ///
    /// # Errors
    ///
    /// The rule that `step` breaks.
    pub fn play(&self, step: &Move) -> Result<Self, Rule> {
        let (actual, next) = self.walk(step.from, step.to)?;
        if actual.amphipod != step.amphipod {
            return Err(Rule::OtherKind(actual.amphipod));
        }
        if actual.energy != step.energy {
            return Err(Rule::OtherEnergy(actual.energy));
        }
        Ok(next)
    }

    /// The move from one cell to another and the burrow after it, if that is legal.
    ///
    /// # Errors
    ///
    /// The rule that the move would break.
    pub fn walk(&self, from: Cell, to: Cell) -> Result<(Move, Self), Rule> {
        let (shape, position) = (self.shape, &self.position);
        let start = shape.place(from).ok_or(Rule::Wall(from))?;
        let end = shape.place(to).ok_or(Rule::Wall(to))?;
        let kind = position.get(start).ok_or(Rule::Nobody(from))?;
        match (start, end) {
            (Place::Hallway { .. }, Place::Hallway { .. }) => return Err(Rule::AlongHallway),
            (_, Place::Hallway { column }) if !self.is_stop(column) => return Err(Rule::Doorway),
            (_, Place::Hallway { .. }) => {}
            _ if from.column == to.column => return Err(Rule::WithinRoom),
            (_, Place::Room { room, .. }) if room != kind.home() => return Err(Rule::NotItsRoom),
            (_, Place::Room { .. }) => match self.vacancy(position, kind) {
                None => return Err(Rule::Strangers),
                Some(deepest) if deepest != end => {
                    return Err(Rule::NotDeepest(shape.cell(deepest)));
                }
                Some(_) => {}
            },
        }
        let step = self.price(kind, start, end);
        if let Some(&cell) = step.route()[1..].iter().find(|&&cell| self.get(cell).is_some()) {
            return Err(Rule::Blocked(cell));
        }
        let mut next = *self;
        next.position = position.moved(start, end);
        Ok((step, next))
    }

    /// Whether an amphipod may stop in this column of the hallway.
    #[inline]
    pub(crate) fn is_stop(&self, column: usize) -> bool {
        self.shape.room_at(column).is_none()
    }

    /// The hallway columns that can be reached from `column`.
    #[inline]
    pub(crate) fn reach(&self, position: &Position, column: usize) -> Range<usize> {
        let [left, right] = position.neighbours(column);
        left.unwrap_or(0) + 1..right.unwrap_or(self.shape.hallway_len() + 1)
    }

    /// The cell of its room that an amphipod of this `kind` may go to, if it may enter.
    #[inline]
    pub(crate) fn vacancy(&self, position: &Position, kind: Kind) -> Option<Place> {
        let room = kind.home();
        let free = position.top(room).map_or(self.shape.depth(), |(level, _)| level);
        let level = free.checked_sub(1).filter(|_| position.is_clean(room))?;
        Some(Place::Room { room, level })
    }

    /// A walk by way of the hallway, with its energy.
    #[inline]
    pub(crate) fn price(&self, amphipod: Kind, from: Place, to: Place) -> Move {
        let (from, to) = (self.shape.cell(from), self.shape.cell(to));
        let steps = (from.row - 1) + from.column.abs_diff(to.column) + (to.row - 1);
        Move { amphipod, from, to, energy: self.energy(amphipod, steps) }
    }
}
