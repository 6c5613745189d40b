//! Four numbers in one machine word.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr};

use crate::Mineral;

/// An amount of each [`Mineral`], side by side in one integer, so that a single addition or
/// multiplication serves all four. Each amount leaves the top bit of its field clear.
pub trait Amounts: Copy + Debug + Eq + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// The highest field is taken modulo its size, so it may be negative.
    fn new(amounts: [i32; 4]) -> Self;
    fn get(self, mineral: Mineral) -> i32;
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: i32) -> Self;
    /// One for each mineral of which this has at least as much as `other`, and zero for the rest.
    fn covers(self, other: Self) -> Self;
}

macro_rules! amounts {
    ($word:ty) => {
        impl Amounts for $word {
            #[inline(always)]
            fn new(amounts: [i32; 4]) -> Self {
                let shift_in = |word: Self, &amount: &i32| {
                    (word << (Self::BITS / 4)).wrapping_add(amount as Self)
                };
                amounts.iter().rev().fold(0, shift_in)
            }

            #[inline(always)]
            fn get(self, mineral: Mineral) -> i32 {
                const FIELD: u32 = <$word>::BITS / 4;
                (self >> (FIELD * mineral as u32) & ((1 << FIELD) - 1)) as i32
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, factor: i32) -> Self {
                self.wrapping_mul((factor as u32).into())
            }

            #[inline(always)]
            fn covers(self, other: Self) -> Self {
                const FIELD: u32 = <$word>::BITS / 4;
                let tops = Self::new([1; 4]) << (FIELD - 1);
                ((self | tops).wrapping_sub(other) & tops) >> (FIELD - 1)
            }
        }
    };
}

amounts!(u64);
amounts!(u128);
