//! What a search has found and proven so far, and the verdict that follows.

use crate::{Cost, Fault, Halt, Path, Progress, Stats, Verdict};

#[derive(Clone, Copy, Debug)]
pub struct Score<C> {
    /// The cost of the best path so far.
    pub best: Option<C>,
    /// No path that is still in the running costs less than this.
    bound: Option<C>,
    /// Every path that was dropped because it overflowed costs more than this.
    overflowed: Option<C>,
}

impl<C: Cost> Score<C> {
    pub fn new() -> Self {
        Self { best: None, bound: None, overflowed: None }
    }

    /// Whether a path of this cost would beat the best so far.
    #[inline]
    pub fn beaten_by(&self, cost: C) -> bool {
        self.best.is_none_or(|best| cost < best)
    }

    /// Takes `cost` as the best so far if it is, and says so.
    #[inline]
    pub fn improve(&mut self, cost: C) -> bool {
        let better = self.beaten_by(cost);
        if better {
            self.best = Some(cost);
        }
        better
    }

    #[inline]
    pub fn raise_bound(&mut self, bound: C) {
        self.bound = self.bound.max(Some(bound));
    }

    /// No path at all costs less than this.
    fn bound(&self) -> Option<C> {
        let others = self.best.into_iter().chain(self.overflowed);
        self.bound.map(|bound| others.fold(bound, C::min))
    }

    /// Drops a path for which `cost + more` does not fit and at least `rest` would follow. That is
    /// harmless if the answer turns out to be lower; if it cannot be ruled out, the search fails.
    #[cold]
    pub fn drop_overflow(&mut self, cost: C, more: C, rest: C) -> Result<(), Fault> {
        let floor = cost.below_overflow(more).filter(|_| rest >= C::ZERO).ok_or(Fault::Overflow)?;
        self.overflowed = Some(self.overflowed.map_or(floor, |earlier| earlier.min(floor)));
        Ok(())
    }

    /// Whether a dropped path might have been the answer.
    pub fn is_spoilt(&self) -> bool {
        self.overflowed.is_some_and(|floor| self.beaten_by(floor))
    }

    #[inline]
    pub fn progress(&self, stats: Stats, improved: bool) -> Progress<C> {
        Progress { stats, best: self.best, bound: self.bound(), improved }
    }

    /// The verdict of a search that has `ended` with the path `best`.
    pub fn verdict<S, A>(
        &self,
        ended: Result<(), Halt>,
        best: Option<Path<S, A, C>>,
    ) -> Verdict<S, A, C> {
        match ended {
            Ok(()) if self.is_spoilt() => Verdict::Failed(Fault::Overflow),
            Ok(()) => best.map_or(Verdict::Unsolvable, Verdict::Optimal),
            Err(Halt::Stopped(limit)) => Verdict::Stopped { limit, best, bound: self.bound() },
            Err(Halt::Failed(fault)) => Verdict::Failed(fault),
        }
    }
}
