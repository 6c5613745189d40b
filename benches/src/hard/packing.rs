//! Problems whose answer is a choice of things that fit together.

use std::hash::Hash;

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use super::Model;

/// A knapsack whose items are worth about what they weigh, which is the hard kind.
#[derive(Clone)]
pub struct Knapsack {
    /// Weight and value, with the most value for its weight first.
    items: Vec<(i32, i32)>,
    /// The same, summed over the first so many items.
    sums: Vec<(i32, i32)>,
}

impl Knapsack {
    pub fn new(items: usize, mut rng: Rng) -> Self {
        let mut items: Vec<(i32, i32)> =
            (0..items).map(|_| rng.i32(1..=1000)).map(|weight| (weight, weight + 100)).collect();
        items.sort_unstable();
        let mut sums = vec![(0, 0)];
        items.iter().for_each(|item| {
            sums.push((sums[sums.len() - 1].0 + item.0, sums[sums.len() - 1].1 + item.1))
        });
        Self { items, sums }
    }
}

/// The next item to decide on, and the room that is left.
impl Model for Knapsack {
    type State = (usize, i32);
    type Key = usize;

    const HAS_DOMINANCE: bool = true;

    fn start(&self) -> (usize, i32) {
        (0, self.sums[self.items.len()].0 / 2)
    }

    fn successors(
        &self,
        &(item, room): &(usize, i32),
    ) -> impl Iterator<Item = ((usize, i32), i32, usize)> {
        let (weight, value) = self.items[item];
        [((item + 1, room - weight), -value, 1), ((item + 1, room), 0, 0)]
            .into_iter()
            .filter(|way| way.0.1 >= 0)
    }

    fn is_goal(&self, state: &(usize, i32)) -> bool {
        state.0 == self.items.len()
    }

    /// The best items that fit whole, and a fraction of the next.
    fn estimate(&self, &(item, room): &(usize, i32)) -> i32 {
        let (weight_before, value_before) = self.sums[item];
        let whole = self.sums.partition_point(|sum| sum.0 <= weight_before + room) - 1;
        let spare = weight_before + room - self.sums[whole].0;
        value_before
            - self.sums[whole].1
            - self.items.get(whole).map_or(0, |&(weight, value)| spare * value / weight)
    }

    fn key(state: &(usize, i32)) -> usize {
        state.0
    }

    fn dominates(state: &(usize, i32), other: &(usize, i32)) -> bool {
        state.1 >= other.1
    }
}

/// The heaviest set of vertices of which no two are joined.
#[derive(Clone)]
pub struct IndependentSet {
    neighbours: Vec<FixedBitSet>,
    weights: Vec<i32>,
}

impl IndependentSet {
    pub fn new(len: usize, mut rng: Rng) -> Self {
        let later = |vertex: usize| {
            (vertex..len).filter(|&other| other == vertex || rng.u8(..5) == 0).collect()
        };
        Self {
            neighbours: (0..len).map(later).collect(),
            weights: (0..len).map(|_| rng.i32(1..=100)).collect(),
        }
    }
}

/// The next vertex to decide on, and those that can still be taken.
impl Model for IndependentSet {
    type State = (usize, FixedBitSet);
    type Key = (usize, FixedBitSet);

    fn start(&self) -> Self::State {
        (0, (0..self.weights.len()).collect())
    }

    fn successors(
        &self,
        (vertex, free): &Self::State,
    ) -> impl Iterator<Item = (Self::State, i32, usize)> {
        [1, 0].into_iter().filter(|&taken| taken == 0 || free[*vertex]).map(move |taken| {
            let mut free = free.clone();
            match taken {
                0 => free.remove(*vertex),
                _ => free.difference_with(&self.neighbours[*vertex]),
            }
            ((vertex + 1, free), -self.weights[*vertex] * taken as i32, taken)
        })
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.0 == self.weights.len()
    }

    fn estimate(&self, (_, free): &Self::State) -> i32 {
        -free.ones().map(|vertex| self.weights[vertex]).sum::<i32>()
    }

    fn key(state: &Self::State) -> Self::Key {
        state.clone()
    }
}

/// The fewest stations for tasks of which some must come before others.
#[derive(Clone)]
pub struct AssemblyLine {
    lengths: Vec<i32>,
    earlier: Vec<FixedBitSet>,
}

/// The time that a station has.
const CYCLE: i32 = 1000;

impl AssemblyLine {
    pub fn new(tasks: usize, mut rng: Rng) -> Self {
        let lengths = (0..tasks).map(|_| rng.i32(250..700)).collect();
        let earlier =
            |task: usize| (task.saturating_sub(20)..task).filter(|_| rng.u8(..14) == 0).collect();
        Self { lengths, earlier: (0..tasks).map(earlier).collect() }
    }
}

/// The tasks still to place, and the time that the last station has to spare.
impl Model for AssemblyLine {
    type State = (FixedBitSet, i32);
    type Key = FixedBitSet;

    const HAS_DOMINANCE: bool = true;

    fn start(&self) -> Self::State {
        ((0..self.lengths.len()).collect(), 0)
    }

    /// A task that does not fit opens a new station.
    fn successors(
        &self,
        (left, spare): &Self::State,
    ) -> impl Iterator<Item = (Self::State, i32, usize)> {
        left.ones().filter(|&task| self.earlier[task].is_disjoint(left)).map(|task| {
            let (mut left, opens) = (left.clone(), self.lengths[task] > *spare);
            left.remove(task);
            ((left, if opens { CYCLE } else { *spare } - self.lengths[task]), opens.into(), task)
        })
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.0.is_clear()
    }

    fn estimate(&self, (left, spare): &Self::State) -> i32 {
        let work: i32 = left.ones().map(|task| self.lengths[task]).sum();
        (work - spare + CYCLE - 1).max(0) / CYCLE
    }

    fn key(state: &Self::State) -> FixedBitSet {
        state.0.clone()
    }

    fn borrowed_key(state: &Self::State) -> impl Eq + Hash {
        &state.0
    }

    fn dominates(state: &Self::State, other: &Self::State) -> bool {
        state.1 >= other.1
    }
}
