//! Memory that is asked for before it is taken, so that the budget holds.

mod arena;
mod gauge;
mod ledger;
mod resident;

pub use arena::Arena;
pub use gauge::hashed_bytes;
pub use ledger::{Ledger, Usage, owns_heap};
#[cfg(feature = "rayon")]
pub use resident::own_faults;
