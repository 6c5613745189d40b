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

use arrayvec::ArrayVec;

use crate::rules::{MAX_DEPTH, MAX_ROOMS};
use crate::{Burrow, Shape};

/// Weight times the cells that a pod stands off its direct path. It walks those cells twice.
pub type Waste = u32;

/// A place to wait in the hallway, as one side numbers it.
pub type Stop = u32;

/// The most stops that one side can use.
pub const MAX_STOPS: usize = 8;

/// A side of the hallway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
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

/// A way from a room to a home.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    /// For each side, the nearest stop that is off the direct path.
    ///
    /// Rule 1: no pod waits on its direct path. It would cut the burrow into halves whose moves
    /// commute, so the home half can be played first, and then the pod walks home without a stop.
    pub nearest: [u8; 2],
    /// The total weight of the pods that go this way.
    pub load: Waste,
}

pub struct Layout {
    pub shape: Shape,
    pub weights: [Waste; MAX_ROOMS],
    /// For each room, the homes of the pods that must leave it, from the bottom up.
    pub leavers: [ArrayVec<u8, MAX_DEPTH>; MAX_ROOMS],
    /// The number of those pods in all rooms.
    pub pods: usize,
    /// By room and home.
    pub routes: [[Route; MAX_ROOMS]; MAX_ROOMS],
    /// The pods that start in the hallway, as column and home, from the left.
    pub in_hallway: Vec<(usize, usize)>,
}

impl Layout {
    pub fn new(burrow: &Burrow) -> Self {
        let (shape, position) = (burrow.shape, &burrow.position);
        let mut layout = Self {
            shape,
            weights: [0; MAX_ROOMS],
            leavers: Default::default(),
            pods: 0,
            routes: Default::default(),
            in_hallway: position.in_hallway().map(|(column, kind)| (column, kind.home())).collect(),
        };
        layout.weights[..shape.rooms()].copy_from_slice(burrow.weights());
        for room in 0..shape.rooms() {
            for home in 0..shape.rooms() {
                let nearest =
                    |side: Side| layout.door(side, room).max(layout.door(side, home)) as u8;
                layout.routes[room][home].nearest = Side::BOTH.map(nearest);
            }
            for (_, kind) in position.leavers(room) {
                layout.leavers[room].push(kind.home() as u8);
                layout.routes[room][kind.home()].load += layout.weights[kind.home()];
            }
            layout.leavers[room].reverse();
            layout.pods += layout.leavers[room].len();
        }
        layout
    }

    /// How many stops a side has.
    #[inline]
    pub fn stops(&self, side: Side) -> Stop {
        (self.shape.ends()[side] + self.shape.rooms() - 1) as Stop
    }

    /// How many stops the hallway has.
    #[inline]
    pub fn all_stops(&self) -> usize {
        self.shape.ends().iter().sum::<usize>() + self.shape.rooms() - 1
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

    /// How many cells `stop` lies off a direct path that ends just before the stop `nearest`.
    #[inline]
    pub fn off_path(&self, nearest: u8, stop: Stop) -> u32 {
        self.distance(stop) + 1 - 2 * u32::from(nearest)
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
