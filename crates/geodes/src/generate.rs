//! Seeded blueprints.

use puzzle_kit::Random;

use crate::Blueprint;

/// Blueprints like the puzzle's, numbered from 1 to the highest id: ore costs of 2 to 4, and clay
/// and obsidian costs of 5 to 20. The same seed always gives the same ones, on any target.
pub fn generate(seed: u64) -> impl Iterator<Item = Blueprint> {
    let mut random = Random::new(seed);
    (1..=Blueprint::HIGHEST_ID).map(move |id| {
        let ranges = [(2, 4), (2, 4), (2, 4), (5, 20), (2, 4), (5, 20)];
        Blueprint { id, costs: ranges.map(|(least, most)| random.between(least, most)) }
    })
}
