//! A position in the tuned solver's terms, with the rest of its plan.

use std::hash::{Hash, Hasher};

use super::layout::{Layout, Side};
use super::sets::{Pods, Sides};
use super::stack::{Parked, Stack};

/// Who is already home does not matter, and is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    pub stacks: [Stack; 2],
    /// The pods that have yet to leave their rooms.
    pub inside: Pods,
    pub sides: Sides,
}

impl Hash for Scene {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.stacks[0].bits()) << 32 | u64::from(self.stacks[1].bits()));
        (self.inside, self.sides).hash(state);
    }
}

impl Scene {
    /// The start, before any sides are planned. A pinned pod that heads left is in the right stack.
    pub fn new(layout: &Layout) -> Self {
        let inside = Pods::first(layout.leavers.iter().map(|leavers| leavers.len()).sum());
        let mut scene = Self { stacks: Default::default(), inside, sides: Sides::default() };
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
        for &(column, home) in next.take_while(|&&(column, home)| column < layout.shape.door(home))
        {
            self.pin(layout, Side::Left, column, home);
        }
    }

    pub fn is_sorted(&self) -> bool {
        self.inside.is_empty() && self.stacks.iter().all(|stack| stack.is_empty())
    }
}
