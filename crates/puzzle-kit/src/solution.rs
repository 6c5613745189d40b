//! What a solve returns.

use std::fmt;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl<P> Status<P> {
    /// The plan, only if it is proven optimal.
    #[must_use]
    pub fn optimal(&self) -> Option<&P> {
        if let Self::Optimal(plan) = self { Some(plan) } else { None }
    }

    /// The best plan found, proven or not.
    #[must_use]
    pub fn into_best(self) -> Option<P> {
        match self {
            Self::Optimal(plan) => Some(plan),
            Self::Stopped { best, .. } => best,
            Self::Unsolvable | Self::Failed(_) => None,
        }
    }

    /// The limit that stopped the search, if one did.
    #[must_use]
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Stopped { limit, .. } = self { Some(*limit) } else { None }
    }

    /// `optimal`, `unsolvable`, `stopped` or `failed`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Optimal(_) => "optimal",
            Self::Unsolvable => "unsolvable",
            Self::Stopped { .. } => "stopped",
            Self::Failed(_) => "failed",
        }
    }

    /// The same status with its plan changed.
    #[inline]
    pub fn map<T>(self, change: impl FnOnce(P) -> T) -> Status<T> {
        match self {
            Self::Optimal(plan) => Status::Optimal(change(plan)),
            Self::Unsolvable => Status::Unsolvable,
            Self::Stopped { limit, best, bound } => {
                Status::Stopped { limit, best: best.map(change), bound }
            }
            Self::Failed(fault) => Status::Failed(fault),
        }
    }
}

impl Status<u64> {
    /// The answer, or one word for why there is none.
    #[must_use]
    pub fn brief(&self) -> String {
        self.optimal().map_or_else(|| self.name().into(), u64::to_string)
    }
}

impl fmt::Display for Status<u64> {
    /// The answer, or why there is none and what is known of it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped { limit, best: Some(best), bound } => {
                write!(f, "stopped ({limit}); best so far {best}, and no plan can beat {bound}")
            }
            Self::Stopped { limit, best: None, bound } => {
                write!(f, "stopped ({limit}); no plan so far, and none can beat {bound}")
            }
            Self::Failed(fault) => write!(f, "failed ({fault})"),
            Self::Optimal(_) | Self::Unsolvable => f.write_str(&self.brief()),
        }
    }
}

impl<P> Solution<P> {
    /// The plan, only if it is proven optimal.
    #[must_use]
    pub fn optimal(&self) -> Option<&P> {
        self.status.optimal()
    }

    /// The same solution with its plan changed.
    #[inline]
    pub fn map<T>(self, change: impl FnOnce(P) -> T) -> Solution<T> {
        Solution { status: self.status.map(change), stats: self.stats }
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
