//! A move as text, such as `B 2,7 -> 1,4`: printed, and read back.

use std::fmt;

use nom::Parser;
use nom::combinator::opt;
use puzzle_kit::words::{end, number, word};

use crate::{Burrow, Cell, Kind, Move, ParseError, Rule};

/// A move as somebody wrote it. It may be illegal, and need not give its energy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WrittenMove {
    /// Who walks.
    pub amphipod: Kind,
    /// Where it starts.
    pub from: Cell,
    /// Where it stops.
    pub to: Cell,
    /// What the walk is said to cost.
    pub energy: Option<u64>,
}

impl WrittenMove {
    /// Reads `line`, a slice of `text`: a letter, two cells and perhaps an energy. Returns `None` if
    /// the line has another form.
    ///
    /// ```
    /// let line = "b (2, 7) to (1, 4)";
    /// let step = amphipod::WrittenMove::parse(line, line)?.unwrap();
    /// assert_eq!(step.to_string(), "B 2,7 -> 1,4");
    /// # Ok::<(), amphipod::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a row, a column or the energy is not a whole number.
    pub fn parse(text: &str, line: &str) -> Result<Option<Self>, ParseError> {
        let letter = word.map_opt(|word| Kind::from_letter(word.parse().ok()?));
        let mut grammar = (letter, (word, word), (word, word), opt(word), end);
        let Ok((_, (amphipod, from, to, energy, ()))) = grammar.parse(line) else {
            return Ok(None);
        };
        let cell = |(row, column): (&str, &str)| -> Result<Cell, ParseError> {
            Ok(Cell { row: number(text, row)?, column: number(text, column)? })
        };
        let (from, to) = (cell(from)?, cell(to)?);
        let energy = energy.map(|it| number(text, it)).transpose()?;
        Ok(Some(Self { amphipod, from, to, energy }))
    }

    /// This move with its energy, and the burrow after it.
    ///
    /// # Errors
    ///
    /// The rule that it breaks in `burrow`.
    pub fn play(self, burrow: &Burrow) -> Result<(Move, Burrow), Rule> {
        let Self { amphipod, from, to, energy } = self;
        let (actual, _) = burrow.walk(from, to)?;
        let step = Move { amphipod, from, to, energy: energy.unwrap_or(actual.energy) };
        Ok((step, burrow.play(&step)?))
    }
}

impl From<Move> for WrittenMove {
    fn from(Move { amphipod, from, to, energy }: Move) -> Self {
        Self { amphipod, from, to, energy: Some(energy) }
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} -> {}", self.amphipod, self.from, self.to)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        WrittenMove::from(*self).fmt(f)
    }
}
