//! Plans as users store them: JSON lines, and a short text form.

pub mod json;
mod name;
pub mod text;

use std::path::Path;

use amphipod::{Cell, Kind};
use geodes::Build;

use crate::args::Variant;
use crate::failure::Failure;

/// The most parts that one file of plans may hold.
const MOST_PARTS: usize = 64;

/// A plan as it was read, before any rule has been applied to it.
#[derive(Debug, Default, PartialEq)]
pub struct Claim {
    /// The question that the plan says it answers.
    pub variant: Variant,
    pub moves: Vec<ClaimedMove>,
    pub orders: Vec<BuildOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClaimedMove {
    pub amphipod: Kind,
    pub from: Cell,
    pub to: Cell,
    pub energy: Option<u64>,
}

#[derive(Debug, Default, PartialEq)]
pub struct BuildOrder {
    pub blueprint: Option<u32>,
    pub builds: Vec<Build>,
}

/// Reads the plans in `source`, in either form, that are for the input `file`.
pub fn parse(source: &str, file: &Path) -> Result<Vec<Claim>, Failure> {
    match source.trim_start_matches(puzzle_kit::text::is_blank).starts_with('{') {
        true => json::parse(source, file),
        false => text::parse(source).map_err(|error| Failure::at(&error, source)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_makes_the_plan_reader_panic() {
        let samples = [
            "part 2\nweights 1,2,3,4\nB 2,7 -> 1,4 # é\nc [2, 5] to [2, 7] 400\n",
            "minutes 9\nrobots 1,0,0,0\nstock 0,0,0,0\nblueprint 1\nminute 3: clay\n5 ore\n",
            include_str!("../../tests/stored/format-1.jsonl"),
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut read, mut refused) = (0, 0);
        for _ in 0..20_000 {
            let mut chars: Vec<char> = samples[rng.usize(..3)].chars().collect();
            for _ in 0..rng.usize(1..4) {
                let (at, other) = (rng.usize(..chars.len()), chars[rng.usize(..chars.len())]);
                match rng.u8(..4) {
                    0 => chars.truncate(at + 1),
                    1 => chars[at] = other,
                    2 => chars.insert(at, rng.char(..)),
                    _ => drop(
                        chars
                            .splice(at..at, "99999999999999999999\r".chars().skip(rng.usize(..20))),
                    ),
                }
            }
            match parse(&chars.into_iter().collect::<String>(), Path::new("a.txt")) {
                Ok(_) => read += 1,
                Err(_) => refused += 1,
            }
        }
        assert!(read > 500 && refused > 500, "{read} {refused}");
    }
}
