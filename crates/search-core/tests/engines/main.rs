//! Every engine, queue and store against the same cases.

mod beams;
mod budgets;
mod cases;
mod dominance;
mod everyday;
#[cfg(feature = "ordered-float")]
mod floats;
mod harness;
mod random;
mod solving;
mod surveys;
