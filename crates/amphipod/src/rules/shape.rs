//! The walls of a burrow.

use std::fmt;

use crate::Error;

pub const MAX_ROOMS: usize = 6;
pub const MAX_DEPTH: usize = 8;
const MAX_END: usize = 3;

/// A character of the diagram, counted from 0 at its top left corner. The hallway is row 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows count downwards.
    pub row: usize,
    /// Columns count to the right.
    pub column: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// An open cell, by what it is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Hallway {
        column: usize,
    },
    /// Level 0 is next to the hallway.
    Room {
        room: usize,
        level: usize,
    },
}

/// How many rooms a burrow has, how deep they are, and how far the hallway runs past them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rooms: usize,
    depth: usize,
    ends: [usize; 2],
}

impl Default for Shape {
    /// [`Shape::PUZZLE`].
    fn default() -> Self {
        Self::PUZZLE
    }
}

impl Shape {
    /// The shape in part 1 of the puzzle.
    pub const PUZZLE: Self = Self { rooms: 4, depth: 2, ends: [2, 2] };

    /// The largest shape.
    pub(crate) const MAX: Self = Self { rooms: MAX_ROOMS, depth: MAX_DEPTH, ends: [MAX_END; 2] };

    /// A shape with 2 to 6 `rooms`, of `depth` 1 to 8, and 1 to 3 hallway cells past the first
    /// door and past the last.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if a measure is past its limits.
    pub fn new(rooms: usize, depth: usize, ends: [usize; 2]) -> Result<Self, Error> {
        Error::check("the number of rooms", rooms, 2, MAX_ROOMS)?;
        Error::check("the depth of the rooms", depth, 1, MAX_DEPTH)?;
        Error::check("the length of the hallway's left end", ends[0], 1, MAX_END)?;
        Error::check("the length of the hallway's right end", ends[1], 1, MAX_END)?;
        Ok(Self { rooms, depth, ends })
    }

    /// The number of rooms, which is also the number of kinds.
    pub fn rooms(self) -> usize {
        self.rooms
    }

    /// The cells in each room.
    pub fn depth(self) -> usize {
        self.depth
    }

    /// The hallway cells left of the first door, and right of the last.
    pub fn ends(self) -> [usize; 2] {
        self.ends
    }

    /// The cells in the hallway, which are in columns 1 to this.
    pub fn hallway_len(self) -> usize {
        self.ends[0] + 2 * self.rooms - 1 + self.ends[1]
    }

    /// The column of a room, counting rooms from 0. For a room that the shape lacks, it is a column
    /// without a room.
    pub fn door(self, room: usize) -> usize {
        room.saturating_mul(2).saturating_add(1 + self.ends[0])
    }

    /// The room in `column`, if there is one.
    pub fn room_at(self, column: usize) -> Option<usize> {
        let offset = column.checked_sub(self.door(0))?;
        (offset % 2 == 0 && offset / 2 < self.rooms).then_some(offset / 2)
    }

    /// Whether `cell` is part of the hallway or of a room.
    pub fn is_open(self, cell: Cell) -> bool {
        self.place(cell).is_some()
    }

    pub(crate) fn place(self, Cell { row, column }: Cell) -> Option<Place> {
        if row == 1 {
            return (1..=self.hallway_len()).contains(&column).then_some(Place::Hallway { column });
        }
        let level = row.checked_sub(2).filter(|&level| level < self.depth)?;
        Some(Place::Room { room: self.room_at(column)?, level })
    }

    #[inline]
    pub(crate) fn cell(self, place: Place) -> Cell {
        match place {
            Place::Hallway { column } => Cell { row: 1, column },
            Place::Room { room, level } => Cell { row: 2 + level, column: self.door(room) },
        }
    }

    /// The open cells in reading order: the hallway, and then the rooms row by row.
    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        (1..=self.hallway_len()).map(|column| Place::Hallway { column }).chain(self.room_places())
    }

    /// The cells of the rooms, row by row.
    pub(crate) fn room_places(self) -> impl Iterator<Item = Place> {
        (0..self.depth)
            .flat_map(move |level| (0..self.rooms).map(move |room| Place::Room { room, level }))
    }
}
