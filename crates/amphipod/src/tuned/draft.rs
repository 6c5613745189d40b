//! A plan in the making: a side for each pod, and the stops that those sides book.

use super::bookings::{Bookings, Clearance, Span};
use super::layout::{Layout, Leaver, Side, Stop, Waste};
use super::order::Stay;
use crate::rules::MOST_DEPTH;

/// The side planned for each leaver: a byte for each room, with a bit set for each that goes right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u64);

impl Sides {
    #[inline]
    fn bit(pod: &Leaver) -> u64 {
        1 << (MOST_DEPTH * pod.room + pod.height)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn of(self, pod: &Leaver) -> Side {
        if self.0 & Self::bit(pod) == 0 { Side::Left } else { Side::Right }
    }

    /// The sides of the others once `pod` has left.
    #[inline]
    pub fn without(self, pod: &Leaver) -> Self {
        Self(self.0 & !Self::bit(pod))
    }

    /// Rule 9: plans `side` for `pod`, unless that only swaps the sides of two twins.
    ///
    /// Twins that must both wait book the same stops whichever of them goes where. So a plan says
    /// only how many go right, by putting those on top, and [`Self::take`] lets them go in any order.
    #[inline]
    fn with(self, pod: &Leaver, stay: &Stay, side: Side) -> Option<Self> {
        let above_right_twin = pod.twins > 0 && stay.through.is_none() && self.0 & Self::bit(pod) >> 1 != 0;
        match side {
            Side::Left => (!above_right_twin).then_some(self),
            Side::Right => Some(Self(self.0 | Self::bit(pod))),
        }
    }

    /// The sides of the others once `pod`, which must wait, has gone to `side`; `None` if neither
    /// it nor a twin is planned to.
    #[inline]
    pub fn take(self, pod: &Leaver, side: Side) -> Option<Self> {
        let twins = (Self::bit(pod) << 1) - (Self::bit(pod) >> pod.twins);
        let right = self.0 & twins;
        match side {
            Side::Left => (right != twins).then_some(Self(self.0 & !twins | right >> 1)),
            Side::Right => (right != 0).then_some(self.without(pod)),
        }
    }
}

/// What the pods planned so far demand of one side.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    free: Bookings,
    /// How long the lower pods of the current room stay on this side.
    span: Span,
    /// The nearest stop left for the higher pods of the current room.
    floor: Stop,
}

impl Demand {
    pub fn new(layout: &Layout, side: Side) -> Self {
        Self { free: Bookings::new(layout.stops(side)), span: Span::default(), floor: 0 }
    }

    /// Forgets what held only for the pods of one room.
    #[inline]
    pub fn next_room(&mut self) {
        (self.span, self.floor) = (Span::default(), 0);
    }

    /// Adds the next pod up, and returns its waste; `None` if there is no stop for it.
    #[inline]
    pub fn add(&mut self, layout: &Layout, side: Side, pod: &Leaver, stay: &Stay) -> Option<Waste> {
        if stay.through == Some(side) {
            self.pass(layout, side, pod, stay).then_some(0)
        } else {
            self.bury(layout, side, stay).map(|stop| layout.detour(side, pod, stop))
        }
    }

    /// Rule 6: a pod that gets through to its home needs the way clear.
    ///
    /// The pods that left its room before it, and are booked on this side, are in the hallway when
    /// it passes, so they stand beyond its home. If it is the last of its room it passes at the
    /// opening itself, when the stops on its way are of no use to anyone.
    #[inline]
    fn pass(&mut self, layout: &Layout, side: Side, pod: &Leaver, stay: &Stay) -> bool {
        let home = Stop::from(stay.nearest[side]);
        self.floor = self.floor.max(home);
        let mut way = layout.door(side, pod.room)..home;
        pod.height > 0 || way.all(|stop| self.free.book(stay.span, stop, layout.stops(side)))
    }

    /// Rule 7: books a pod beyond those of its room that will be parked in front of it.
    ///
    /// They leave the room after it and are all there when the room opens. So it stands further
    /// out than they do, and cannot go home before they have.
    #[inline]
    fn bury(&mut self, layout: &Layout, side: Side, stay: &Stay) -> Option<Stop> {
        let stop = self.floor.max(stay.nearest[side].into());
        (self.span, self.floor) = (self.span.join(stay.span), stop + 1);
        self.free.book(self.span, stop, layout.stops(side)).then_some(stop)
    }

    /// The stop of the pod that was booked last.
    #[inline]
    pub fn last_stop(&self) -> Stop {
        self.floor - 1
    }

    /// Adds to `clearance` what the pods of the current room demand of pods already parked.
    #[inline]
    pub fn close_room(&mut self, opening: Span, clearance: &mut Clearance) {
        clearance.beyond(opening, self.floor);
        clearance.tie(self.span);
        self.next_room();
    }

    #[inline]
    pub fn booked(&self) -> Bookings {
        self.free
    }
}

/// Sides for the first few leavers of an order.
#[derive(Clone, Copy, Debug)]
pub struct Draft {
    pub sides: Sides,
    /// The detours to the stops that they have booked.
    pub waste: Waste,
    demands: [Demand; 2],
}

impl Draft {
    pub fn new(layout: &Layout) -> Self {
        let demands = Side::BOTH.map(|side| Demand::new(layout, side));
        Self { sides: Sides::default(), waste: 0, demands }
    }

    /// This draft with `side` for the next pod, if there is room there.
    #[inline]
    pub fn with(mut self, layout: &Layout, side: Side, pod: &Leaver, stay: &Stay) -> Option<Self> {
        if pod.height == 0 {
            self.demands.iter_mut().for_each(Demand::next_room);
        }
        self.sides = self.sides.with(pod, stay, side)?;
        self.waste += self.demands[side].add(layout, side, pod, stay)?;
        Some(self)
    }
}
