//! What a search adds up and compares.

use std::cmp::Reverse;

/// Anything that can be added and ordered. Every search minimises it.
///
/// Integers are costs. So are tuples and arrays of costs, compared from the left, and
/// [`Reverse`] of a cost, which turns "least" into "most". With the `ordered-float` feature, so
/// is `OrderedFloat`.
///
/// Adding must keep the order: if `a < b`, then `a + c <= b + c`. A type of your own needs a zero
/// and a sum:
///
/// ```
/// use search_core::{Cost, dijkstra};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
/// struct Pence(u32);
///
/// impl Cost for Pence {
///     const ZERO: Self = Pence(0);
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Pence)
///     }
/// }
///
/// let fare = dijkstra(0, |&stop| [(stop + 1, Pence(40))], |&stop| stop == 3);
/// assert_eq!(fare.cost(), Some(Pence(120)));
/// ```
pub trait Cost: Copy + Ord {
    /// The cost of doing nothing.
    const ZERO: Self;

    /// The sum, or `None` if it does not fit. Never wrap or saturate: both can reverse the order.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// A number that never falls as the cost rises.
    ///
    /// The queue files states by this number and compares costs only within one file, so the more
    /// costs it tells apart, the faster a large search runs.
    fn key(self) -> u64 {
        0
    }

    /// For a sum that does not fit: the highest cost known to lie below it, if any.
    ///
    /// A search whose answer is no higher than this may ignore the path that overflowed.
    fn below_overflow(self, other: Self) -> Option<Self> {
        (other >= Self::ZERO).then_some(self)
    }
}

/// A cost that can be multiplied by a fraction, as [weighted A*](crate::Searcher::weighted_astar)
/// needs.
pub trait Scale: Cost {
    /// `self × numerator ÷ denominator`, rounded down, or the highest cost if that does not fit.
    fn scale(self, numerator: u32, denominator: u32) -> Self;
}

macro_rules! integer_costs {
    ($($int:ty),*) => {$(
        impl Cost for $int {
            const ZERO: Self = 0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$int>::checked_add(self, other)
            }

            #[inline]
            fn key(self) -> u64 {
                let signed = <$int>::MIN != 0;
                let wide = i128::try_from(self).unwrap_or(i128::MAX);
                let shifted = wide.saturating_add(if signed { 1 << 63 } else { 0 });
                shifted.clamp(0, u64::MAX.into()) as u64
            }

            fn below_overflow(self, other: Self) -> Option<Self> {
                (other > 0).then_some(<$int>::MAX)
            }
        }

        impl Scale for $int {
            #[inline]
            fn scale(self, numerator: u32, denominator: u32) -> Self {
                let (up, down) = (i128::from(numerator), i128::from(denominator));
                let wide = i128::try_from(self).unwrap_or(i128::MAX);
                let scaled = wide.saturating_mul(up).div_euclid(down);
                Self::try_from(scaled).unwrap_or(if scaled < 0 { Self::MIN } else { Self::MAX })
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl<C: Cost> Cost for Reverse<C> {
    const ZERO: Self = Reverse(C::ZERO);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Reverse)
    }

    #[inline]
    fn key(self) -> u64 {
        !self.0.key()
    }
}

impl<C: Cost, const N: usize> Cost for [C; N] {
    const ZERO: Self = [C::ZERO; N];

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
        }
    };
}

tuple_cost!(A 0, B 1);
tuple_cost!(A 0, B 1, C 2);
tuple_cost!(A 0, B 1, C 2, D 3);

#[cfg(feature = "ordered-float")]
mod floats {
    use ordered_float::OrderedFloat;

    use super::{Cost, Scale};

    /// Orders floats as integers: negative ones count down from the middle, positive ones up.
    fn float_key(value: f64) -> u64 {
        // Adding zero makes -0.0 into 0.0, which it equals.
        let bits = (value + 0.0).to_bits();
        if value < 0.0 { !bits } else { bits | 1 << 63 }
    }

    macro_rules! float_costs {
        ($($float:ty),*) => {$(
            /// A sum that is infinite or not a number counts as an overflow.
            impl Cost for OrderedFloat<$float> {
                const ZERO: Self = OrderedFloat(0.0);

                #[inline]
                fn checked_add(self, other: Self) -> Option<Self> {
                    Some(self + other).filter(|sum| sum.is_finite())
                }

                #[inline]
                fn key(self) -> u64 {
                    float_key(self.0.into())
                }

                fn below_overflow(self, other: Self) -> Option<Self> {
                    (other.0 > 0.0).then_some(OrderedFloat(<$float>::MAX))
                }
            }

            impl Scale for OrderedFloat<$float> {
                fn scale(self, numerator: u32, denominator: u32) -> Self {
                    let factor = numerator as $float / denominator as $float;
                    OrderedFloat((self.0 * factor).min(<$float>::MAX))
                }
            }
        )*};
    }

    float_costs!(f32, f64);
}
