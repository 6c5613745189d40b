//! The search loops, and the bookkeeping that they share.
//!
//! The *f-value* of a state is its cost so far plus its estimate. No path through it costs less.

mod beam;
mod best_first;
mod bidirectional;
mod cycles;
mod depth_first;
mod listing;
mod meter;
mod run;
mod score;
mod solve;
mod strategy;

#[cfg(feature = "rayon")]
pub use beam::Threads;
pub use beam::{Executor, OneThread};
pub use best_first::{BestFirst, Frontier};
pub use bidirectional::meet;
pub use depth_first::depth_first;
pub use listing::{list_starts, list_successors};
pub use meter::Meter;
pub use run::Run;
pub use solve::solve;
pub use strategy::{AStar, Bounded, BreadthFirst, Dijkstra, Flood, Strategy, Uncounted, Weighted};

use crate::{Outcome, Path, Problem};

pub type OutcomeOf<P> =
    Outcome<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
pub type PathOf<P> = Path<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
pub type StepOf<P> =
    crate::problem::Step<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
pub type FrontierOf<P> =
    Frontier<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
