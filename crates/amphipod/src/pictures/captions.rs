//! The lines that `statewalk explain` prints between its pictures.

use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{anychar, u16, u32, u64};
use nom::combinator::map_opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::{Burrow, Cell, Kind, Move};

/// A line such as `Move 2 of 12: A 3,7 -> 1,8, energy 3, total 203`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caption {
    number: u32,
    pub step: Move,
    total: u64,
}

pub fn caption(line: &str) -> Option<Caption> {
    let cell = || {
        (after_gap(u16), after_gap(u16))
            .map(|(row, column)| Cell { row: row.into(), column: column.into() })
    };
    let kind = after_gap(map_opt(anychar, Kind::from_letter));
    let step = (kind, cell(), cell(), preceded(word("energy"), after_gap(u64)))
        .map(|(amphipod, from, to, energy)| Move { amphipod, from, to, energy });
    let heading = (word("move"), after_gap(u32), word("of"), after_gap(u32));
    let (_, ((_, number, ..), step, _, total)) =
        (heading, step, word("total"), after_gap(u64)).parse(line).ok()?;
    Some(Caption { number, step, total })
}

/// Whether `line` is `Part 1: unsolvable` or `Part 2: unsolvable`.
pub fn is_unsolvable_heading(line: &str) -> bool {
    (word("part"), after_gap(u32), word("unsolvable")).parse(line).is_ok()
}

fn word<'a>(word: &'static str) -> impl FnMut(&'a str) -> IResult<&'a str, &'a str> {
    move |input| after_gap(tag_no_case(word)).parse(input)
}

/// Skips white space and punctuation before `parser`.
fn after_gap<'a, P: Parser<&'a str, Error = nom::error::Error<&'a str>>>(
    parser: P,
) -> impl Parser<&'a str, Output = P::Output, Error = P::Error> {
    preceded(take_while(|c: char| !c.is_alphanumeric()), parser)
}

/// `start` with the weights that the captions' energies follow from, since `explain --weights`
/// prints them nowhere else. A kind that never moves keeps its weight.
///
/// `None` unless all energies and totals agree, so a mistyped energy is not taken for a weight.
pub fn reweighted(start: &Burrow, captions: &[Caption]) -> Option<Burrow> {
    let mut weights: Vec<Option<u32>> = vec![None; start.shape.rooms()];
    let (mut number, mut total) = (0, 0_u64);
    for caption in captions {
        let Move { amphipod, from, to, energy } = caption.step;
        start.shape.place(from).and(start.shape.place(to))?;
        let steps = caption.step.route().len() as u64 - 1;
        let weight = energy.checked_div(steps).filter(|weight| weight * steps == energy)?;
        let weight = u32::try_from(weight).ok()?;
        let is_next = caption.number.checked_sub(1) == Some(number);
        if *weights.get_mut(amphipod.home())?.get_or_insert(weight) != weight
            || (is_next && total.checked_add(energy) != Some(caption.total))
        {
            return None;
        }
        (number, total) = (caption.number, caption.total);
    }
    let weights = weights.iter().zip(start.weights()).map(|(new, &old)| new.unwrap_or(old));
    start.with_weights(&weights.collect::<Vec<u32>>()).ok()
}
