//! Seeded numbers that are the same on every target and in every release.

/// The wyrand generator, with Lemire's method for ranges. It is not for secrets.
///
/// A seed names a generated input, so these numbers must never change. That is why they do not come
/// from a library, which is free to change its own.
///
/// ```
/// let mut cards = [1, 2, 3, 4, 5];
/// puzzle_kit::Random::new(1).shuffle(&mut cards);
/// assert_ne!(cards, [1, 2, 3, 4, 5]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The stream of this `seed`.
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// A number from `least` to `most`, both included, or `least` if there is none.
    #[inline]
    pub fn between(&mut self, least: u16, most: u16) -> u16 {
        least + self.below::<32>(u64::from(most.saturating_sub(least)) + 1) as u16
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.below::<64>(at as u64 + 1) as usize);
        }
    }

    /// A number below `count`, made from the low `BITS` bits of a draw.
    ///
    /// The high half of draw × `count` is the number. Some numbers would get one draw more than
    /// the rest; the low half shows those draws, and they are made again.
    #[inline]
    fn below<const BITS: u32>(&mut self, count: u64) -> u64 {
        let mask = u64::MAX >> (64 - BITS);
        loop {
            let product = u128::from(self.draw() & mask) * u128::from(count);
            let low = product as u64 & mask;
            if low >= count || low >= (count.wrapping_neg() & mask) % count {
                return (product >> BITS) as u64;
            }
        }
    }

    #[inline]
    fn draw(&mut self) -> u64 {
        const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
        const MIX: u64 = 0x8bb8_4b93_962e_acc9;
        self.state = self.state.wrapping_add(STEP);
        let product = u128::from(self.state) * u128::from(self.state ^ MIX);
        (product ^ (product >> 64)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A range this wide has some of its draws made again.
    #[test]
    fn the_stream_never_changes() {
        let mut random = Random::new(1);
        let sum: u64 = (0..1_000_000).map(|_| u64::from(random.between(7, 60_000))).sum();
        let mut cards = [0, 1, 2, 3, 4, 5, 6, 7];
        random.shuffle(&mut cards);
        assert_eq!((sum, cards), (30000960152, [5, 7, 2, 3, 1, 0, 4, 6]));
    }

    #[test]
    fn ranges_of_one_number_or_none() {
        let mut random = Random::new(1);
        assert_eq!([random.between(u16::MAX, u16::MAX), random.between(9, 2)], [u16::MAX, 9]);
    }
}
