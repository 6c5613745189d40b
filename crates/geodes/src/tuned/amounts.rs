//! Four numbers in one machine word.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr};

use crate::Mineral;

/// An amount of ore, clay and obsidian and one extra number, side by side in one integer, so that a
/// single addition or multiplication serves all four. The top bit of each field stays clear.
///
/// ```text
/// | extra | obsidian | clay | ore |
/// ```
pub trait Amounts: Copy + Debug + Eq + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// A negative number is of use only in a sum whose fields all come out at zero or more.
    fn new(minerals: [i32; 3], extra: i32) -> Self;
    /// The amount of ore, clay or obsidian.
    fn get(self, mineral: Mineral) -> i32;
    fn extra(self) -> i32;
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: i32) -> Self;
    /// One in each field that is at least as high as in `other`, and zero in the rest.
    fn covers(self, other: Self) -> Self;

    /// The extra number, with no minerals.
    #[inline(always)]
    fn extra_only(self) -> Self {
        self & Self::new([0; 3], -1)
    }
}

macro_rules! amounts {
    ($word:ty, field: $field:expr) => {
        impl Amounts for $word {
            #[inline(always)]
            fn new(minerals: [i32; 3], extra: i32) -> Self {
                let shift_in =
                    |word: Self, &amount: &i32| (word << $field).wrapping_add(amount as Self);
                minerals.iter().rev().fold(extra as Self, shift_in)
            }

            #[inline(always)]
            fn get(self, mineral: Mineral) -> i32 {
                (self >> ($field * mineral as u32) & ((1 << $field) - 1)) as i32
            }

            #[inline(always)]
            fn extra(self) -> i32 {
                (self >> (3 * $field)) as i32
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, factor: i32) -> Self {
                self.wrapping_mul((factor as u32).into())
            }

            /// A field's top bit is set first, and survives the subtraction unless it is borrowed.
            #[inline(always)]
            fn covers(self, other: Self) -> Self {
                let tops = Self::new([1; 3], 1) << ($field - 1);
                ((self | tops).wrapping_sub(other) & tops) >> ($field - 1)
            }
        }
    };
}

amounts!(u64, field: 16);
amounts!(u128, field: 32);
