//! Geodes with fractions.

use search_core::Cost;

const FRACTION_BITS: u32 = 20;

/// A number of geodes in fixed point.
///
/// Plans are worth whole geodes and bounds are not. The fraction tells a beam which of two states is
/// the more promising, but a bound of 7.9 cannot beat a plan of 7, so the two tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(pub i64);

impl Worth {
    pub const ONE: i64 = 1 << FRACTION_BITS;

    pub fn of(geodes: impl Into<i64>) -> Self {
        Self(geodes.into() * Self::ONE)
    }

    pub fn whole_geodes(self) -> u64 {
        (self.0 >> FRACTION_BITS) as u64
    }
}

impl Cost for Worth {
    const ZERO: Self = Self(0);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn key(self) -> u64 {
        self.0.key()
    }

    #[inline]
    fn snap_to(self, other: Self, _terms: u32) -> Self {
        if self.whole_geodes() == other.whole_geodes() { other } else { self }
    }
}
