//! Scheduling, packing and routing problems, each given as the same model to `search-core` and to
//! `rpid`. All are minimised, so a gain is a negative cost.

mod engines;
mod packing;
mod routing;
mod sequencing;

use std::hash::Hash;
use std::time::Duration;

pub use engines::Engine;

use crate::Race;
use packing::{AssemblyLine, IndependentSet, Knapsack};
use routing::{Deliveries, Tour};
use sequencing::{Lateness, Subsequence};

/// A dynamic programme as plain functions, which both libraries' traits forward to.
trait Model: Clone + Send + Sync + 'static {
    type State: Clone + Eq + Hash + Send + Sync;
    /// What two states must share to be compared.
    type Key: Eq + Hash + Send + Sync;

    /// Whether one state can outdo another that is not equal to it.
    const HAS_DOMINANCE: bool = false;

    fn start(&self) -> Self::State;
    /// Each next state, with its cost and the name of the decision.
    fn successors(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, i32, usize)>;
    fn is_goal(&self, state: &Self::State) -> bool;
    fn estimate(&self, state: &Self::State) -> i32;
    fn key(state: &Self::State) -> Self::Key;

    fn borrowed_key(state: &Self::State) -> impl Eq + Hash {
        Self::key(state)
    }

    fn dominates(_state: &Self::State, _other: &Self::State) -> bool {
        true
    }
}

/// The cost of an engine's best path within a time limit, and whether it is proven.
type Runner = dyn Fn(Engine, Option<Duration>) -> (Option<i32>, bool);

/// A generated problem.
pub struct Instance {
    /// The model and its size.
    pub name: String,
    run: std::rc::Rc<Runner>,
}

impl Instance {
    fn new(name: &str, model: impl Model) -> Self {
        Self {
            name: name.into(),
            run: std::rc::Rc::new(move |engine, limit| engine.run(&model, limit)),
        }
    }

    /// A digest of the least cost.
    pub fn prove(&self, engine: Engine) -> u64 {
        let (cost, is_proven) = (self.run)(engine, None);
        cost.filter(|_| is_proven).expect("every such instance has a proof") as u64
    }

    /// The cost of the best path that `engine` finds in the time.
    pub fn best_within(&self, engine: Engine, time: Duration) -> Option<i32> {
        (self.run)(engine, Some(time)).0
    }

    /// The proof by `solve`, and by `rpid`'s complete anytime beam search.
    pub fn race_against_cabs(self) -> Race {
        Race::new(
            self.name.clone(),
            std::rc::Rc::new(self),
            |it| it.prove(Engine::Solve),
            |it| it.prove(Engine::Cabs),
        )
    }
}

/// The seed of every instance. `SEED` picks others.
fn rng() -> fastrand::Rng {
    fastrand::Rng::with_seed(std::env::var("SEED").ok().and_then(|it| it.parse().ok()).unwrap_or(1))
}

/// Instances that `rpid` proves in seconds. The larger knapsack happens to be easy.
pub fn provable() -> Vec<Instance> {
    vec![
        Instance::new("tour, 50 towns", Tour::new(50, 520, rng())),
        Instance::new("deliveries, 15 stops", Deliveries::new(15, rng())),
        Instance::new("lateness, 20 jobs", Lateness::new(20, rng())),
        Instance::new("subsequence, 8 of 80", Subsequence::new(8, 80, rng())),
        Instance::new("knapsack, 300 items", Knapsack::new(300, rng())),
        Instance::new("knapsack, 1500 items", Knapsack::new(1500, rng())),
        Instance::new("independent set, 90", IndependentSet::new(90, rng())),
        Instance::new("assembly line, 40 tasks", AssemblyLine::new(40, rng())),
    ]
}

/// Instances that neither library proves in a second.
pub fn too_hard() -> Vec<Instance> {
    vec![
        Instance::new("tour, 60 towns", Tour::new(60, 900, rng())),
        Instance::new("tour, 120 towns", Tour::new(120, 600, rng())),
        Instance::new("deliveries, 40 stops", Deliveries::new(40, rng())),
        Instance::new("deliveries, 100 stops", Deliveries::new(100, rng())),
        Instance::new("lateness, 60 jobs", Lateness::new(60, rng())),
        Instance::new("subsequence, 10 of 600", Subsequence::new(10, 600, rng())),
        Instance::new("subsequence, 40 of 300", Subsequence::new(40, 300, rng())),
        Instance::new("knapsack, 5000 items", Knapsack::new(5000, rng())),
        Instance::new("independent set, 400", IndependentSet::new(400, rng())),
        Instance::new("assembly line, 300 tasks", AssemblyLine::new(300, rng())),
    ]
}
