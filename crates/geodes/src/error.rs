//! The crate's error.

use search_core::{Fault, Limit};

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search gave up before it had proven the best plan.
    #[error("the search stopped before it had an answer: {0}")]
    Stopped(Limit),
    /// The search refused the model. No blueprint causes this.
    #[error(transparent)]
    Failed(Fault),
    /// A plan breaks a rule.
    #[error(transparent)]
    Illegal(#[from] crate::IllegalBuild),
    /// The sum or product over the blueprints is too large.
    #[error("the answer does not fit in 64 bits")]
    Overflow,
    /// A number is past its limit.
    #[error("{what} must be at most {most}, not {found}")]
    #[expect(missing_docs, reason = "the message explains the fields")]
    OutOfRange { what: &'static str, most: u32, found: u32 },
}

impl Error {
    /// Checks numbers against their limit.
    #[inline]
    pub(crate) fn check(what: &'static str, numbers: &[u32], most: u32) -> Result<(), Self> {
        match numbers.iter().find(|&&number| number > most) {
            Some(&found) => Err(Self::OutOfRange { what, most, found }),
            None => Ok(()),
        }
    }
}
