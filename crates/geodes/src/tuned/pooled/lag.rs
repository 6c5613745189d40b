//! How far a real factory must fall behind the pooled one.

use super::lanes::{Lanes, Mask};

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
    /// Updates the lag once the pooled run has paid `cost` where it `built` a robot, and has `stock`
    /// left.
    #[inline(always)]
    pub fn settle(&mut self, built: Mask<L>, stock: L, cost: i32) {
        self.robots =
            if L::LONG { self.finer(built, stock, cost) } else { self.coarse(stock, cost) };
    }

    /// A lag of n is proven when the deficit exceeds the stock and the cost of n − 1 robots. One that
    /// is too low is safe, and short runs seldom get past two. The deficit never exceeds what was mined,
    /// so a robot that costs none of the mineral never lags.
    #[inline(always)]
    fn coarse(&self, stock: L, cost: i32) -> L {
        self.deficit.above(stock).count() + self.deficit.above(stock + L::splat(cost)).count()
    }

    /// A real plan that buys a robot in this very minute was one further behind in the last, which
    /// proves a little more. That needs a cost of 2 or more, and a lag that grows only with a build.
    #[inline(always)]
    fn finer(&self, built: Mask<L>, stock: L, cost: i32) -> L {
        let (zero, one) = (L::default(), L::splat(1));
        let shortfall = self.deficit - stock - built.count();
        let mut lag = L::splat(cost).above(one).then(self.robots + built.count());
        loop {
            let too_high = lag.above(zero) & ((lag - one) * L::splat(cost - 1)).above(shortfall);
            if !too_high.anywhere() {
                return lag;
            }
            lag -= too_high.count();
        }
    }

    /// Ends a minute in which `missing` mining robots were absent, and `late` robots earn credit.
    #[inline(always)]
    pub fn mine(&mut self, missing: L, late: L) {
        self.deficit += missing - late;
    }
}
