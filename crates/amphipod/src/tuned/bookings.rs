//! The stops of one side at every opening, all in one word.
//!
//! Each opening has a field of ten bits, with a bit for each stop from 0 up. Here a side has five
//! stops, and a pod claims stop 2 for openings 0 and 1. A set bit is a free stop, and `G` is the guard.
//!
//! ```text
//!                   opening 2    opening 1    opening 0
//!                   G 4 3 2 1 0  G 4 3 2 1 0  G 4 3 2 1 0
//! free              1 1 1 1 1 1  1 1 1 1 1 1  1 1 0 0 1 1    2 and 3 are taken at opening 0
//! claim             0 0 0 0 0 0  0 0 0 1 0 0  0 0 0 1 0 0
//! free − claim      1 1 1 1 1 1  1 1 1 0 1 1  1 0 1 1 1 1    the borrow runs to the first free stop
//! free & the above  1 1 1 1 1 1  1 1 1 0 1 1  1 0 0 0 1 1    it gets stop 2, and at opening 0 stop 4
//! ```
//!
//! One more such claim would take the guard of opening 0, which shows that the pods do not fit.

use std::ops::Range;

use super::layout::{MAX_STOPS, Stop};
use crate::rules::MAX_ROOMS;

const FIELD: usize = MAX_STOPS + 2;
const WHOLE_FIELD: u64 = (1 << FIELD) - 1;
/// The lowest bit of every field.
const EVERY: u64 = ((1 << (FIELD * MAX_ROOMS)) - 1) / WHOLE_FIELD;

/// One stop, the same at each of some openings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claim(u64);

/// Neighbouring stops at one opening.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch(u64);

impl Stretch {
    #[inline]
    pub fn new(opening: usize, stops: Range<Stop>) -> Self {
        Self(((1 << stops.end) - (1 << stops.start)) << (FIELD * opening))
    }

    #[inline]
    pub fn claims(mut self) -> impl Iterator<Item = Claim> {
        std::iter::from_fn(move || {
            let lowest = self.0 & self.0.wrapping_neg();
            self.0 ^= lowest;
            (lowest != 0).then_some(Claim(lowest))
        })
    }
}

/// Some openings, as the lowest bit of each one's field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span(u64);

impl Span {
    /// The openings from `first` to `last`, counted from 0.
    #[inline]
    pub fn new(first: usize, last: usize) -> Self {
        Self(EVERY & ((2 << (FIELD * last)) - (1 << (FIELD * first))))
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn at(self, stop: Stop) -> Claim {
        Claim(self.0 << stop)
    }
}

/// The stops that are still free. Just past the last stop, each field has a guard bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookings(u64);

impl Bookings {
    /// A side with so many stops, all free.
    #[inline]
    pub fn new(stops: Stop) -> Self {
        Self(EVERY * ((2 << stops) - 1))
    }

    /// Rule 5: at each opening of a claim, takes the nearest free stop beyond the claimed one.
    ///
    /// Pods that are in the hallway together need different stops, and taking the nearest that is
    /// allowed leaves the most for the others. The subtraction borrows from that stop's bit, in
    /// every field at once; where no stop is left it takes the guard.
    #[inline]
    pub fn book(self, claim: Claim) -> Self {
        Self(self.0 & self.0.wrapping_sub(claim.0))
    }

    /// Takes stops that are known to be free.
    #[inline]
    pub fn without(self, stretch: Stretch) -> Self {
        Self(self.0 & !stretch.0)
    }

    /// Rule 7 for the last pod of a room, which has just booked `stop` for `span`.
    ///
    /// It is the last to park before its room opens, so everyone booked at that opening stands
    /// behind it and stays as long as it does. The later openings of the span so far hold only some
    /// of those same pods, and now hold them all. The stops in front of it are free again.
    #[inline]
    pub fn prolong(self, span: Span, stop: Stop) -> Self {
        let first = span.0.trailing_zeros() % 64;
        let field = (self.0 >> first | ((1 << stop) - 1)) & WHOLE_FIELD;
        let later = span.0 & span.0.wrapping_sub(1);
        Self(self.0 & !(later * WHOLE_FIELD) | (later * field))
    }

    /// How many stops are free at an `opening` whose guard is still there.
    #[inline]
    pub fn vacant(self, opening: usize) -> u8 {
        // The default x86-64 target has no instruction that counts bits.
        static VACANT: [u8; 1 << FIELD] = {
            let (mut vacant, mut field) = ([0; 1 << FIELD], 1);
            while field < vacant.len() {
                vacant[field] = field.count_ones() as u8 - 1;
                field += 1;
            }
            vacant
        };
        VACANT[(self.0 >> (FIELD * opening) & WHOLE_FIELD) as usize]
    }

    /// Whether every claim has found a stop.
    #[inline]
    pub fn fit(self, stops: Stop) -> bool {
        let guards = EVERY << stops;
        self.0 & guards == guards
    }
}

/// How far out a pod that parks now must stand at each opening: as far as the field's highest bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clearance {
    stops: u64,
    /// The openings that a pod is sure to see if it sees the one before.
    tied: u64,
}

impl Clearance {
    /// It must stand beyond the claimed stop.
    #[inline]
    pub fn keep_clear(&mut self, claim: Claim) {
        self.stops |= claim.0;
    }

    /// Drops the openings that are over.
    #[inline]
    pub fn after(self, openings: usize) -> Self {
        Self { stops: self.stops & u64::MAX << (FIELD * openings), ..self }
    }

    /// A pod that stays for `span` will be parked in front of it.
    #[inline]
    pub fn tie(&mut self, span: Span) {
        self.tied |= span.0 & span.0 << FIELD;
    }

    /// The nearest stop that is clear and behind all that is `booked`, for a pod that stays until
    /// there have been `openings` openings.
    #[inline]
    pub fn nearest(self, booked: Bookings, stops: Stop, openings: u8) -> Stop {
        let taken = Bookings::new(stops).0 ^ booked.0;
        let next = 1 << (FIELD * usize::from(openings));
        let tied = self.tied * WHOLE_FIELD;
        // Adding one to a run of tied fields clears just that run, which picks out the further
        // openings that the pod is sure to see.
        let stay = (next - 1) | (tied & !(tied + next));
        // It stands one stop beyond each that is taken.
        let fields = (self.stops | taken << 1) & stay;
        // The six fields are folded into one, whose highest bit is the answer.
        let half = fields | fields >> (3 * FIELD);
        ((half | half >> FIELD | half >> (2 * FIELD)) & WHOLE_FIELD | 1).ilog2()
    }
}
