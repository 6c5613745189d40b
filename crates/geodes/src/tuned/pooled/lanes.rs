//! Eight numbers that are worked on at once.

use std::array::from_fn;
use std::ops::{Add, AddAssign, BitAnd, BitOr, Mul, Not, Sub, SubAssign};

use wide::{bytemuck, i16x8, i32x8};

use crate::Scenario;
use crate::tuned::amounts::Amounts;
use crate::tuned::state::State;

pub const LANES: usize = 8;

/// One number for each of eight states.
pub trait Lanes:
    Copy
    + Default
    + Add<Output = Self>
    + AddAssign
    + Sub<Output = Self>
    + SubAssign
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
{
    /// Four numbers as wide as a lane.
    type Amounts: Amounts;

    /// Whether runs are long enough to repay the finer lag and a watch for the steady state.
    const LONG: bool;

    fn splat(value: i32) -> Self;
    /// Each of the eight numbers in [`State::words`], as a vector over the states.
    fn columns(states: &[State<Self::Amounts>; LANES]) -> [Self; 8];
    fn get(self, lane: usize) -> i32;
    fn highest(self) -> i32;
    fn halved(self) -> Self;
    fn max(self, other: Self) -> Self;
    fn above(self, other: Self) -> Mask<Self>;
    fn equals(self, other: Self) -> Mask<Self>;
    /// The sign of each lane, as one bit.
    fn signs(self) -> u32;
}

/// Yes or no for each lane. Inside, yes is a lane of all ones, which as a number is −1.
#[derive(Clone, Copy)]
pub struct Mask<L>(L);

impl<L: Lanes> Mask<L> {
    #[inline(always)]
    pub fn everywhere() -> Self {
        Self(!L::default())
    }

    /// One where it holds, and zero elsewhere.
    #[inline(always)]
    pub fn count(self) -> L {
        L::default() - self.0
    }

    /// `value` where it holds, and zero elsewhere.
    #[inline(always)]
    pub fn then(self, value: L) -> L {
        self.0 & value
    }

    #[inline(always)]
    pub fn anywhere(self) -> bool {
        self.0.signs() != 0
    }

    /// The lanes in which it holds.
    #[inline(always)]
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0.signs();
        std::iter::from_fn(move || {
            let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            lane
        })
    }
}

impl<L: Lanes> BitAnd for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<L: Lanes> BitOr for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Half the work of [`Long`], where a scenario [is short](is_short).
pub type Short = i16x8;
/// Holds any run: at most 1,000,000 in stock and 3,000 robots mining for 1,000 minutes.
pub type Long = i32x8;

/// Whether every number in a search of `scenario` fits in 15 bits. The largest are a cost of 1,000
/// paid in each of 32 minutes, and a stock of 10,000 with 132 robots mining for that long.
pub fn is_short(scenario: &Scenario) -> bool {
    let start = scenario.start();
    scenario.minutes() <= 32
        && start.robots[..3].iter().all(|&robots| robots <= 100)
        && start.stock[..3].iter().all(|&stock| stock <= 10_000)
}

macro_rules! lanes {
    ($lanes:ty, $number:ty, $amounts:ty, long: $long:expr) => {
        impl Lanes for $lanes {
            type Amounts = $amounts;

            const LONG: bool = $long;

            #[inline(always)]
            fn splat(value: i32) -> Self {
                <$lanes>::splat(value as $number)
            }

            #[inline(always)]
            fn columns(states: &[State<$amounts>; LANES]) -> [Self; 8] {
                <$lanes>::transpose(from_fn(|lane| {
                    let words = states[lane].words().map(<$amounts>::to_le);
                    bytemuck::cast::<_, [$number; 8]>(words).map(<$number>::from_le).into()
                }))
            }

            #[inline(always)]
            fn get(self, lane: usize) -> i32 {
                self.as_array()[lane].into()
            }

            #[inline(always)]
            fn highest(self) -> i32 {
                self.reduce_max().into()
            }

            #[inline(always)]
            fn halved(self) -> Self {
                self >> 1
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                <$lanes>::max(self, other)
            }

            #[inline(always)]
            fn above(self, other: Self) -> Mask<Self> {
                Mask(self.simd_gt(other))
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Mask<Self> {
                Mask(self.simd_eq(other))
            }

            #[inline(always)]
            fn signs(self) -> u32 {
                self.to_bitmask()
            }
        }
    };
}

lanes!(Short, i16, u64, long: false);
lanes!(Long, i32, u128, long: true);
