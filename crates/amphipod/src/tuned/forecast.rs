//! What the rest of a plan needs of the hallway.

use super::bookings::{Bookings, Claim, Clearance};
use super::draft::{Pile, swept};
use super::layout::{Layout, Leaver, Side, Stop};
use super::order::Order;
use super::scene::Scene;
use crate::rules::MOST_ROOMS;

/// The bookings of the pods that have yet to leave their rooms, on one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// Everything but `tops`.
    booked: Bookings,
    /// For each room, the claim of its highest pod. It is kept apart, as that pod may leave next.
    tops: [Claim; MOST_ROOMS],
    /// The stop in each of those claims.
    claimed: [u8; MOST_ROOMS],
    clearance: Clearance,
}

impl Forecast {
    /// The forecasts for both sides.
    #[inline]
    pub fn new(layout: &Layout, order: &Order, scene: &Scene) -> [Self; 2] {
        let empty = |side: Side| Self { booked: Bookings::new(layout.stops(side)), ..Self::default() };
        let mut both = Side::BOTH.map(empty);
        for room in order.sequence.from(scene.opened.into()) {
            let leavers = scene.leavers(layout, room);
            let Some(last) = leavers.first() else { continue };
            let (side, stay) = (scene.sides.of(last), order.stay(last));
            both[side].booked = swept(layout, side, last, stay).fold(both[side].booked, Bookings::book);

            let mut piles = [Pile::default(); 2];
            for pod in leavers {
                let (side, stay) = (scene.sides.of(pod), order.stay(pod));
                let (forecast, pile) = (&mut both[side], &mut piles[side]);
                if stay.through == Some(side) {
                    pile.pass(side, stay);
                    forecast.clearance.keep_clear(stay.span.at(stay.nearest(side)));
                } else {
                    let stop = pile.bury(side, stay);
                    let lower = std::mem::replace(&mut forecast.tops[room], pile.span.at(stop));
                    forecast.booked = forecast.booked.book(lower);
                    forecast.claimed[room] = stop as u8;
                }
            }
            for side in Side::BOTH {
                both[side].clearance.keep_clear(stay.span.first().at(layout.door(side, room)));
                both[side].clearance.tie(piles[side].span);
            }
        }
        both
    }

    /// The stop that the plan has claimed, and charged for, for the highest pod of `room`.
    #[inline]
    pub fn claimed(&self, room: usize) -> Stop {
        self.claimed[room].into()
    }

    /// Rule 8: the nearest stop for a pod that parks now and stays until there have been `openings`
    /// openings. If it is one that the plan has `booked`, it does not stand in its own way.
    ///
    /// Every other pod that is booked at one of those openings will be parked in front of it, and
    /// will keep it there until that pod has gone home. So it is sure to be shoved beyond them all.
    #[inline]
    pub fn nearest(&self, stops: Stop, openings: u8, booked: Option<&Leaver>) -> Stop {
        let own = booked.map_or(MOST_ROOMS, |pod| pod.room);
        let others = (0..MOST_ROOMS).map(|room| if room == own { Claim::default() } else { self.tops[room] });
        self.clearance.nearest(others.fold(self.booked, Bookings::book), stops, openings)
    }
}
