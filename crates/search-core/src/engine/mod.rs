//! The two search loops, and the bookkeeping that they share.

mod best_first;
mod depth_first;
mod inbox;
mod meter;
mod score;
mod strategy;
mod trail;

pub use best_first::{BestFirst, Frontier};
pub use depth_first::{Backlog, DepthFirst};
pub use meter::Meter;
pub use strategy::{AStar, Bounded, Dijkstra, Flood, Strategy, Weighted};
