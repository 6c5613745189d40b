//! An order in which the rooms open, and what it demands of each pod.

use super::bookings::{Clearance, Span};
use super::layout::{Layout, Side, Waste};
use super::pod::Pod;
use super::sets::Pods;
use crate::rules::MAX_ROOMS;

/// The rooms that have strangers, first to open first.
#[derive(Clone, Copy, Debug)]
pub struct Sequence {
    rooms: [u8; MAX_ROOMS],
    len: u8,
}

impl Sequence {
    /// Every order of the rooms that have strangers.
    pub fn all(layout: &Layout) -> impl Iterator<Item = Self> + use<> {
        let mut first = Self { rooms: [0; MAX_ROOMS], len: 0 };
        for (room, _) in (0..).zip(&layout.leavers).filter(|(_, leavers)| !leavers.is_empty()) {
            first.rooms[usize::from(first.len)] = room;
            first.len += 1;
        }
        std::iter::successors(Some(first), |sequence| sequence.next())
    }

    /// The next in dictionary order.
    fn next(mut self) -> Option<Self> {
        let rooms = &mut self.rooms[..self.len.into()];
        let at = rooms.windows(2).rposition(|pair| pair[0] < pair[1])?;
        rooms[at + 1..].reverse();
        let larger = (at + 1..rooms.len()).find(|&other| rooms[other] > rooms[at])?;
        rooms.swap(at, larger);
        Some(self)
    }

    #[inline]
    fn rooms(&self) -> impl Iterator<Item = usize> {
        self.rooms[..self.len.into()].iter().map(|&room| room.into())
    }

    /// The homes that open no earlier than the room of opening `first`, each with the nearest stop
    /// on either side for a pod bound there.
    ///
    /// Such a pod is in the hallway at every opening from its room's to its home's, and so stands
    /// clear of all those doors.
    #[inline]
    fn later_homes(&self, layout: &Layout, first: usize) -> impl Iterator<Item = (usize, [u8; 2])> {
        self.rooms().skip(first).scan([0; 2], |nearest, home| {
            let door = layout.routes[home][home].nearest;
            *nearest = [nearest[0].max(door[0]), nearest[1].max(door[1])];
            Some((home, *nearest))
        })
    }

    /// Whether the hallway has as many stops as the pods need at each opening. This is rule 5 without
    /// the sides, and rules out many orders before any pod is assigned.
    pub fn has_room(&self, layout: &Layout) -> bool {
        let (mut bound_for, mut waiting, mut is_closed) = ([0; MAX_ROOMS], 0, [false; MAX_ROOMS]);
        self.rooms().for_each(|room| is_closed[room] = true);
        self.rooms().fold(true, |has_room, room| {
            for &home in &layout.leavers[room] {
                bound_for[usize::from(home)] += 1;
                waiting += usize::from(is_closed[usize::from(home)]);
            }
            // A last pod whose home is open waits all the same, or walks past a stop.
            let needed = waiting + usize::from(!is_closed[usize::from(layout.leavers[room][0])]);
            (waiting, is_closed[room]) = (waiting - bound_for[room], false);
            has_room & (needed <= layout.all_stops())
        })
    }

    /// The least waste under this order, if each pod could have the stop that it likes best.
    pub fn least_waste(&self, layout: &Layout) -> Waste {
        let mut waste = 0;
        for (first, room) in self.rooms().enumerate() {
            for (home, nearest) in self.later_homes(layout, first) {
                let route = &layout.routes[room][home];
                // These stops all lie next to doors, two cells apart.
                let further = |side: Side| Waste::from(nearest[side] - route.nearest[side]);
                waste += route.load * (1 + 2 * further(Side::Left).min(further(Side::Right)));
            }
        }
        waste
    }
}

/// A sequence with its consequences worked out.
#[derive(Clone, Debug, Default)]
pub struct Order {
    /// For each room, how many openings there have been once it is open.
    pub rank: [u8; MAX_ROOMS],
    /// The pods that must leave their rooms: first room first, each from the bottom up.
    pub pods: Vec<Pod>,
    /// Those that open a room by leaving.
    pub bottoms: Pods,
    /// Those whose home opens before their own room.
    pub passers: Pods,
    /// At each opening, both stacks stand clear of that room's door.
    pub doors: [Clearance; 2],
}

impl Order {
    /// Makes this the order of `sequence`, in the memory that it already has.
    pub fn set(&mut self, layout: &Layout, sequence: Sequence) {
        *self = Self { pods: std::mem::take(&mut self.pods), ..Self::default() };
        self.pods.clear();
        self.pods.reserve(layout.pods);
        sequence.rooms().zip(1..).for_each(|(room, rank)| self.rank[room] = rank);
        for (opening, room) in sequence.rooms().enumerate() {
            for side in Side::BOTH {
                self.doors[side]
                    .keep_clear(Span::new(opening, opening).at(layout.door(side, room)));
            }
            let mut waits: [Option<[u8; 2]>; MAX_ROOMS] = [None; MAX_ROOMS];
            sequence
                .later_homes(layout, opening)
                .for_each(|(home, stops)| waits[home] = Some(stops));

            let previous = opening.checked_sub(1).map(|it| sequence.rooms[it].into());
            self.bottoms = self.bottoms.with(self.pods.len());
            for (height, &home) in layout.leavers[room].iter().enumerate() {
                let wait = waits[usize::from(home)];
                let mut pod =
                    Pod::new(layout, &self.rank, (previous, room), home.into(), height == 0, wait);
                if wait.is_none() {
                    self.passers = self.passers.with(self.pods.len());
                } else if let Some(below) =
                    self.pods.last().filter(|it| height > 1 && it.home == home)
                {
                    pod.twins = below.twins + 1;
                }
                self.pods.push(pod);
            }
        }
    }

    #[inline]
    pub fn bytes(layout: &Layout) -> usize {
        size_of::<Self>() + layout.pods * size_of::<Pod>()
    }
}
