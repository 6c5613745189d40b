//! The puzzle in plain form: what a burrow is, and which moves are legal in it.

mod burrow;
mod moves;
mod position;
mod shape;

pub use burrow::Burrow;
pub use moves::{IllegalMove, Move, Plan, Rule, replay};
pub use position::{Kind, Position};
pub use shape::{Cell, MAX_DEPTH, MAX_ROOMS, Place, Shape};
