//! What a search returns.

use crate::Limit;

/// The result of a search, and the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Outcome<S, A, C> {
    /// What was found and what was proven.
    pub verdict: Verdict<S, A, C>,
    /// The work done.
    pub stats: Stats,
}

impl<S, A, C: Copy> Outcome<S, A, C> {
    /// The least cost, only if it is proven to be the least.
    ///
    /// `None` does not mean that there is no path: the [`verdict`](Self::verdict) tells.
    pub fn cost(&self) -> Option<C> {
        self.path().map(|path| path.cost)
    }

    /// A cheapest path, only if it is proven to be one.
    pub fn path(&self) -> Option<&Path<S, A, C>> {
        match &self.verdict {
            Verdict::Optimal(path) => Some(path),
            _ => None,
        }
    }

    /// [`path`](Self::path), by value.
    pub fn into_path(self) -> Option<Path<S, A, C>> {
        match self.verdict {
            Verdict::Optimal(path) => Some(path),
            _ => None,
        }
    }

    /// The best path found, proven or not. This is how to read the result of weighted A*, or of a
    /// search that was stopped.
    pub fn best(&self) -> Option<&Path<S, A, C>> {
        match &self.verdict {
            Verdict::Optimal(path) | Verdict::Within { path, .. } | Verdict::Contradicted(path) => {
                Some(path)
            }
            Verdict::Stopped { best, .. } => best.as_ref(),
            Verdict::Unsolvable | Verdict::Failed(_) => None,
        }
    }

    /// [`best`](Self::best), by value.
    pub fn into_best(self) -> Option<Path<S, A, C>> {
        match self.verdict {
            Verdict::Optimal(path) | Verdict::Within { path, .. } | Verdict::Contradicted(path) => {
                Some(path)
            }
            Verdict::Stopped { best, .. } => best,
            Verdict::Unsolvable | Verdict::Failed(_) => None,
        }
    }
}

/// What a search found and what it proved.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict<S, A, C> {
    /// No path costs less than this one.
    Optimal(Path<S, A, C>),
    /// The result of weighted A*.
    Within {
        /// A path that costs at most `factor` times the least.
        path: Path<S, A, C>,
        /// The weight that the search ran with.
        factor: f64,
    },
    /// This is the best path found, but it proves nothing: the search found a path that costs less
    /// than an estimate on it allows. [`check_estimate`](crate::check_estimate) finds the culprit.
    Contradicted(Path<S, A, C>),
    /// No path leads to a goal.
    Unsolvable,
    /// The search reached a limit first.
    Stopped {
        /// Which one.
        limit: Limit,
        /// The best path so far.
        best: Option<Path<S, A, C>>,
        /// No path costs less than this. `None` if nothing is proven yet.
        bound: Option<C>,
    },
    /// The problem broke a rule of the search.
    Failed(Fault),
}

/// A way from a start to a goal: `actions[i]` leads from `states[i]` to `states[i + 1]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<S, A, C> {
    /// Every state on the way, the first and the last included.
    pub states: Vec<S>,
    /// The decisions taken.
    pub actions: Vec<A>,
    /// Their total cost.
    pub cost: C,
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were listed.
    pub expanded: u64,
    /// Successors listed.
    pub generated: u64,
    /// The most states held at once.
    pub stored: u64,
    /// The most memory held at once, as the budget counts it.
    pub peak_bytes: usize,
}

impl Stats {
    /// The work of this search and then another: the counts add up, and the higher peak stands.
    #[must_use]
    pub fn then(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            stored: self.stored + other.stored,
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }
}

/// A rule of the search that a problem broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[repr(u32)]
pub enum Fault {
    /// A path that might have been the cheapest costs more than its type can hold.
    #[error("a sum of costs does not fit in the cost type")]
    Overflow,
    /// A step costs less than nothing, which only `solve` and branch and bound allow.
    #[error("a step has a negative cost, which only `solve` and branch and bound allow")]
    NegativeStep,
    /// A cycle costs less than nothing, so that every further lap makes a path cheaper.
    #[error("a cycle has a negative cost, so no path is the cheapest")]
    NegativeCycle,
    /// A [dense](crate::Searcher::dense) index is not below the stated number of states.
    #[error("a state's index is not below the stated number of states")]
    IndexOutOfRange,
    /// An estimate is too high: a path costs less than it allows.
    #[error("an estimate is too high: a path costs less than it allows")]
    Overestimate,
    /// [`solve`](crate::Searcher::solve) found a path that the model would not list a second time.
    #[error("the model gave a path once, and then never again")]
    Unrepeatable,
    /// The weight of weighted A* is not a number from 1 to 65,535.
    #[error("the weight is not a number from 1 to 65,535")]
    BadWeight,
}

/// Why a job that has no partial result ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Halt {
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Limit),
    /// The problem broke a rule.
    #[error(transparent)]
    Failed(#[from] Fault),
}
