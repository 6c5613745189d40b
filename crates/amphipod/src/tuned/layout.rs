//! The facts about a burrow that no move changes, in the tuned solver's terms.
//!
//! Each side numbers the stops from the far door towards its own wall, so both sides obey the same
//! arithmetic. "Beyond" always means "at this number or higher".
//!
//! ```text
//! left    4 3   2   1   0
//! right         0   1   2   3 4
//!       # . . . . . . . . . . . #
//!       # # # A # B # C # D # # #
//! ```

use std::ops::{Index, IndexMut};

use crate::rules::{MOST_DEPTH, MOST_ROOMS};
use crate::{Burrow, Shape};

/// Weight times the cells that a pod stands off its direct path. It walks those cells twice.
pub type Waste = u32;

/// A place to wait in the hallway, as one side numbers it.
pub type Stop = u32;

/// The most stops that one side can use.
pub const MOST_STOPS: usize = 8;

/// A side of the hallway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// The side of `from` on which `to` lies.
    pub fn towards(from: usize, to: usize) -> Self {
        if to < from { Self::Left } else { Self::Right }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// A pod that has to leave its room.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leaver {
    pub room: usize,
    /// 0 for the last to leave, which opens the room.
    pub height: usize,
    pub home: usize,
    /// How many of its kind stand directly below it, the bottom one aside.
    pub twins: usize,
}

pub struct Layout {
    pub shape: Shape,
    weights: [Waste; MOST_ROOMS],
    /// For each room, its leavers from the bottom up.
    leavers: [[Leaver; MOST_DEPTH]; MOST_ROOMS],
    /// How many of them are bound for each home.
    counts: [[u8; MOST_ROOMS]; MOST_ROOMS],
    pub heights: [u8; MOST_ROOMS],
    /// The pods that start in the hallway, as column and home, from the left.
    pub in_hallway: Vec<(usize, usize)>,
}

impl Layout {
    pub fn new(burrow: &Burrow) -> Self {
        let (shape, position) = (burrow.shape, &burrow.position);
        let mut layout = Self {
            shape,
            weights: [0; MOST_ROOMS],
            leavers: Default::default(),
            counts: Default::default(),
            heights: [0; MOST_ROOMS],
            in_hallway: position.in_hallway().map(|(column, kind)| (column, kind.home())).collect(),
        };
        for (room, &weight) in burrow.weights().iter().enumerate() {
            let count = position.leavers(room).count();
            let leavers = &mut layout.leavers[room];
            for ((_, kind), height) in position.leavers(room).zip((0..count).rev()) {
                leavers[height] = Leaver { room, height, home: kind.home(), twins: 0 };
                layout.counts[room][kind.home()] += 1;
            }
            for height in 2..count {
                if leavers[height].home == leavers[height - 1].home {
                    leavers[height].twins = leavers[height - 1].twins + 1;
                }
            }
            layout.weights[room] = weight;
            layout.heights[room] = count as u8;
        }
        layout
    }

    /// The lowest `height` leavers of `room`, from the bottom up.
    #[inline]
    pub fn leavers(&self, room: usize, height: u8) -> &[Leaver] {
        &self.leavers[room][..height.into()]
    }

    /// How many pods go from `room` to `home`.
    #[inline]
    pub fn count(&self, room: usize, home: usize) -> u32 {
        self.counts[room][home].into()
    }

    /// How many stops a side has.
    #[inline]
    pub fn stops(&self, side: Side) -> Stop {
        (self.shape.ends()[side] + self.shape.rooms() - 1) as Stop
    }

    /// The nearest stop on `side` of a room's door.
    #[inline]
    pub fn door(&self, side: Side, room: usize) -> Stop {
        match side {
            Side::Left => (self.shape.rooms() - 1 - room) as Stop,
            Side::Right => room as Stop,
        }
    }

    /// How many cells a stop lies from stop 0. Between the rooms, every other cell is a doorway.
    #[inline]
    fn distance(&self, stop: Stop) -> u32 {
        stop + stop.min(self.shape.rooms() as Stop - 1)
    }

    /// The waste of waiting at `to` instead of at the nearer `from`.
    #[inline]
    pub fn further(&self, home: usize, from: Stop, to: Stop) -> Waste {
        self.weights[home] * (self.distance(to) - self.distance(from))
    }

    /// Rule 1: the nearest stop on `side` that is off a pod's direct path.
    ///
    /// A pod that waited on its direct path would cut the burrow into halves whose moves commute.
    /// So the home half can be played first, and then the pod walks home without a stop.
    #[inline]
    pub fn nearest(&self, side: Side, pod: &Leaver) -> Stop {
        self.door(side, pod.room).max(self.door(side, pod.home))
    }

    /// The waste of waiting at `stop`, which is no nearer than [`Self::nearest`].
    #[inline]
    pub fn detour(&self, side: Side, pod: &Leaver, stop: Stop) -> Waste {
        self.weights[pod.home] * (self.distance(stop) + 1 - 2 * self.nearest(side, pod))
    }

    pub fn column(&self, side: Side, stop: Stop) -> usize {
        let distance = self.distance(stop) as usize;
        match side {
            Side::Left => self.shape.door(self.shape.rooms() - 1) - 1 - distance,
            Side::Right => self.shape.door(0) + 1 + distance,
        }
    }

    /// The number that `side` gives to the stop in `column`.
    pub fn stop(&self, side: Side, column: usize) -> Stop {
        (0..self.stops(side)).take_while(|&stop| self.column(side, stop) != column).count() as Stop
    }
}
