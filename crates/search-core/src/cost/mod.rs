//! What a search adds up and compares.

#[cfg(feature = "ordered-float")]
mod floats;
mod integers;
mod vectors;

use std::cmp::Reverse;

/// Anything that can be added and ordered. Every search minimises it.
///
/// Integers and `Duration` are costs. So are tuples and arrays of costs, compared from the left,
/// and [`Reverse`] of a cost, which turns "least" into "most". With the `ordered-float` feature, so
/// are `OrderedFloat` and `NotNan`.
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
///
/// # Floats
///
/// Two sums of `n` floats tie if they differ by no more than rounding can explain, which is
/// `(n + 4) × EPSILON` of their size. A path is optimal if no other is cheaper by more than that
/// for each of its steps. An infinite step cannot be taken, and an infinite estimate marks a dead
/// end.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    label = "a cost must have a total order and a checked sum",
    note = "for `f32` or `f64`, turn on search-core's `ordered-float` feature and wrap the number in `OrderedFloat` or `NotNan`",
    note = "for a type of your own, implement `search_core::Cost`"
)]
pub trait Cost: Copy + Ord {
    /// The cost of doing nothing.
    const ZERO: Self;

    /// Whether any value lies below zero. If none does, a missing
    /// [estimate](crate::Problem::estimate) can be taken as zero.
    const CAN_BE_NEGATIVE: bool = true;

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

    /// `other`, if the two are sums of `terms` costs that differ only through rounding. Otherwise,
    /// and always for an exact type, `self`.
    #[inline]
    #[must_use]
    fn snap_to(self, _other: Self, _terms: u32) -> Self {
        self
    }

    /// Whether this is an infinity, of either sign. No sum with one fits.
    fn is_infinite(self) -> bool {
        false
    }
}

/// A cost that can be multiplied by a fraction, as [weighted A*](crate::Searcher::weighted_astar)
/// needs.
pub trait Scale: Cost {
    /// `self × numerator ÷ denominator`, rounded down, or the nearest cost if that does not fit.
    #[must_use]
    fn scale(self, numerator: u32, denominator: u32) -> Self;
}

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

    #[inline]
    fn snap_to(self, other: Self, terms: u32) -> Self {
        Reverse(self.0.snap_to(other.0, terms))
    }

    fn is_infinite(self) -> bool {
        self.0.is_infinite()
    }
}

/// Whether `low` is below `high` by more than the rounding in sums of `terms` costs.
#[inline(always)]
pub(crate) fn is_below<C: Cost>(low: C, high: C, terms: u32) -> bool {
    low < high && low.snap_to(high, terms) != high
}

/// [`is_below`] for the totals of a path whose cost passed through each of `sums`. Where gains
/// cancel losses, the rounding comes from those larger numbers.
pub(crate) fn is_below_along<C: Cost>(
    low: C,
    high: C,
    sums: impl Iterator<Item = C> + Clone,
) -> bool {
    if low >= high {
        return false;
    }
    let terms = u32::try_from(sums.clone().count()).unwrap_or(u32::MAX);
    let shows_beside = |sum: C| match (low.checked_add(sum), high.checked_add(sum)) {
        (Some(low), Some(high)) => low.snap_to(high, terms) < high,
        _ => true,
    };
    sums.chain([C::ZERO]).all(shows_beside)
}

/// Whether a step or an estimate is infinitely expensive.
pub(crate) fn is_impassable<C: Cost>(cost: C) -> bool {
    cost.is_infinite() && cost > C::ZERO
}
