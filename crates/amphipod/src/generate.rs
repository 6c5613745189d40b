//! Seeded burrows.

use puzzle_kit::Random;

use crate::rules::Place;
use crate::{Algorithm, Budget, Burrow, Kind, Options, Position, Shape, solve};

/// How many shuffles [`generate`] tries before it shuffles one amphipod fewer.
const TRIES: usize = 24;
/// The states that [`generate`] may expand to prove one shuffle solvable.
const EXPANSIONS: u64 = 20_000;

/// A burrow with its amphipods dealt at random. Deep ones are almost never solvable.
#[must_use]
pub fn shuffle(shape: Shape, seed: u64) -> Burrow {
    shuffle_first(shape, shape.rooms() * shape.depth(), &mut Random::new(seed))
}

/// A burrow like the puzzle's: well shuffled, and solvable in each part that it has.
///
/// Where the shape makes a solvable shuffle rare, only the upper rows are shuffled, as many as
/// possible. The same seed gives the same burrow on any target. In a large shape, such as 6 rooms 4
/// deep, it depends on which shuffles this version solves quickly.
#[must_use]
pub fn generate(shape: Shape, seed: u64) -> Burrow {
    let random = &mut Random::new(seed);
    let budget = Budget::default().expansions(EXPANSIONS);
    let options = Options { budget, ..Algorithm::Auto.into() };
    let solvable = |burrow: &Burrow| solve(burrow, &options).optimal().is_some();
    let mut counts = (2..=shape.rooms() * shape.depth()).rev().flat_map(|count| [count; TRIES]);
    let found = counts.find_map(|count| {
        let burrow = shuffle_first(shape, count, random);
        let all_mixed = (0..shape.rooms()).all(|room| !burrow.position.is_clean(room));
        let fits = (all_mixed || count < shape.rooms()) && solvable(&burrow);
        (fits && burrow.unfold().iter().all(solvable)).then_some(burrow)
    });
    found.unwrap_or_else(|| shuffle_first(shape, 0, random))
}

/// A sorted burrow with its first `count` amphipods, row by row, shuffled.
fn shuffle_first(shape: Shape, count: usize, random: &mut Random) -> Burrow {
    let places: Vec<Place> = shape.room_places().collect();
    let mut kinds: Vec<Kind> =
        (0..places.len()).map(|i| Kind::of_room(i % shape.rooms())).collect();
    random.shuffle(&mut kinds[..count]);
    let mut position = Position::default();
    places.into_iter().zip(kinds).for_each(|(place, kind)| position.set(place, Some(kind)));
    Burrow::new(shape, position)
}
