//! Plans that are drawn as a sequence of diagrams.

use amphipod::pictures::{self, Attempt};
use amphipod::{Burrow, WrittenMove};
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{digit1, one_of, space0};
use nom::combinator::{all_consuming, recognize};
use puzzle_kit::Puzzle;
use puzzle_kit::text::{lines, quote};

use super::options::WEIGHTS;
use super::plan::Written;
use crate::check::{Claim, Plans, Request, numbers_after};
use crate::failure::Failure;
use crate::question::{Configurable, Settings, Variant};

/// One claim for each attempt that is drawn in `source`.
pub fn claims(input: &Burrow, source: &str, request: &Request) -> Plans<Burrow> {
    // A line of plan text may give the weights of a drawn plan too.
    let weights = lines(source).find_map(|line| numbers_after(WEIGHTS, None, line, line).ok()?);
    let weights = weights.filter(|weights| !weights.is_empty());
    let stated: Settings = weights.map(|weights| (WEIGHTS, weights)).into_iter().collect();
    let burrow = input.with_settings(&request.variant.settings)?.with_settings(&stated)?;
    let attempts = pictures::parse(source, &burrow).map_err(|error| Failure::at(&error, source))?;
    let claim = |attempt: Attempt| Claim {
        line: attempt.pictures.iter().map(|picture| picture.line).min().unwrap_or(0),
        variant: Variant {
            part: Some(attempt.part),
            settings: [(WEIGHTS, attempt.start.weights().into())].into(),
        },
        steps: Written { drawn: Some(attempt), ..Written::default() },
        foreign: None,
    };
    Ok(attempts.into_iter().map(claim).collect())
}

/// The plans in a `source` that reads as the plan text `listed`, and may have pictures too.
///
/// Pictures are comments in plan text, so the listed moves stand if they sort the burrow. If they do
/// not, and there is a picture for at least every other move, the moves are only captions, perhaps
/// in other coordinates.
pub fn pictures_or_moves(
    input: &Burrow,
    mut listed: Vec<Claim<Written>>,
    source: &str,
    request: &Request,
) -> Vec<Claim<Written>> {
    let sorts = |claim: &Claim<Written>| {
        let play = |burrow: Burrow, step: &WrittenMove| {
            Some(WrittenMove { energy: None, ..*step }.play(&burrow).ok()?.1)
        };
        let part = claim.variant.part.or(request.variant.part).unwrap_or(1);
        let end = input.part(part).ok().and_then(|it| claim.steps.moves.iter().try_fold(it, play));
        end.is_some_and(|end| end.is_sorted())
    };
    if listed.iter().all(sorts) {
        return listed;
    }
    let mut drawn = claims(input, source, request).unwrap_or_default();
    let attempts = drawn.iter().filter_map(|claim| claim.steps.drawn.as_ref());
    let pictures: usize = attempts.map(|attempt| attempt.pictures.len()).sum();
    let moves: usize = listed.iter().map(|claim| claim.steps.moves.len()).sum();
    if pictures > 1 && 2 * pictures >= moves {
        drawn[0].steps.remark =
            Some("The pictures are checked; the moves beside them are taken as notes.");
        return drawn;
    }
    if pictures > 0 {
        listed[0].steps.remark = Some("The moves are checked; the pictures are taken as comments.");
    }
    listed
}

/// The first line of `source` that is a picture or a count of steps, and why that is no plan.
pub fn why_no_plan(source: &str) -> Option<(&str, String)> {
    if let Some(row) = amphipod::recognise(source).filter(|row| row.matches('#').count() > 1) {
        return Some((row, "the pictures show only the start, or another shape of burrow".into()));
    }
    let letter = || one_of::<_, _, ()>("ABCDEFabcdef");
    let count = alt((recognize((digit1, space0, letter())), recognize((letter(), space0, digit1))));
    let mut count = all_consuming(count);
    let first = lines(source).find_map(|line| {
        line.split([',', '+']).next().filter(|it| count.parse(it.trim()).is_ok())
    })?;
    let cause = "is ambiguous, since a count of steps does not say which amphipod goes where";
    Some((first, format!("{} {cause}", quote(first))))
}
