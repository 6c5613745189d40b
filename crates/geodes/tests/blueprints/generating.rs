//! A seed names the same blueprints on every target and in every release. Never update these.

use geodes::{Blueprint, generate};

#[test]
fn a_seed_always_gives_the_same_blueprints() {
    let cases = [
        (1, 1, [4, 4, 4, 9, 2, 9]),
        (1, 2, [4, 3, 4, 12, 2, 16]),
        (u64::MAX, 100_000, [3, 2, 2, 14, 4, 8]),
    ];
    for (seed, id, costs) in cases {
        assert_eq!(generate(seed).nth(id as usize - 1), Blueprint::new(id, costs).ok());
    }
}
