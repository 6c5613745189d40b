//! Arrays and tuples of costs, compared from the left.

use super::Cost;

impl<C: Cost, const N: usize> Cost for [C; N] {
    const ZERO: Self = [C::ZERO; N];
    const CAN_BE_NEGATIVE: bool = C::CAN_BE_NEGATIVE;

    #[inline]
    fn checked_add(mut self, other: Self) -> Option<Self> {
        for (part, addend) in self.iter_mut().zip(other) {
            *part = part.checked_add(addend)?;
        }
        Some(self)
    }

    #[inline]
    fn key(self) -> u64 {
        self.first().map_or(0, |first| first.key())
    }

    fn below_overflow(mut self, other: Self) -> Option<Self> {
        for (part, addend) in self.iter_mut().zip(other) {
            if !add_or_fall_short(part, addend)? {
                break;
            }
        }
        Some(self)
    }

    #[inline]
    fn snap_to(self, other: Self, terms: u32) -> Self {
        std::array::from_fn(|at| self[at].snap_to(other[at], terms))
    }

    fn is_infinite(self) -> bool {
        self.into_iter().any(C::is_infinite)
    }
}

/// Adds to one part of a vector and says whether the sum is exact. Once a part falls short of its
/// true sum the whole vector does, whatever the later parts hold.
fn add_or_fall_short<C: Cost>(part: &mut C, addend: C) -> Option<bool> {
    let sum = part.checked_add(addend);
    *part = sum.or_else(|| part.below_overflow(addend))?;
    Some(sum.is_some())
}

macro_rules! tuple_cost {
    ($($part:ident $at:tt),+) => {
        impl<$($part: Cost),+> Cost for ($($part,)+) {
            const ZERO: Self = ($($part::ZERO,)+);
            const CAN_BE_NEGATIVE: bool = $($part::CAN_BE_NEGATIVE)||+;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$at.checked_add(other.$at)?,)+))
            }

            #[inline]
            fn key(self) -> u64 {
                self.0.key()
            }

            fn below_overflow(mut self, other: Self) -> Option<Self> {
                $(if !add_or_fall_short(&mut self.$at, other.$at)? {
                    return Some(self);
                })+
                Some(self)
            }

            #[inline]
            fn snap_to(self, other: Self, terms: u32) -> Self {
                ($(self.$at.snap_to(other.$at, terms),)+)
            }

            fn is_infinite(self) -> bool {
                $(self.$at.is_infinite())||+
            }
        }
    };
}

tuple_cost!(A 0, B 1);
tuple_cost!(A 0, B 1, C 2);
tuple_cost!(A 0, B 1, C 2, D 3);
