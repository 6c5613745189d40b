//! What a solve returns.

use search_core::{Fault, Limit, Outcome, Path, Stats, Verdict};

/// The result of a solve, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Solution<P> {
    /// What was found and what was proven.
    pub status: Status<P>,
    /// The work done.
    pub stats: Stats,
}

/// What a solve found and what it proved, for plans of type `P`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Status<P> {
    /// No plan is better than this one.
    Optimal(P),
    /// No plan exists.
    Unsolvable,
    /// The budget ran out first.
    Stopped {
        /// Which part of it.
        limit: Limit,
        /// The best plan so far.
        best: Option<P>,
        /// No plan does better than this.
        bound: u64,
    },
    /// The search refused the model. No input within the puzzle's limits causes this.
    Failed(Fault),
}

impl<P> Solution<P> {
    /// The plan, only if it is proven optimal.
    #[must_use]
    pub fn optimal(&self) -> Option<&P> {
        match &self.status {
            Status::Optimal(plan) => Some(plan),
            _ => None,
        }
    }

    /// The same solution with its plan changed.
    #[inline]
    pub fn map<T>(self, change: impl FnOnce(P) -> T) -> Solution<T> {
        let status = match self.status {
            Status::Optimal(plan) => Status::Optimal(change(plan)),
            Status::Unsolvable => Status::Unsolvable,
            Status::Stopped { limit, best, bound } => {
                Status::Stopped { limit, best: best.map(change), bound }
            }
            Status::Failed(fault) => Status::Failed(fault),
        };
        Solution { status, stats: self.stats }
    }

    /// Restates a search's outcome in a puzzle's terms, given how to make a `plan` of a path and
    /// how to convert the search's `bound`.
    #[inline]
    pub fn from_outcome<S, A, C>(
        Outcome { verdict, stats }: Outcome<S, A, C>,
        plan: impl FnOnce(Path<S, A, C>) -> P,
        bound: impl FnOnce(Option<C>) -> u64,
    ) -> Self {
        let status = match verdict {
            Verdict::Optimal(path) => Status::Optimal(plan(path)),
            Verdict::Unsolvable => Status::Unsolvable,
            Verdict::Stopped { limit, best, bound: proven } => {
                Status::Stopped { limit, best: best.map(plan), bound: bound(proven) }
            }
            Verdict::Within { .. } => Status::Failed(Fault::BadWeight),
            Verdict::Contradicted(_) => Status::Failed(Fault::Overestimate),
            Verdict::Failed(fault) => Status::Failed(fault),
        };
        Self { status, stats }
    }
}
