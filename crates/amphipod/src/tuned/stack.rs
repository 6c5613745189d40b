//! One side of the hallway.

use super::layout::{Layout, Side, Stop, Waste};

/// A pod in the hallway.
#[derive(Clone, Copy, Debug)]
pub struct Parked {
    pub stop: Stop,
    pub home: usize,
    /// It started in the hallway, so its stop is not ours to choose.
    pub pinned: bool,
}

/// Rule 2: the pods that wait on one side, as a stack that grows from the wall.
///
/// A waiting pod has its room and its home on the same side of it, so none can leave before those
/// in front of it, and whatever might happen behind it can wait until it has gone.
///
/// Each stop is four bits: the pod's home plus one, and a mark if it is pinned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack(u32);

const PINNED: u32 = 8;

impl Stack {
    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        // One bit for each pod. The multiplication adds them all up in the top four bits.
        let occupied = (self.0 | self.0 >> 1 | self.0 >> 2) & 0x1111_1111;
        occupied.wrapping_mul(0x1111_1111) >> 28
    }

    /// The pod furthest from the wall.
    #[inline]
    pub fn top(self) -> Option<Parked> {
        let stop = (self.0 != 0).then(|| self.0.trailing_zeros() / 4)?;
        let bits = self.0 >> (4 * stop);
        Some(Parked { stop, home: (bits % PINNED) as usize - 1, pinned: bits & PINNED != 0 })
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Parked> {
        self.top().inspect(|top| self.0 &= !(0xf << (4 * top.stop)))
    }

    /// Adds a pod at a free stop.
    #[inline]
    pub fn put(&mut self, Parked { stop, home, pinned }: Parked) {
        self.0 |= ((home as u32 + 1) | (u32::from(pinned) * PINNED)) << (4 * stop);
    }

    /// Whether every pod stands beyond `stop`.
    #[inline]
    pub fn is_beyond(self, stop: Stop) -> bool {
        self.0 == 0 || self.0.trailing_zeros() / 4 >= stop
    }

    /// Rule 3: pushes every pod beyond `stop` and returns the added waste, or `None` if they cannot
    /// give way.
    ///
    /// No pod really moves. The stops further out have been free all the time that it has waited,
    /// so this amounts to having parked there in the first place.
    ///
    /// ```text
    /// #.....y.x...#   ──►   #.......y.x.#    to clear the third room's door
    /// ###.#.#.#.###         ###.#.#.#.###
    /// ```
    #[inline]
    pub fn shove(&mut self, layout: &Layout, side: Side, mut stop: Stop) -> Option<Waste> {
        let (mut shoved, mut waste) = (Self::default(), 0);
        while !self.is_beyond(stop) {
            let pod = self.pop().filter(|pod| !pod.pinned && stop < layout.stops(side))?;
            waste += layout.further(pod.home, pod.stop, stop);
            shoved.put(Parked { stop, ..pod });
            stop += 1;
        }
        self.0 |= shoved.0;
        Some(waste)
    }
}
