//! One input's answers, each worked out in two ways.

use std::time::{Duration, Instant};

use puzzle_kit::{InputKind, Options, PARTS, Puzzle, Status};

use crate::Result;

/// One part's answer as an `.expected` file spells it, and the time that it took.
pub type Timed = (String, Duration);

type Listed = (InputKind, fn(&str) -> Result<Vec<Timed>>);

const PUZZLES: &[Listed] = &[listed::<amphipod::Burrow>(), listed::<geodes::Blueprints>()];

const fn listed<P: Puzzle>() -> Listed {
    (InputKind::of::<P>(), answer_each_part::<P>)
}

/// The answers to whichever puzzle `text` holds.
pub fn answers(text: &str) -> Result<Vec<Timed>> {
    let (_, answer_each_part) = puzzle_kit::recognise(text, PUZZLES, |&(kind, _)| kind)?;
    answer_each_part(text)
}

/// Times the plain call for each part, and confirms its answer by replaying a plan from `solve`.
fn answer_each_part<P: Puzzle>(text: &str) -> Result<Vec<Timed>> {
    let input = P::parse(text)?;
    let parts = PARTS.into_iter().filter_map(|number| Some((number, input.part(number).ok()?)));
    parts
        .map(|(number, part)| {
            let replayed = match part.solve(&Options::default())?.status {
                Status::Optimal(plan) if part.replay(&plan)? != P::value(&plan) => {
                    return Err("the plan does not replay to its answer".into());
                }
                status => status.map(|plan| P::value(&plan)),
            };
            let start = Instant::now();
            let (answer, time) = (input.answer(number)?, start.elapsed());
            Ok((agreed(answer, replayed)?, time))
        })
        .collect()
}

/// The answer, if both ways have proven the same one.
fn agreed(answer: Status<u64>, replayed: Status<u64>) -> Result<String> {
    match replayed {
        Status::Stopped { .. } | Status::Failed(_) => Err(format!("the search {replayed}").into()),
        _ if answer == replayed => Ok(answer.to_string()),
        _ => Err(format!("`part1` or `part2` gives {answer}, but `solve` {replayed}").into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_ways_must_agree() {
        assert_eq!(agreed(Status::Optimal(9), Status::Optimal(9)).unwrap(), "9");
        assert!(agreed(Status::Optimal(9), Status::Optimal(8)).is_err());
        assert!(agreed(Status::Unsolvable, Status::Optimal(0)).is_err());
        let stopped = Status::Stopped { limit: puzzle_kit::Limit::Memory, best: None, bound: 9 };
        assert!(agreed(stopped, stopped).is_err());
    }

    #[test]
    fn a_mixed_file_is_refused() {
        let burrow = amphipod::generate(amphipod::Shape::PUZZLE, 1);
        let mixed = format!("{burrow}{}", geodes::generate(1).next().unwrap());
        assert!(answers(&mixed).unwrap_err().to_string().contains("both a burrow and blueprints"));
    }
}
