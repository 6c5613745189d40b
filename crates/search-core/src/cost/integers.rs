//! Whole numbers, and durations, as costs.

use std::time::Duration;

use super::{Cost, Scale};

/// `size × numerator ÷ denominator`, rounded down or else `up`, if that fits. Dividing first keeps
/// every product in range.
#[inline]
fn scale_size(size: u128, numerator: u32, denominator: u32, up: bool) -> Option<u128> {
    let (numerator, denominator) = (u128::from(numerator), u128::from(denominator));
    let whole = size.checked_div(denominator)?.checked_mul(numerator)?;
    let rest = size % denominator * numerator;
    whole.checked_add(if up { rest.div_ceil(denominator) } else { rest / denominator })
}

macro_rules! integer_costs {
    ($($int:ty),*) => {$(
        impl Cost for $int {
            const ZERO: Self = 0;
            const CAN_BE_NEGATIVE: bool = <$int>::MIN != 0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$int>::checked_add(self, other)
            }

            #[inline]
            fn key(self) -> u64 {
                let wide = i128::try_from(self).unwrap_or(i128::MAX);
                let shifted = wide.saturating_add(if Self::CAN_BE_NEGATIVE { 1 << 63 } else { 0 });
                shifted.clamp(0, u64::MAX.into()) as u64
            }

            fn below_overflow(self, other: Self) -> Option<Self> {
                (other > 0).then_some(<$int>::MAX)
            }
        }

        impl Scale for $int {
            #[inline]
            fn scale(self, numerator: u32, denominator: u32) -> Self {
                let negative = self < Self::ZERO;
                let size = scale_size(self.abs_diff(0) as u128, numerator, denominator, negative);
                match size.and_then(|size| Self::try_from(size).ok()) {
                    Some(size) if negative => size.wrapping_neg(),
                    Some(size) => size,
                    None if negative => Self::MIN,
                    None => Self::MAX,
                }
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl Cost for Duration {
    const ZERO: Self = Duration::ZERO;
    const CAN_BE_NEGATIVE: bool = false;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }

    #[inline]
    fn key(self) -> u64 {
        self.as_nanos().key()
    }

    fn below_overflow(self, _: Self) -> Option<Self> {
        Some(Duration::MAX)
    }
}

impl Scale for Duration {
    #[inline]
    fn scale(self, numerator: u32, denominator: u32) -> Self {
        const SECOND: u128 = 1_000_000_000;
        let nanos = self.as_nanos().scale(numerator, denominator);
        u64::try_from(nanos / SECOND)
            .map_or(Duration::MAX, |seconds| Duration::new(seconds, (nanos % SECOND) as u32))
    }
}
