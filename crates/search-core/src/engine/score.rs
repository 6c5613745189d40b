//! What a search has found and proven so far, and the verdict that follows.

use crate::cost::{is_below, is_below_along, is_impassable};
use crate::{Cost, Fault, Halt, Limit, Path, Verdict};

#[derive(Clone, Copy, Debug)]
pub struct Score<C> {
    /// The cost of the best path so far.
    pub best: Option<C>,
    /// The number of its steps.
    steps: u32,
    /// No path that the search has yet to follow costs less than this.
    pub bound: Option<C>,
    /// The most that a path may cost.
    pub limit: Option<C>,
    /// No path that was left out for passing the limit costs less than this.
    beyond_limit: Option<C>,
    /// Every path that was left out because it overflowed costs more than this.
    pub overflowed: Option<C>,
    /// Whether some path has cost less than an estimate on it allowed.
    pub is_contradicted: bool,
}

/// The lower of two costs, either of which may be absent.
fn lower<C: Cost>(one: Option<C>, other: Option<C>) -> Option<C> {
    one.into_iter().chain(other).min()
}

impl<C> Score<C> {
    #[inline]
    pub fn new(limit: Option<C>) -> Self {
        Self {
            best: None,
            steps: 0,
            bound: None,
            limit,
            beyond_limit: None,
            overflowed: None,
            is_contradicted: false,
        }
    }
}

impl<C: Cost> Score<C> {
    /// Whether a path that costs at least `lower_bound` might beat the best so far. Without a bound,
    /// any path might.
    #[inline(always)]
    pub fn might_improve(&self, lower_bound: Option<C>) -> bool {
        lower_bound
            .zip(self.best)
            .is_none_or(|(lower_bound, best)| is_below(lower_bound, best, self.steps))
    }

    /// Whether a path that costs at least `lower_bound`, a sum of `steps` terms, must be left
    /// out for exceeding the cost limit. If so, its bound is recorded.
    #[inline(always)]
    pub fn leaves_out(&mut self, lower_bound: C, steps: u32) -> bool {
        let is_beyond = self.limit.is_some_and(|limit| is_below(limit, lower_bound, steps));
        if is_beyond {
            self.beyond_limit = lower(self.beyond_limit, Some(lower_bound));
        }
        is_beyond
    }

    /// Whether a whole path of this `cost` is the best so far. If so, it is noted.
    #[inline]
    pub fn improve(&mut self, cost: C, steps: u32) -> bool {
        let is_better = self.might_improve(Some(cost)) && !self.leaves_out(cost, steps);
        if is_better {
            (self.best, self.steps) = (Some(cost), steps);
        }
        is_better
    }

    /// Records a contradiction if the best path costs less than `max_f_value`, the highest f-value
    /// on it. `sums` are the costs of its prefixes, which tell how much rounding to allow.
    #[inline]
    pub fn check_estimates(
        &mut self,
        max_f_value: Option<C>,
        sums: impl Iterator<Item = C> + Clone,
    ) {
        if let Some((best, max_f_value)) = self.best.zip(max_f_value) {
            self.is_contradicted |= is_below_along(best, max_f_value, sums);
        }
    }

    #[inline(always)]
    pub fn raise_bound(&mut self, bound: Option<C>) {
        self.bound = self.bound.max(bound);
    }

    /// A lower bound on every path, including the best and those that were left out.
    pub fn proven_bound(&self) -> Option<C> {
        let others = lower(self.best, lower(self.beyond_limit, self.overflowed));
        self.bound.filter(|_| !self.is_contradicted).and_then(|bound| lower(Some(bound), others))
    }

    /// Leaves out a path for which `cost + more` does not fit, and at least `rest` would follow.
    /// That is harmless if the answer turns out to be lower. If it cannot be ruled out, the search
    /// fails.
    #[cold]
    pub fn drop_overflow(&mut self, cost: C, more: C, rest: Option<C>) -> Result<(), Fault> {
        if is_impassable(more) || rest.is_some_and(is_impassable) {
            return Ok(());
        }
        let lower_bound = cost.below_overflow(more).filter(|_| rest >= Some(C::ZERO));
        self.overflowed = lower(self.overflowed, Some(lower_bound.ok_or(Fault::Overflow)?));
        Ok(())
    }

    /// Takes over what `other`, a copy of this score, has left out.
    pub fn merge(&mut self, other: &Self) {
        self.beyond_limit = lower(self.beyond_limit, other.beyond_limit);
        self.overflowed = lower(self.overflowed, other.overflowed);
    }

    /// Fails if a path that overflowed might be within the limit and cost less than `cost`, or,
    /// with no cost, might be within the limit at all.
    pub fn rule_out_overflow(&self, cost: Option<C>) -> Result<(), Fault> {
        match self.overflowed {
            Some(lower_bound) if lower(cost, self.limit).is_none_or(|cost| lower_bound < cost) => {
                Err(Fault::Overflow)
            }
            _ => Ok(()),
        }
    }

    /// The verdict of a search that has `ended` with the path `best`.
    #[inline]
    pub fn verdict<S, A>(
        &self,
        ended: Result<(), Halt>,
        best: Option<Path<S, A, C>>,
    ) -> Verdict<S, A, C> {
        let left_out = lower(self.beyond_limit, self.overflowed);
        match (ended.and_then(|()| Ok(self.rule_out_overflow(self.best)?)), best) {
            (Ok(()), Some(path)) if self.is_contradicted => Verdict::Contradicted(path),
            (Ok(()), Some(path)) => Verdict::Optimal(path),
            (Ok(()), None) if left_out.is_none() => Verdict::Unsolvable,
            (Ok(()), None) => Verdict::Stopped { limit: Limit::Cost, best: None, bound: left_out },
            (Err(Halt::Stopped(limit)), best) => {
                Verdict::Stopped { limit, best, bound: self.proven_bound() }
            }
            (Err(Halt::Failed(fault)), _) => Verdict::Failed(fault),
        }
    }
}
