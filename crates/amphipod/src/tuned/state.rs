//! A position in the tuned solver's terms, with the sides of the pods that are still in their rooms.

use std::hash::{Hash, Hasher};

use super::layout::{Layout, Side};
use super::sets::{Pods, Sides};
use super::stack::{Parked, Stack};

/// Who is already home does not matter, and is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub stacks: [Stack; 2],
    /// The pods that have yet to leave their rooms.
    pub inside: Pods,
    pub sides: Sides,
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.stacks[0].bits()) << 32 | u64::from(self.stacks[1].bits()));
        (self.inside, self.sides).hash(hasher);
    }
}

impl State {
    /// The start, before any sides are assigned. A pinned pod that heads left is in the right stack.
    pub fn new(layout: &Layout) -> Self {
        let inside = Pods::first(layout.pods);
        let mut state = Self { stacks: Default::default(), inside, sides: Sides::default() };
        for &(column, home) in &layout.in_hallway {
            if layout.shape.door(home) < column {
                state.pin(layout, Side::Right, column, home);
            }
        }
        state.join_left_stack(layout, 0);
        state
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
