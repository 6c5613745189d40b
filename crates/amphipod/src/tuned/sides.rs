//! The part of a plan that says where each pod goes.

use super::layout::{Leaver, Side};
use crate::rules::MOST_DEPTH;

/// The side planned for each leaver: a byte for each room, with a bit set for each that goes right.
///
/// Rule 9: *twins*, pods of one kind that stand together and must all wait, book the same stops
/// whichever of them goes where. So a plan says only how many go right, by marking the top ones,
/// and they may leave for either side in any order.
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

    /// These sides and one more. It is superfluous if it puts a left above one of its `twins`
    /// that goes right.
    #[inline]
    pub fn with(self, pod: &Leaver, twins: usize, side: Side) -> (Self, bool) {
        match side {
            Side::Left => (self, (twins > 0) & (self.0 & Self::bit(pod) >> 1 != 0)),
            Side::Right => (Self(self.0 | Self::bit(pod)), false),
        }
    }

    /// Whether `pod` or one of the `twins` below it is planned to go to `side`.
    #[inline]
    pub fn allow(self, pod: &Leaver, twins: usize, side: Side) -> bool {
        match side {
            Side::Left => self.0 & Self::bit(pod) >> twins == 0,
            Side::Right => self.0 & Self::bit(pod) != 0,
        }
    }

    /// The sides of the others once `pod` has gone to `side`.
    #[inline]
    pub fn without(self, pod: &Leaver, twins: usize, side: Side) -> Self {
        let run = (Self::bit(pod) << 1) - (Self::bit(pod) >> twins);
        match side {
            Side::Left => Self(self.0 & !run | (self.0 & run) >> 1 & run),
            Side::Right => Self(self.0 & !Self::bit(pod)),
        }
    }
}
