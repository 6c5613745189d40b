//! A seed names the same burrow on every target, and for shapes like these in every release. Never
//! update these.

use amphipod::{Shape, generate};

use crate::burrow;

#[test]
fn a_seed_always_gives_the_same_burrow() {
    let cases = [
        (Shape::PUZZLE, 1, "BA/CC/BD/AD"),
        (Shape::new(3, 5, [1, 3]).unwrap(), u64::MAX, "AAAAC/ACCCB/BBBBC"),
        (Shape::new(6, 3, [2, 2]).unwrap(), 7, "ABC/DDB/EEF/AAF/EDF/CBC"),
    ];
    for (shape, seed, rooms) in cases {
        let expected = burrow(&".".repeat(shape.hallway_len()), shape.ends()[0], rooms);
        assert_eq!(generate(shape, seed).to_string(), expected.to_string());
    }
}
