//! Amphipod plans as people write them: a list of moves, or a sequence of diagrams.

use amphipod::pictures::{self, Attempt};
use amphipod::{Burrow, WrittenMove};
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{digit1, one_of, space0};
use nom::combinator::{all_consuming, recognize};
use puzzle_kit::text::{lines, quote};
use puzzle_kit::{ParseError, Puzzle};

use super::{WEIGHTS, json};
use crate::args::Check;
use crate::check::{Claim, Claims, MAX_MOVES, Object, StepForm, Steps, numbers_after, past_limit};
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::question::{Settings, Variant};

pub const FORM: StepForm = StepForm {
    example: "a move such as `B 2,7 -> 1,4`",
    effect: "moves amphipods",
    json_field: "moves",
    is_step: |line| WrittenMove::parse(line, line) != Ok(None),
};

/// A plan as somebody wrote it.
#[derive(Default)]
pub struct Written {
    pub moves: Vec<WrittenMove>,
    /// The pictures, for a plan that is drawn. It has no `moves` then.
    pub drawn: Option<Attempt>,
    /// Something to tell about the way in which it was read.
    pub remark: Option<&'static str>,
}

impl Steps for Written {
    type Puzzle = Burrow;

    const FORMS: &str = "a sequence of diagrams, moves such as `B 2,7 -> 1,4`";

    fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.drawn.is_none()
    }

    fn add_line(&mut self, source: &str, line: &str) -> Result<bool, ParseError> {
        let Some(step) = WrittenMove::parse(source, line)? else { return Ok(false) };
        self.moves.push(step);
        if self.moves.len() > MAX_MOVES { Err(past_limit(source, line)) } else { Ok(true) }
    }

    fn from_json(result: &Object) -> Result<Self> {
        Ok(Self { moves: json::from_json(result)?, ..Self::default() })
    }

    /// One claim for each attempt that is drawn in `source`.
    fn read_own_forms(input: &Burrow, source: &str, args: &Check) -> Result<Claims<Self>> {
        // A line of plan text may give the weights of a drawn plan too.
        let weights =
            lines(source).find_map(|line| numbers_after(WEIGHTS, None, line, line).ok()?);
        let weights = weights.filter(|weights| !weights.is_empty());
        let stated: Settings = weights.map(|weights| (WEIGHTS, weights)).into_iter().collect();
        let burrow = input.with_settings(&args.search.variant.settings)?.with_settings(&stated)?;
        let attempts =
            pictures::parse(source, &burrow).map_err(|error| Failure::at(&error, source))?;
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

    /// Pictures are comments in plan text, so the listed moves stand if they sort the burrow. If they do
    /// not, and there is a picture for at least every other move, the moves are only captions, perhaps
    /// in other coordinates.
    fn reconsider(
        mut listed: Claims<Self>,
        input: &Burrow,
        text: &str,
        args: &Check,
    ) -> Claims<Self> {
        let sorts = |claim: &Claim<Written>| {
            let play = |burrow: Burrow, step: &WrittenMove| {
                Some(WrittenMove { energy: None, ..*step }.play(&burrow).ok()?.1)
            };
            let part = claim.variant.part.or(args.search.variant.part).unwrap_or(1);
            let end =
                input.part(part).ok().and_then(|it| claim.steps.moves.iter().try_fold(it, play));
            end.is_some_and(|end| end.is_sorted())
        };
        if listed.iter().all(sorts) {
            return listed;
        }
        let mut drawn = Self::read_own_forms(input, text, args).unwrap_or_default();
        let attempts = drawn.iter().filter_map(|claim| claim.steps.drawn.as_ref());
        let pictures: usize = attempts.map(|attempt| attempt.pictures.len()).sum();
        let moves: usize = listed.iter().map(|claim| claim.steps.moves.len()).sum();
        if pictures > 1 && 2 * pictures >= moves {
            drawn[0].steps.remark =
                Some("The pictures are checked; the moves beside them are taken as notes.");
            return drawn;
        }
        if pictures > 0 {
            listed[0].steps.remark =
                Some("The moves are checked; the pictures are taken as comments.");
        }
        listed
    }

    /// The first line of `source` that is a picture or a count of steps, and why that is no plan.
    fn why_no_plan(source: &str) -> Option<(&str, String)> {
        if let Some(row) = amphipod::recognise(source).filter(|row| row.matches('#').count() > 1) {
            return Some((
                row,
                "the pictures show only the start, or another shape of burrow".into(),
            ));
        }
        let letter = || one_of::<_, _, ()>("ABCDEFabcdef");
        let count =
            alt((recognize((digit1, space0, letter())), recognize((letter(), space0, digit1))));
        let mut count = all_consuming(count);
        let first = lines(source).find_map(|line| {
            line.split([',', '+']).next().filter(|it| count.parse(it.trim()).is_ok())
        })?;
        let cause = "is ambiguous, since a count of steps does not say which amphipod goes where";
        Some((first, format!("{} {cause}", quote(first))))
    }
}
