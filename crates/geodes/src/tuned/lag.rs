//! How far a real factory must fall behind the pooled one.

use super::lanes::Lanes;

/// More than any deficit of a short run. A robot that costs none of a mineral never lags for it.
const OUT_OF_REACH: i32 = 10_000;

/// The robots of one kind that the pooled run has built but a single factory cannot have yet.
///
/// The pooled run builds the robot that mines a mineral in the same minute as the robot that costs
/// it. One factory must put one off, and so mines less: that is the `deficit`. When the deficit
/// outgrows the pooled stock, the robots bought with the missing mineral are late.
///
/// A minute in which such a robot is late frees the factory for a mining robot, so it is credited
/// with one unit of the mineral. That is the best exchange there is: a real plan that has lost `x`
/// robot-minutes more than this lag holds at most `x` units more, and those buy back at most `x`.
/// The credit comes a minute before the unit could arrive. On time it would be unsound, because a
/// real plan can be ahead in the minute between.
#[derive(Clone, Copy, Default)]
pub struct Lag<L> {
    pub robots: L,
    deficit: L,
}

impl<L: Lanes> Lag<L> {
    /// Updates the lag once the pooled run has `built` a robot or not (a mask) for `price` and has
    /// `stock` left.
    #[inline(always)]
    pub fn settle(&mut self, built: L, stock: L, price: i32) {
        let (zero, one) = (L::default(), L::splat(1));
        if !L::LONG {
            // A lag of n is proven when the deficit exceeds the stock and the price of n - 1
            // robots. One that is too low is safe, and short runs seldom get past two.
            let floor = stock + L::splat(if price > 0 { 0 } else { OUT_OF_REACH });
            self.robots =
                zero - (self.deficit.above(floor) + self.deficit.above(floor + L::splat(price)));
            return;
        }
        // A finer count: a real plan that buys a robot in this very minute was one further behind
        // in the last. It needs a price of 2 or more, and a lag that grows only with a build.
        let shortfall = self.deficit - stock + built + one;
        self.robots = (self.robots - built) & L::splat(price).above(one);
        loop {
            let proven = shortfall.above((self.robots - one) * L::splat(price - 1));
            let too_high = self.robots.above(zero) & !proven;
            if !too_high.anywhere() {
                break;
            }
            self.robots += too_high;
        }
    }

    /// Ends a minute in which `missing` mining robots were absent, and `late` robots earn credit.
    #[inline(always)]
    pub fn mine(&mut self, missing: L, late: L) {
        self.deficit += missing - late;
    }
}
