//! Sets of pods, one bit each.

use std::ops::{BitAnd, Sub};

use super::layout::Side;
use super::pod::Pod;

/// A set of pods, by their places in an order's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pods(u64);

impl Pods {
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub fn with(self, id: usize) -> Self {
        Self(self.0 | 1 << id)
    }

    #[inline]
    pub fn without(self, id: usize) -> Self {
        Self(self.0 & !(1 << id))
    }

    #[inline]
    pub fn contains(self, id: usize) -> bool {
        self.0 >> id & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those that are on top of their rooms: the next pod in the list has left, or is the bottom one of
    /// another room.
    #[inline]
    pub fn tops(self, bottoms: Self) -> Self {
        Self(self.0 & !((self.0 & !bottoms.0) >> 1))
    }

    /// All but the first.
    #[inline]
    pub fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

impl Iterator for Pods {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let id = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        *self = self.rest();
        id
    }
}

impl BitAnd for Pods {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Pods {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The side that is assigned to each pod, as the set of those that go right.
///
/// Rule 9: twins book the same stops whichever of them goes where. So an assignment says only how many
/// go right, by marking the top ones, and they may leave for either side in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(Pods);

impl Sides {
    /// Those of `pods` that go to `side`.
    #[inline]
    pub fn among(self, pods: Pods, side: Side) -> Pods {
        if side == Side::Right { pods & self.0 } else { pods - self.0 }
    }

    /// Gives a side to the next pod up. Says no if that would only swap the sides of two twins.
    #[inline]
    pub fn add(&mut self, id: usize, pod: &Pod, side: Side) -> bool {
        match side {
            Side::Left => {
                let twin_below = u64::from(pod.twins > 0) << id >> 1;
                self.0.0 & twin_below == 0
            }
            Side::Right => {
                self.0 = self.0.with(id);
                true
            }
        }
    }

    /// Whether a pod, or one of its twins, goes to `side`.
    #[inline]
    pub fn allow(self, id: usize, pod: &Pod, side: Side) -> bool {
        match side {
            Side::Left => !self.0.contains(id - usize::from(pod.twins)),
            Side::Right => self.0.contains(id),
        }
    }

    /// The sides of the others once a pod has left for `side`. If it goes left, as many of its twins go
    /// right as before, so their marks move down by one.
    #[inline]
    pub fn without(self, id: usize, pod: &Pod, side: Side) -> Self {
        let twins = (2 << id) - (1 << id >> pod.twins);
        let right = self.0.0 & twins;
        let stays_right = if side == Side::Left { right >> 1 & twins } else { right };
        Self(Pods(self.0.0 & !twins | stays_right).without(id))
    }
}
