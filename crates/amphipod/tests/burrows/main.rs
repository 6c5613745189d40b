//! The crate as its users see it.

mod api;
mod generating;
mod parsing;
mod pictures;
mod replaying;
mod solving;

use amphipod::{Burrow, Cell, Shape};
use fastrand::Rng;

/// Rooms are written from the hallway down, with `/` between them.
fn burrow(hallway: &str, left_end: usize, rooms: &str) -> Burrow {
    let wall = "#".repeat(hallway.len() + 2);
    let mut text = format!("{wall}\n#{hallway}#\n");
    for level in 0..rooms.find('/').unwrap() {
        let cells: String = rooms.split('/').flat_map(|room| [&room[level..=level], "#"]).collect();
        text += &format!("{:#<1$}\n", "#".repeat(left_end + 1) + &cells, wall.len());
    }
    amphipod::parse(&(text + &wall)).unwrap()
}

/// Any shape with at most `most_pods`, with any weights, and often some moves into the game.
fn random_burrow(rng: &mut Rng, most_pods: usize) -> Burrow {
    let rooms = rng.usize(2..=6);
    let depth = rng.usize(1..=(most_pods / rooms).clamp(1, 8));
    let shape = Shape::new(rooms, depth, [rng.usize(1..=3), rng.usize(1..=3)]).unwrap();
    let heaviest = [1, 4, 1_000_000][rng.usize(..3)];
    let weights: Vec<_> =
        (0..rooms).map(|_| rng.u32(1..=heaviest).div_ceil(rng.u32(1..99))).collect();
    let mut burrow = amphipod::shuffle(shape, rng.u64(..));
    if rng.bool() {
        burrow = burrow.with_weights(&weights).unwrap();
    }
    for _ in 0..rng.usize(..3) * 100 {
        let [from, to] =
            [(); 2].map(|()| Cell { row: rng.usize(1..depth + 2), column: rng.usize(1..18) });
        burrow = burrow.walk(from, to).map_or(burrow, |(_, next)| next);
    }
    burrow
}
