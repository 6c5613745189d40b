//! A plan in the making: a side for each pod, and the stops that those sides book.

use super::bookings::{Bookings, Claim, Span};
use super::layout::{Layout, Leaver, Side, Stop, Waste};
use super::order::Stay;
use super::sides::Sides;

/// What the lower pods of a room, on one side, mean for the pods above them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pile {
    /// How long they stay.
    pub span: Span,
    /// The nearest stop that they leave.
    pub floor: Stop,
}

impl Pile {
    /// Rule 6: the next pod up gets through to its home, which lies on this side.
    ///
    /// The pods that leave the room before it, and are booked here, are in the hallway when it
    /// passes. So they stand beyond its home.
    #[inline]
    pub fn pass(&mut self, side: Side, stay: &Stay) {
        self.floor = self.floor.max(stay.nearest(side));
    }

    /// Rule 7: the next pod up waits on this side. Returns its nearest stop.
    ///
    /// The pods below it leave after it, and are all there when the room opens. So it stands
    /// further out than they do, and cannot go home before they have.
    #[inline]
    pub fn bury(&mut self, side: Side, stay: &Stay) -> Stop {
        let stop = self.floor.max(stay.nearest(side));
        *self = Self { span: self.span.join(stay.span), floor: stop + 1 };
        stop
    }
}

/// Rules 6 and 7 for the last pod of a room: the stops that it walks past.
///
/// It moves at the opening itself, so no other pod can use those stops then.
#[inline]
pub fn swept(layout: &Layout, side: Side, pod: &Leaver, stay: &Stay) -> impl Iterator<Item = Claim> + use<> {
    let opening = stay.span.first();
    (layout.door(side, pod.room)..stay.nearest(side)).map(move |stop| opening.at(stop))
}

/// Sides for the first few leavers of an order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draft {
    pub sides: Sides,
    /// The detours to the stops that they have claimed.
    pub waste: Waste,
    free: [Bookings; 2],
    piles: [Pile; 2],
}

impl Draft {
    pub fn new(layout: &Layout) -> Self {
        Self { free: Side::BOTH.map(|side| Bookings::new(layout.stops(side))), ..Self::default() }
    }

    /// Gives the next pod a side, and says whether the draft is still worth having.
    #[inline(always)]
    pub fn add(&mut self, layout: &Layout, side: Side, pod: &Leaver, stay: &Stay) -> bool {
        let (stops, free) = (layout.stops(side), &mut self.free[side]);
        let mut fits = true;
        if pod.height == 0 {
            self.piles = Default::default();
            for claim in swept(layout, side, pod, stay) {
                *free = free.book(claim);
                fits &= free.fit(stops);
            }
        }
        let pile = &mut self.piles[side];
        if stay.through == Some(side) {
            pile.pass(side, stay);
        } else {
            let stop = pile.bury(side, stay);
            *free = free.book(pile.span.at(stop));
            fits &= free.fit(stops);
            self.waste += layout.detour(side, pod, stop);
        }
        let superfluous;
        (self.sides, superfluous) = self.sides.with(pod, stay.twins(pod), side);
        fits & !superfluous
    }
}
