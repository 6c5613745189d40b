//! The stops of one side at every opening, all in one word.
//!
//! Each opening has a field of ten bits, with a bit for each stop from 0 up.

use super::layout::{MOST_STOPS, Stop};
use crate::rules::MOST_ROOMS;

const FIELD: usize = MOST_STOPS + 2;

/// A run of openings, as the lowest bit of each one's field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span(u64);

impl Span {
    const ALL: Self = Self(((1 << (FIELD * MOST_ROOMS)) - 1) / ((1 << FIELD) - 1));

    /// The openings from `first` to `last`, counted from 0.
    #[inline]
    pub fn new(first: usize, last: usize) -> Self {
        Self(Self::ALL.0 & ((2 << (FIELD * last)) - (1 << (FIELD * first))))
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The stops that are still free. Just past the last stop, each field has a guard bit.
#[derive(Clone, Copy, Debug)]
pub struct Bookings(u64);

impl Bookings {
    /// A side with so many stops, all free.
    pub fn new(stops: Stop) -> Self {
        Self(Span::ALL.0 * ((2 << stops) - 1))
    }

    /// Rule 5: takes the nearest free stop beyond `stop` at every opening of `span`, and says
    /// whether there was one each time.
    ///
    /// Pods that are in the hallway together need different stops, and taking the nearest that is
    /// allowed leaves the most for the others. The subtraction borrows from that stop's bit, in
    /// every field at once; where no stop is left it takes the guard.
    #[inline]
    pub fn book(&mut self, span: Span, stop: Stop, stops: Stop) -> bool {
        self.0 &= self.0.wrapping_sub(span.0 << stop.min(stops));
        let guards = Span::ALL.0 << stops;
        self.0 & guards == guards
    }
}

/// How far out the pods that are already parked must stand at each opening: in each field, as far
/// as the highest bit. The top bit of a field ties it to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clearance(u64);

impl Clearance {
    const TIE: usize = FIELD - 1;

    /// They must stand beyond `stop` during `span`.
    #[inline]
    pub fn beyond(&mut self, span: Span, stop: Stop) {
        self.0 |= span.0 << stop;
    }

    /// They must stand beyond every booked stop.
    #[inline]
    pub fn behind(&mut self, booked: Bookings, stops: Stop) {
        self.0 |= (Bookings::new(stops).0 ^ booked.0) << 1;
    }

    /// One that is there at some opening of `span` is there at all the later ones.
    #[inline]
    pub fn tie(&mut self, span: Span) {
        self.0 |= (span.0 & span.0 >> FIELD) << Self::TIE;
    }

    /// The nearest stop allowed at `opening`, and whether that is tied to the next.
    #[inline]
    pub fn at(self, opening: usize) -> (Stop, bool) {
        let field = self.0 >> (FIELD * opening);
        (((field % (1 << Self::TIE)) | 1).ilog2(), field >> Self::TIE & 1 == 1)
    }
}
