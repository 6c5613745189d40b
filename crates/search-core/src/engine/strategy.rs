//! What tells the best-first searches apart.

use crate::{Cost, Scale};

pub trait Strategy<C: Cost> {
    /// Whether the problem's estimates are used.
    const ESTIMATES: bool = true;
    /// Whether steps may be negative.
    const GAINS: bool = false;
    /// Whether a [finish](crate::Successors::finish) ends a path, or is a step like any other.
    const FINISHES: bool = true;
    /// Whether all steps cost the same. Nodes then leave in the order in which they came, with no
    /// queue, and the first goal to be seen is the nearest.
    const BREADTH_FIRST: bool = false;

    /// A node's place in the queue, or `None` if every path through it overflows.
    #[inline]
    fn priority(&self, cost: C, estimate: C) -> Option<C> {
        cost.checked_add(estimate)
    }

    /// Whether a successor at this cost can be pruned without looking its state up.
    #[inline(always)]
    fn prunes(&self, _cost: C) -> bool {
        false
    }

    /// Whether a priority is the cost plus the estimate, and nothing more.
    #[inline]
    fn is_unweighted(&self) -> bool {
        true
    }

    /// The lower bound on the optimum that holds once a node of this priority has left the queue.
    #[inline]
    fn bound(&self, priority: C) -> C {
        priority
    }
}

pub struct Dijkstra;

impl<C: Cost> Strategy<C> for Dijkstra {
    const ESTIMATES: bool = false;
}

/// Dijkstra with no goal.
pub struct Flood;

impl<C: Cost> Strategy<C> for Flood {
    const ESTIMATES: bool = false;
    const FINISHES: bool = false;
}

pub struct BreadthFirst;

impl Strategy<Uncounted> for BreadthFirst {
    const ESTIMATES: bool = false;
    const BREADTH_FIRST: bool = true;
}

/// The cost in a breadth-first search. It takes no room, as a path's length tells the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uncounted;

impl Cost for Uncounted {
    const ZERO: Self = Self;
    const CAN_BE_NEGATIVE: bool = false;

    #[inline]
    fn checked_add(self, _: Self) -> Option<Self> {
        Some(Self)
    }
}

pub struct AStar;

impl<C: Cost> Strategy<C> for AStar {}

/// Branch and bound.
pub struct Bounded;

impl<C: Cost> Strategy<C> for Bounded {
    const GAINS: bool = true;
}

/// A* with its estimates multiplied by a weight, held as a whole number of 65,536ths.
pub struct Weighted(u32);

impl Weighted {
    const ONE: u32 = 1 << 16;

    /// Rounds the weight down, which keeps the guarantee.
    pub fn new(weight: f64) -> Option<Self> {
        (1.0..=65_535.0).contains(&weight).then_some(Self((weight * f64::from(Self::ONE)) as u32))
    }
}

impl<C: Scale> Strategy<C> for Weighted {
    #[inline]
    fn priority(&self, cost: C, estimate: C) -> Option<C> {
        let unweighted = cost.checked_add(estimate)?;
        let inflated = estimate.scale(self.0, Self::ONE);
        // Only the weight overflows here, not the path, so the node keeps a place in the queue.
        cost.checked_add(inflated).or_else(|| cost.below_overflow(inflated)).or(Some(unweighted))
    }

    #[inline]
    fn bound(&self, priority: C) -> C {
        priority.scale(Self::ONE, self.0)
    }

    fn is_unweighted(&self) -> bool {
        self.0 == Self::ONE
    }
}
