//! An order in which the rooms open, and what it demands of each pod.

use arrayvec::ArrayVec;

use super::bookings::{Clearance, Span};
use super::layout::{Layout, Leaver, Side, Stop, Waste};
use crate::rules::MOST_ROOMS;

/// What an order demands of a pod.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stay {
    /// The openings at which the pod is in the hallway, if it is booked.
    pub span: Span,
    /// For each side, the nearest stop that is off its path and clear of those openings' doors.
    pub nearest: [u8; 2],
    /// For a pod whose home opens before its own room: the side on which that home lies. It need
    /// not wait at all if it gets through there.
    pub through: Option<Side>,
}

#[derive(Clone, Debug)]
pub struct Order {
    /// The rooms that have strangers, first to open first.
    pub rooms: ArrayVec<u8, MOST_ROOMS>,
    /// For each room, how many openings there have been once it is open.
    pub rank: [u8; MOST_ROOMS],
    /// At each opening, both stacks stand clear of that room's door.
    pub doors: [Clearance; 2],
    /// By room and home.
    stays: [[Stay; MOST_ROOMS]; MOST_ROOMS],
}

impl Order {
    /// Every order of the rooms that have strangers.
    pub fn all(layout: &Layout) -> Vec<Self> {
        let mut rooms: ArrayVec<u8, MOST_ROOMS> =
            (0..).zip(layout.heights).filter(|&(_, height)| height > 0).map(|(room, _)| room).collect();
        let count = (1..=rooms.len()).product();
        let mut orders = Vec::with_capacity(count);
        for _ in 0..count {
            orders.push(Self::new(layout, rooms.clone()));
            next_permutation(&mut rooms);
        }
        orders
    }

    fn new(layout: &Layout, rooms: ArrayVec<u8, MOST_ROOMS>) -> Self {
        let mut order = Self {
            rooms: rooms.clone(),
            rank: [0; MOST_ROOMS],
            doors: Default::default(),
            stays: Default::default(),
        };
        let doors = |room: usize| Side::BOTH.map(|side| layout.door(side, room) as u8);
        let further = |a: [u8; 2], b: [u8; 2]| [a[0].max(b[0]), a[1].max(b[1])];
        for (first, &room) in rooms.iter().enumerate() {
            let (room, opening) = (usize::from(room), Span::new(first, first));
            order.rank[room] = first as u8 + 1;
            for side in Side::BOTH {
                order.doors[side].beyond(opening, layout.door(side, room));
            }
            // A home that opens earlier demands nothing, unless the pod chooses to wait.
            for home in 0..layout.shape.rooms() {
                let (nearest, through) = (further(doors(room), doors(home)), Side::towards(room, home));
                order.stays[room][home] = Stay { span: opening, nearest, through: Some(through) };
            }
            // One that opens no earlier keeps the pod in the hallway until then.
            let mut nearest = doors(room);
            for (last, &home) in rooms.iter().enumerate().skip(first) {
                nearest = further(nearest, doors(home.into()));
                let stay = Stay { span: Span::new(first, last), nearest, through: None };
                order.stays[room][usize::from(home)] = stay;
            }
        }
        order
    }

    #[inline]
    pub fn stay(&self, pod: &Leaver) -> &Stay {
        &self.stays[pod.room][pod.home]
    }

    /// The leavers in the order in which they are planned: first room first, from the bottom up.
    pub fn leavers<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = &'a Leaver> {
        self.rooms.iter().flat_map(|&room| layout.leavers(room.into(), layout.heights[usize::from(room)]))
    }

    /// The least that a pod wastes under this order, whichever side it takes.
    #[inline]
    pub fn least_waste(&self, layout: &Layout, pod: &Leaver) -> Waste {
        let stay = self.stay(pod);
        let detour = |side: Side| layout.detour(side, pod, Stop::from(stay.nearest[side]));
        if stay.through.is_some() { 0 } else { detour(Side::Left).min(detour(Side::Right)) }
    }
}

/// Steps to the next arrangement in dictionary order, if there is one.
fn next_permutation(items: &mut [u8]) {
    if let Some(at) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        items[at + 1..].reverse();
        let next = at + 1 + items[at + 1..].partition_point(|&item| item < items[at]);
        items.swap(at, next);
    }
}
