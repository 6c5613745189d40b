//! Who stands where.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{MAX_ROOMS, Place};

/// A kind of amphipod, `A` to `F`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(u8);

impl Kind {
    /// The kind that a letter names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let room = u32::from(letter.to_ascii_uppercase()).checked_sub('A'.into())?;
        ((room as usize) < MAX_ROOMS).then_some(Self(room as u8))
    }

    pub(crate) fn of_room(room: usize) -> Self {
        Self(room as u8)
    }

    /// Its capital letter.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0)
    }

    /// Its room, counted from 0 at the left.
    pub fn home(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// A line of cells, one octal digit each: 0 for an empty cell, 1 for an `A`, and so on.
#[derive(Clone, Copy)]
struct Line(u64);

impl Line {
    fn get(self, at: usize) -> Option<Kind> {
        ((self.0 >> (3 * at) & 7) as u8).checked_sub(1).map(Kind)
    }

    fn with(self, at: usize, kind: Option<Kind>) -> Self {
        let digit = kind.map_or(0, |kind| u64::from(kind.0) + 1);
        Self(self.0 & !(7 << (3 * at)) | digit << (3 * at))
    }

    /// The first amphipod from `at` on.
    fn first_from(self, at: usize) -> Option<(usize, Kind)> {
        let rest = self.0 >> (3 * at);
        let found = (rest != 0).then(|| at + rest.trailing_zeros() as usize / 3)?;
        Some((found, self.get(found)?))
    }

    /// The last occupied cell before `at`.
    fn last_before(self, at: usize) -> Option<usize> {
        Some((self.0 & ((1 << (3 * at)) - 1)).checked_ilog2()? as usize / 3)
    }

    fn holds_only(self, kind: Kind) -> bool {
        let occupied = (self.0 | self.0 >> 1 | self.0 >> 2) & 0o1111_1111;
        self.0 == occupied * (u64::from(kind.0) + 1)
    }
}

/// Where every amphipod stands: the state of the [textbook](crate::textbook) search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    hallway: u64,
    rooms: [u32; MAX_ROOMS],
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hallway);
        for pair in self.rooms.chunks_exact(2) {
            state.write_u64(u64::from(pair[0]) << 32 | u64::from(pair[1]));
        }
    }
}

impl Position {
    fn room(&self, room: usize) -> Line {
        Line(self.rooms[room].into())
    }

    #[inline]
    pub(crate) fn get(&self, place: Place) -> Option<Kind> {
        match place {
            Place::Hallway { column } => Line(self.hallway).get(column),
            Place::Room { room, level } => self.room(room).get(level),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, place: Place, kind: Option<Kind>) {
        match place {
            Place::Hallway { column } => self.hallway = Line(self.hallway).with(column, kind).0,
            Place::Room { room, level } => {
                self.rooms[room] = self.room(room).with(level, kind).0 as u32
            }
        }
    }

    /// The position after the amphipod in `from` has gone to `to`.
    #[inline]
    pub(crate) fn moved(mut self, from: Place, to: Place) -> Self {
        self.set(to, self.get(from));
        self.set(from, None);
        self
    }

    /// The amphipods in the hallway, with their columns, from the left.
    #[inline]
    pub(crate) fn in_hallway(&self) -> impl Iterator<Item = (usize, Kind)> {
        let hallway = Line(self.hallway);
        std::iter::successors(hallway.first_from(0), move |(at, _)| hallway.first_from(at + 1))
    }

    /// The nearest occupied hallway columns to the left and to the right of `column`.
    #[inline]
    pub(crate) fn neighbours(&self, column: usize) -> [Option<usize>; 2] {
        let hallway = Line(self.hallway);
        [hallway.last_before(column), hallway.first_from(column + 1).map(|(at, _)| at)]
    }

    /// The amphipod nearest the door of `room`, with its level.
    #[inline]
    pub(crate) fn top(&self, room: usize) -> Option<(usize, Kind)> {
        self.room(room).first_from(0)
    }

    /// Whether `room` holds no other kind than its own, so that they may enter.
    #[inline]
    pub(crate) fn is_clean(&self, room: usize) -> bool {
        self.room(room).holds_only(Kind::of_room(room))
    }

    /// The amphipods that must leave `room`, with their levels, from the top down: those of
    /// other kinds, and any of its own kind that stand above one.
    #[inline]
    pub(crate) fn leavers(&self, room: usize) -> impl Iterator<Item = (usize, Kind)> {
        let (mut rest, own) = (self.room(room), Kind::of_room(room));
        std::iter::from_fn(move || {
            let (level, kind) = rest.first_from(0).filter(|_| !rest.holds_only(own))?;
            rest = rest.with(level, None);
            Some((level, kind))
        })
    }
}
