//! What the pods that are still in their rooms will need of the hallway.

use std::hint::select_unpredictable;

use super::bookings::{Bookings, Claim, Clearance};
use super::draft::Pile;
use super::layout::{Layout, Side, Stop};
use super::order::Order;
use super::pod::Pod;
use super::state::State;
use crate::rules::MAX_ROOMS;

/// The bookings of the pods that have yet to leave their rooms, on one side.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    stops: Stop,
    /// Everything but `tops`.
    booked: Bookings,
    /// For each opening, the claim of its room's highest pod. That pod may be the next to leave.
    tops: [Claim; MAX_ROOMS],
    /// The stop in each of those claims.
    claimed: [Stop; MAX_ROOMS],
    clearance: Clearance,
}

impl Forecast {
    #[inline(always)]
    pub fn new(layout: &Layout, order: &Order, state: &State, opened: u8, side: Side) -> Self {
        let (pods, stops) = (state.sides.among(state.inside, side), layout.stops(side));
        let swept = (pods & order.bottoms).map(|id| order.pods[id].roles[side].swept);
        let mut forecast = Self {
            stops,
            booked: swept.fold(Bookings::new(stops), Bookings::without),
            tops: Default::default(),
            claimed: [0; MAX_ROOMS],
            clearance: order.doors[side].after(opened.into()),
        };
        let (mut pile, mut previous) = (Pile::default(), 0);
        for pod in pods.map(|id| &order.pods[id]) {
            let (role, opening) = (&pod.roles[side], usize::from(pod.opening));
            // Each room begins a new pile.
            pile.span = select_unpredictable(opening == previous, pile.span, Default::default());
            pile.floor = select_unpredictable(opening == previous, pile.floor, 0);
            previous = opening;

            let (stop, claim) = pile.bury(role);
            let lower = std::mem::replace(&mut forecast.tops[opening], claim);
            forecast.booked = forecast.booked.book(lower);
            forecast.claimed[opening] = stop;
            forecast.clearance.keep_clear(role.reach);
            forecast.clearance.tie(pile.span);
        }
        forecast
    }

    /// The stop that a room's top pod has claimed, and has been charged for.
    #[inline]
    pub fn claimed(&self, pod: &Pod) -> Stop {
        self.claimed[usize::from(pod.opening)]
    }

    /// Rule 8: the nearest stop for a pod that parks now and stays until there have been `openings`
    /// openings. If it is one of those that are `booked`, it does not stand in its own way.
    ///
    /// Every other pod that is booked at one of those openings will be parked in front of it, and
    /// will keep it there until that pod has gone home. So it is sure to be shoved beyond them all.
    ///
    /// ```text
    /// #.....+.+.x.#    x stays until two more pods (+) have parked on the right,
    /// ###.#.#.#.###    so it leaves their stops free
    /// ```
    #[inline(always)]
    pub fn nearest(&self, openings: u8, booked: Option<&Pod>) -> Stop {
        let own = booked.map_or(MAX_ROOMS, |pod| pod.opening.into());
        let other = |opening: usize| {
            select_unpredictable(opening == own, Claim::default(), self.tops[opening])
        };
        let booked = (0..MAX_ROOMS).map(other).fold(self.booked, Bookings::book);
        self.clearance.nearest(booked, self.stops, openings)
    }
}
