//! The puzzle in plain form: what robots cost, what happens in a minute, and how answers are scored.

mod blueprint;
mod factory;
mod scenario;

pub use blueprint::{Blueprint, Mineral};
pub use factory::{Build, Factory, IllegalBuild, Plan, Rule, replay, timeline};
pub(crate) use scenario::part;
pub use scenario::{Scenario, Scoring};
