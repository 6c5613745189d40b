//! An assignment in the making: a side for each pod, and the stops that those sides book.

use std::hint::select_unpredictable;

use super::bookings::{Bookings, Claim, Span};
use super::layout::{Layout, Side, Stop, Waste};
use super::pod::{Pod, Role};
use super::sets::Sides;

/// What the lower pods of a room, on one side, mean for the pods above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    ///
    /// ```text
    /// #.......y.x.#    x left first, so y is in front of it,
    /// ###.#.#.#.###    and x goes home only after y
    /// ```
    #[inline]
    pub fn bury(&mut self, role: &Role) -> (Stop, Claim) {
        let stop = self.floor.max(role.nearest);
        *self = Self { span: self.span.join(role.span), floor: stop + Stop::from(role.waits()) };
        (stop, select_unpredictable(role.waits(), self.span.at(stop), Claim::default()))
    }
}

/// Sides for the first few pods of an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub sides: Sides,
    /// The detours to the stops that they have claimed.
    pub waste: Waste,
    free: [Bookings; 2],
    /// For the room whose pods are being assigned.
    piles: [Pile; 2],
    /// How many stops the earlier rooms' pods leave free at that room's opening.
    vacant: [Stop; 2],
}

impl Draft {
    pub fn new(layout: &Layout) -> Self {
        Self { free: Side::BOTH.map(|side| Bookings::new(layout.stops(side))), ..Self::default() }
    }

    /// Goes on to the room of this `opening`.
    #[inline]
    pub fn next_room(&mut self, opening: usize) {
        self.piles = Default::default();
        self.vacant = self.free.map(|free| free.vacant(opening).into());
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
            let (stop, claim) = pile.bury(&role);
            if pod.is_last {
                for claim in role.swept.claims() {
                    free = free.book(claim);
                    fits &= free.fit(stops);
                }
                free = free.book(claim).prolong(role.span, stop);
            } else {
                let early = draft.early_opening(&pod, side, pile);
                if role.waits() {
                    free = free.book(claim).book(early.at(stop.max(role.nearest_if_early)));
                } else if pod.is_bound_for_previous {
                    fits &= draft.has_stop(layout, &pod, early);
                }
            }
            let detour = if role.waits() { pod.detour(layout, side, stop) } else { 0 };

            let next = &mut longer[len];
            (next.sides, next.waste, next.vacant) = (sides, draft.waste + detour, draft.vacant);
            (next.free[side], next.free[side.other()]) = (free, draft.free[side.other()]);
            (next.piles[side], next.piles[side.other()]) = (pile, draft.piles[side.other()]);
            len += usize::from(fits & free.fit(stops));
        }
        len
    }

    /// Rule 10: the previous opening, if the pod that has just joined `pile` must leave its room before
    /// it. Unless it can go home by then, it is in the hallway at that opening too.
    ///
    /// The earlier rooms' pods that are booked at this opening have all parked by the previous one. A
    /// pod that leaves after that has them behind it, or behind its home if it gets through. So if
    /// they do not fit behind a pile, some pod of the pile leaves sooner, and so do all above it.
    #[inline(always)]
    fn early_opening(&self, pod: &Pod, side: Side, pile: Pile) -> Span {
        let is_crowded = |side: Side, pile: Pile| pile.floor > self.vacant[side];
        // A twin on the other side may be above this pod, whatever their marks say.
        let is_early = is_crowded(side, pile)
            | is_crowded(side.other(), self.piles[side.other()]) & (pod.twins == 0);
        select_unpredictable(is_early, pod.previous, Span::default())
    }

    /// Whether either side has a stop for a pod at the `early` opening, if there is one.
    #[inline(always)]
    fn has_stop(&self, layout: &Layout, pod: &Pod, early: Span) -> bool {
        let fits = |side: Side| {
            self.free[side].book(early.at(pod.roles[side].nearest_if_early)).fit(layout.stops(side))
        };
        fits(Side::Left) | fits(Side::Right)
    }
}
