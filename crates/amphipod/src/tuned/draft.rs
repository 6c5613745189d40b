//! A plan in the making: a side for each pod, and the stops that those sides book.

use std::hint::select_unpredictable;

use super::bookings::{Bookings, Claim, Span};
use super::layout::{Layout, Side, Stop, Waste};
use super::pod::{Pod, Role};
use super::sets::Sides;

/// What the lower pods of a room, on one side, mean for the pods above them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pile {
    /// How long they stay.
    pub span: Span,
    /// The nearest stop that they leave.
    pub floor: Stop,
}

impl Pile {
    /// Adds the next pod up. Returns its nearest stop and its claim, which is empty unless it waits.
    ///
    /// Rule 7: the pods below it leave after it, and those that wait are all there when the room
    /// opens. So it stands further out than they do, and cannot go home before they have. Those
    /// that get through pass while it is there, so it stands beyond their homes.
    #[inline]
    pub fn bury(&mut self, role: &Role) -> (Stop, Claim) {
        let stop = self.floor.max(role.nearest);
        *self = Self { span: self.span.join(role.span), floor: stop + Stop::from(role.waits()) };
        (stop, select_unpredictable(role.waits(), self.span.at(stop), Claim::default()))
    }
}

/// Sides for the first few pods of an order.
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

    #[inline]
    pub fn next_room(&mut self) {
        self.piles = Default::default();
    }

    /// Appends to the first `len` of `longer` each of `drafts` that has room for the next pod on
    /// `side`, and returns the new length.
    #[inline(always)]
    pub fn extend(
        layout: &Layout,
        drafts: &[Self],
        (id, &pod): (usize, &Pod),
        side: Side,
        (longer, mut len): (&mut [Self], usize),
    ) -> usize {
        let (role, stops) = (pod.roles[side], layout.stops(side));
        // Whether a draft fits is unpredictable, so it is written before that is known.
        for draft in drafts {
            let (mut free, mut pile, mut sides) =
                (draft.free[side], draft.piles[side], draft.sides);
            let mut fits = sides.add(id, &pod, side);
            for claim in role.swept.claims() {
                free = free.book(claim);
                fits &= free.fit(stops);
            }
            let (stop, claim) = pile.bury(&role);
            free = free.book(claim);
            if pod.is_last {
                free = free.prolong(role.span, stop);
            }
            let detour = if role.waits() { pod.detour(layout, side, stop) } else { 0 };

            let next = &mut longer[len];
            (next.sides, next.waste) = (sides, draft.waste + detour);
            (next.free[side], next.free[side.other()]) = (free, draft.free[side.other()]);
            (next.piles[side], next.piles[side.other()]) = (pile, draft.piles[side.other()]);
            len += usize::from(fits & free.fit(stops));
        }
        len
    }
}
