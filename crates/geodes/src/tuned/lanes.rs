//! Eight numbers that are worked on at once.

use std::array::from_fn;
use std::ops::{Add, AddAssign, BitAnd, BitOr, Mul, Not, Sub, SubAssign};

use wide::{bytemuck, i16x8, i32x8};

use super::amounts::Amounts;
use super::state::State;
use crate::Scenario;

pub const LANES: usize = 8;

/// A comparison gives a mask: all ones, which is −1, in each lane where it holds. So `x & mask`
/// is `x` or zero, and subtracting a mask counts it.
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

    /// Whether runs are long enough to repay an exact lag and a watch for the steady state.
    const LONG: bool;

    fn splat(value: i32) -> Self;
    /// Each of the states' four stocks and four counts of robots, as a vector over the states.
    fn columns(states: &[State<Self::Amounts>; LANES]) -> [Self; 8];
    fn get(self, lane: usize) -> i32;
    fn highest(self) -> i32;
    fn halved(self) -> Self;
    fn above(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// A mask, as one bit for each lane.
    fn bits(self) -> u32;

    #[inline(always)]
    fn anywhere(self) -> bool {
        self.bits() != 0
    }
}

/// Half the work of [`Long`], where a scenario [is short](is_short).
pub type Short = i16x8;
/// Holds any run: at most 1,000,000 in stock and 3,000 robots mining for 1,000 minutes.
pub type Long = i32x8;

/// Whether every number in a search of `scenario` fits in 15 bits. The largest are a price of 1,000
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
                    let words = [states[lane].stock.to_le(), states[lane].robots.to_le()];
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
            fn above(self, other: Self) -> Self {
                self.simd_gt(other)
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                self.simd_eq(other)
            }

            #[inline(always)]
            fn most(self, other: Self) -> Self {
                self.max(other)
            }

            #[inline(always)]
            fn bits(self) -> u32 {
                self.to_bitmask()
            }
        }
    };
}

lanes!(Short, i16, u64, long: false);
lanes!(Long, i32, u128, long: true);
