//! The `ordered-float` crate's types as costs.

use ordered_float::{NotNan, OrderedFloat};

use super::{Cost, Scale};

/// The roundings that an estimate may add to those of a path's own sum.
const SPARE_TERMS: u32 = 4;

/// Orders floats as integers: negative ones count down from the middle, positive ones up.
#[inline]
fn float_key(value: f64) -> u64 {
    // Adding zero makes -0.0 into 0.0, which it equals.
    let bits = (value + 0.0).to_bits();
    if value < 0.0 { !bits } else { bits | 1 << 63 }
}

macro_rules! float_costs {
    ($($wrapper:ident<$float:ty>),*) => {$(
        /// A sum of finite numbers that is not finite counts as an overflow, and so does NaN.
        impl Cost for $wrapper<$float> {
            // `NotNan` has no other safe way to make a constant.
            const ZERO: Self = bytemuck::zeroed();

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                let sum: $float = *self + *other;
                sum.is_finite().then(|| sum.try_into().ok())?
            }

            #[inline]
            fn key(self) -> u64 {
                float_key((*self).into())
            }

            fn below_overflow(self, other: Self) -> Option<Self> {
                (*other > 0.0).then(|| <$float>::MAX.try_into().ok())?
            }

            #[inline]
            fn snap_to(self, other: Self, terms: u32) -> Self {
                let error = terms.saturating_add(SPARE_TERMS) as $float * <$float>::EPSILON;
                let size = (*self).abs().min((*other).abs());
                if (*self - *other).abs() <= size * error { other } else { self }
            }

            fn is_infinite(self) -> bool {
                (*self).is_infinite()
            }
        }

        impl Scale for $wrapper<$float> {
            fn scale(self, numerator: u32, denominator: u32) -> Self {
                let factor = numerator as $float / denominator as $float;
                (*self * factor).clamp(<$float>::MIN, <$float>::MAX).try_into().unwrap_or(self)
            }
        }
    )*};
}

float_costs!(OrderedFloat<f32>, OrderedFloat<f64>, NotNan<f32>, NotNan<f64>);
