//! A position in the tuned solver's terms, with the rest of its plan.

use std::hash::{Hash, Hasher};

use super::layout::{Layout, Leaver, Side};
use super::sides::Sides;
use super::stack::{Parked, Stack};
use crate::rules::MOST_ROOMS;

/// Who is already home does not matter, and is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    pub stacks: [Stack; 2],
    pub sides: Sides,
    /// How many leavers each room still holds.
    heights: [u8; MOST_ROOMS],
    /// How many openings there have been.
    pub opened: u8,
}

impl Hash for Scene {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b, c, d, e, f] = self.heights;
        state.write_u64(u64::from(self.stacks[0].bits()) << 32 | u64::from(self.stacks[1].bits()));
        state.write_u64(self.sides.bits());
        state.write_u64(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]));
    }
}

impl Scene {
    /// The start, under the plan `sides`. A pinned pod that heads left belongs to the right stack.
    pub fn new(layout: &Layout, sides: Sides) -> Self {
        let mut scene = Self { stacks: Default::default(), sides, heights: layout.heights, opened: 0 };
        for &(column, home) in &layout.in_hallway {
            if layout.shape.door(home) < column {
                scene.pin(layout, Side::Right, column, home);
            }
        }
        scene.join_left_stack(layout, 0);
        scene
    }

    fn pin(&mut self, layout: &Layout, side: Side, column: usize, home: usize) {
        self.stacks[side].put(Parked { stop: layout.stop(side, column), home, pinned: true });
    }

    /// Pinned pods that head right join the left stack once none that heads left is left of them.
    /// Until then they are behind the right stack's top.
    #[cold]
    pub fn join_left_stack(&mut self, layout: &Layout, after: usize) {
        let next = layout.in_hallway.iter().skip_while(|&&(column, _)| column <= after);
        for &(column, home) in next.take_while(|&&(column, home)| column < layout.shape.door(home)) {
            self.pin(layout, Side::Left, column, home);
        }
    }

    pub fn is_sorted(&self) -> bool {
        self.heights == [0; MOST_ROOMS] && self.stacks.iter().all(|stack| stack.is_empty())
    }

    #[inline]
    pub fn is_open(&self, room: usize) -> bool {
        self.heights[room] == 0
    }

    /// The pods that have yet to leave `room`, from the bottom up.
    #[inline]
    pub fn leavers<'a>(&self, layout: &'a Layout, room: usize) -> &'a [Leaver] {
        layout.leavers(room, self.heights[room])
    }

    /// Takes `pod` off the top of its room, for `side`.
    #[inline]
    pub fn leave(&mut self, pod: &Leaver, twins: usize, side: Side) {
        self.sides = self.sides.without(pod, twins, side);
        self.heights[pod.room] -= 1;
        self.opened += u8::from(pod.height == 0);
    }
}
