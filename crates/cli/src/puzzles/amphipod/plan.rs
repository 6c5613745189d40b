//! The forms of an amphipod plan: JSON, written and read, and plan text.

use amphipod::pictures::Attempt;
use amphipod::{Cell, Kind, Move, WrittenMove};
use puzzle_kit::ParseError;
use puzzle_kit::text::quote;
use serde::{Deserialize, Serialize};

use crate::check::{Json, MAX_MOVES, Steps, past_limit};
use crate::failure::Failure;
use crate::profile::StepForm;

pub const FORM: StepForm = StepForm {
    example: "a move such as `B 2,7 -> 1,4`",
    effect: "moves amphipods",
    json_field: "moves",
    is_step: |line| WrittenMove::parse(line, line) != Ok(None),
};

#[derive(Serialize)]
pub struct PlanJson {
    moves: Vec<MoveJson>,
}

#[derive(Serialize, Deserialize)]
struct MoveJson {
    amphipod: char,
    from: [usize; 2],
    to: [usize; 2],
    energy: Option<u64>,
}

pub fn to_json(moves: &[Move]) -> PlanJson {
    let describe = |&Move { amphipod, from, to, energy }: &Move| MoveJson {
        amphipod: amphipod.letter(),
        from: [from.row, from.column],
        to: [to.row, to.column],
        energy: Some(energy),
    };
    PlanJson { moves: moves.iter().map(describe).collect() }
}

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
    fn add_line(&mut self, source: &str, line: &str) -> Result<bool, ParseError> {
        let step = WrittenMove::parse(source, line)?;
        self.moves.extend(step);
        if self.moves.len() > MAX_MOVES {
            Err(past_limit(source, line))
        } else {
            Ok(step.is_some())
        }
    }

    fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.drawn.is_none()
    }

    fn from_json(moves: Json) -> Result<Self, Failure> {
        let cell = |[row, column]: [usize; 2]| Cell { row, column };
        let step = |MoveJson { amphipod: letter, from, to, energy }: MoveJson| {
            let amphipod = Kind::from_letter(letter).ok_or_else(|| {
                Failure::new(format_args!("{} is no amphipod", quote(&letter.to_string())))
            })?;
            Ok(WrittenMove { amphipod, from: cell(from), to: cell(to), energy })
        };
        let moves = moves.parse::<Vec<MoveJson>>()?.into_iter().map(step);
        Ok(Self { moves: moves.collect::<Result<_, Failure>>()?, ..Self::default() })
    }
}
