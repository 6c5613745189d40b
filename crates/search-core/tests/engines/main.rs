//! Every engine, queue and store against the same cases.

mod budgets;
mod cases;
mod harness;
mod random;
mod surveys;
