//! Memory that is asked for before it is taken, so that the budget holds.

mod arena;
mod ledger;

pub use arena::Arena;
pub use ledger::Ledger;
