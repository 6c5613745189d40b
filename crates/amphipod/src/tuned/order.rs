//! An order in which the rooms open, and what it demands of each pod.

use super::bookings::Span;
use super::layout::{Layout, Leaver, Side, Stop, Waste};
use crate::rules::MOST_ROOMS;

/// The rooms that have strangers, first to open first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sequence {
    rooms: [u8; MOST_ROOMS],
    len: u8,
}

impl Sequence {
    /// Every order of the rooms that have strangers.
    pub fn all(layout: &Layout) -> impl Iterator<Item = Self> + use<> {
        let mut first = Self { rooms: [0; MOST_ROOMS], len: 0 };
        for (room, _) in (0..).zip(layout.heights).filter(|&(_, height)| height > 0) {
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

    /// The rooms from the given opening on.
    #[inline]
    pub fn from(&self, opening: usize) -> impl Iterator<Item = usize> + Clone {
        self.rooms[opening..self.len.into()].iter().map(|&room| room.into())
    }

    /// Shows `visit` each room and home for which a pod must wait, with its stay.
    ///
    /// A pod whose home opens no earlier than its own room is in the hallway at every opening from
    /// its room's to its home's, and so stands clear of all those doors.
    #[inline]
    fn waits(&self, layout: &Layout, mut visit: impl FnMut(usize, usize, Stay)) {
        for (first, room) in self.from(0).enumerate() {
            let mut nearest = [0; 2];
            for (last, home) in (first..).zip(self.from(first)) {
                nearest = Side::BOTH.map(|side| nearest[side].max(layout.door(side, home) as u8));
                visit(room, home, Stay { span: Span::new(first, last), nearest, through: None });
            }
        }
    }

    /// The least waste under this order, if each pod could have the stop that it likes best.
    pub fn least_waste(&self, layout: &Layout) -> Waste {
        let mut waste = 0;
        self.waits(layout, |room, home, stay| {
            let pod = Leaver { room, home, ..Leaver::default() };
            waste += layout.count(room, home) * stay.least_waste(layout, &pod);
        });
        waste
    }
}

/// What an order demands of a pod.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stay {
    /// The openings at which the pod is in the hallway, if it is booked.
    pub span: Span,
    /// For each side, the nearest stop that is off its path and clear of those openings' doors.
    nearest: [u8; 2],
    /// For a pod whose home opens before its own room: the side on which that home lies. It need
    /// not wait at all if it gets through there. Otherwise it waits on the other side.
    pub through: Option<Side>,
}

impl Stay {
    #[inline]
    pub fn nearest(&self, side: Side) -> Stop {
        self.nearest[side].into()
    }

    /// How many pods below `pod` may take its side in its place. Only those that must wait can.
    #[inline]
    pub fn twins(&self, pod: &Leaver) -> usize {
        if self.through.is_some() { 0 } else { pod.twins }
    }

    /// The least that `pod` wastes, whichever side it takes.
    #[inline]
    pub fn least_waste(&self, layout: &Layout, pod: &Leaver) -> Waste {
        let [left, right] = Side::BOTH.map(|side| layout.detour(side, pod, self.nearest(side)));
        if self.through.is_some() { 0 } else { left.min(right) }
    }
}

/// A sequence with its consequences worked out.
#[derive(Clone, Debug)]
pub struct Order {
    pub sequence: Sequence,
    /// For each room, how many openings there have been once it is open.
    pub rank: [u8; MOST_ROOMS],
    /// By room and home.
    stays: [[Stay; MOST_ROOMS]; MOST_ROOMS],
}

impl Order {
    pub fn new(layout: &Layout, sequence: Sequence) -> Self {
        let mut order = Self { sequence, rank: [0; MOST_ROOMS], stays: Default::default() };
        for (opening, room) in sequence.from(0).enumerate() {
            order.rank[room] = opening as u8 + 1;
            for home in 0..layout.shape.rooms() {
                let pod = Leaver { room, home, ..Leaver::default() };
                order.stays[room][home] = Stay {
                    span: Span::new(opening, opening),
                    nearest: Side::BOTH.map(|side| layout.nearest(side, &pod) as u8),
                    through: Some(Side::towards(room, home)),
                };
            }
        }
        sequence.waits(layout, |room, home, stay| order.stays[room][home] = stay);
        order
    }

    #[inline]
    pub fn stay(&self, pod: &Leaver) -> &Stay {
        &self.stays[pod.room][pod.home]
    }

    /// The leavers in the order in which they are planned: first room first, from the bottom up.
    pub fn leavers<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = &'a Leaver> + Clone {
        self.sequence.from(0).flat_map(|room| layout.leavers(room, layout.heights[room]))
    }
}
