//! The crate's error.

use search_core::Limit;

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is proven that the amphipods cannot all get home.
    #[error("the burrow is unsolvable: the amphipods cannot all get home")]
    Unsolvable,
    /// The search gave up, so the burrow may or may not be solvable.
    #[error("the search stopped before it had an answer: {0}")]
    Stopped(Limit),
    /// The search refused the model. No burrow causes this.
    #[error(transparent)]
    Failed(search_core::Fault),
    /// The burrow cannot be unfolded.
    #[error("part 2 exists only for a 4-room, 2-deep burrow with an empty hallway")]
    NoPart2,
    /// A plan breaks a rule.
    #[error(transparent)]
    Illegal(#[from] crate::IllegalMove),
    /// A plan is legal, but ends too early.
    #[error("the plan ends before every amphipod is home")]
    Incomplete,
    /// A measure of a [`Shape`](crate::Shape), or a weight, is past its limit.
    #[error("{what} must be {least} to {most}, not {found}")]
    #[expect(missing_docs, reason = "the message explains the fields")]
    OutOfRange { what: &'static str, least: usize, most: usize, found: usize },
    /// There is not one weight for each kind.
    #[error("this burrow has {rooms} kinds of amphipod and needs {rooms} weights, not {found}")]
    #[expect(missing_docs, reason = "the message explains the fields")]
    WeightCount { rooms: usize, found: usize },
}

impl Error {
    /// Checks one number against its limits.
    pub(crate) fn check(
        what: &'static str,
        found: usize,
        least: usize,
        most: usize,
    ) -> Result<(), Self> {
        match (least..=most).contains(&found) {
            true => Ok(()),
            false => Err(Self::OutOfRange { what, least, most, found }),
        }
    }
}
