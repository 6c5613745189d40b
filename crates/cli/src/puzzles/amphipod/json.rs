//! An amphipod plan in JSON, written and read.

use amphipod::{Cell, Kind, Move, WrittenMove};
use puzzle_kit::text::quote;
use serde::{Deserialize, Serialize};

use crate::check::Object;
use crate::failure::{Failure, Result};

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

/// A cell as JSON holds it.
pub fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.column]
}

pub fn to_json(moves: &[Move]) -> PlanJson {
    let describe = |&Move { amphipod, from, to, energy }: &Move| MoveJson {
        amphipod: amphipod.letter(),
        from: pair(from),
        to: pair(to),
        energy: Some(energy),
    };
    PlanJson { moves: moves.iter().map(describe).collect() }
}

pub fn from_json(result: &Object) -> Result<Vec<WrittenMove>> {
    let cell = |[row, column]: [usize; 2]| Cell { row, column };
    let step = |MoveJson { amphipod: letter, from, to, energy }: MoveJson| {
        let unknown = || Failure::new(format!("{} is no amphipod", quote(&letter.to_string())));
        let amphipod = Kind::from_letter(letter).ok_or_else(unknown)?;
        Ok(WrittenMove { amphipod, from: cell(from), to: cell(to), energy })
    };
    let moves: Option<Vec<MoveJson>> = result.get("moves")?;
    moves.into_iter().flatten().map(step).collect()
}
