//! From a diagram to a burrow.

mod position;
mod row;

use std::str::FromStr;

use puzzle_kit::text::{is_blank, lines};

use crate::rules::MAX_DEPTH;
use crate::{Burrow, ParseError, Position, Shape};
pub(crate) use position::position;
pub(crate) use row::no_amphipod;
use row::{Row, Spaces, is_bare_row, is_cell_or_blank, is_drawn, kind_in, row};

/// Reads the one diagram in `text`.
///
/// Letter case, white space, line ends and other text around the diagram make no difference. An
/// empty cell is a dot or a space. A line that looks like part of a diagram and is malformed is an
/// error, so that a typing mistake is never skipped.
///
/// # Errors
///
/// If there is not exactly one diagram, or it is malformed, impossible or past the limits of a
/// [`Shape`].
pub fn parse(text: &str) -> Result<Burrow, ParseError> {
    let read = |spaces: Spaces| Reader { text, spaces }.burrow();
    read(Spaces::Padding)
        .or_else(|error| if has_blank_cells(text) { read(Spaces::EmptyCells) } else { Err(error) })
}

/// Whether spaces may stand for empty cells: some row has one where a cell could be, and the walls
/// are not spaced out.
fn has_blank_cells(text: &str) -> bool {
    let mut drawn = lines(text).filter(|line| is_drawn(line));
    drawn.next().is_some_and(|top| !top.contains(is_blank))
        && drawn.any(|line| {
            row(line, Spaces::EmptyCells).cells.len() > row(line, Spaces::Padding).cells.len()
        })
}

impl FromStr for Burrow {
    type Err = ParseError;

    /// The same as [`parse`].
    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text)
    }
}

/// The first line of `text` that looks like a diagram's row of cells, well formed or not.
#[must_use]
pub fn recognise(text: &str) -> Option<&str> {
    let has_cells = |line: &&str| is_drawn(line) && !row(line, Spaces::Padding).is_wall();
    text.contains('#').then(|| lines(text).find(has_cells))?
}

/// Reads a diagram from the top down.
struct Reader<'a> {
    /// The whole text, so that errors can give their line and column.
    text: &'a str,
    spaces: Spaces,
}

impl<'a> Reader<'a> {
    fn burrow(&self) -> Result<Burrow, ParseError> {
        let mut lines = lines(self.text);
        let (top, hallway) = self.hallway(&mut lines)?;
        let rows = self.room_rows(&mut lines, &hallway)?;
        let shape = self.shape(&top, &hallway, &rows)?;
        let position = self.position(shape, &hallway, &rows)?;
        self.check_no_more_rows(lines)?;
        Ok(Burrow::new(shape, position))
    }

    fn refuse<T>(&self, at: &str, message: impl Into<String>) -> Result<T, ParseError> {
        Err(ParseError::at(self.text, at, message))
    }

    fn breaks_off<T>(&self, last: &str, missing: &str) -> Result<T, ParseError> {
        self.refuse(&last[last.len()..], format!("the diagram breaks off here: {missing}"))
    }

    /// The top wall and the hallway, which is the first row with cells.
    fn hallway(
        &self,
        lines: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(Row<'a>, Row<'a>), ParseError> {
        let mut top: Option<Row> = None;
        for next in lines.filter(|line| is_drawn(line)).map(|line| row(line, self.spaces)) {
            if next.is_wall() {
                top = Some(next);
                continue;
            }
            self.check_cells_and_ends(&next)?;
            let Some(top) = top else {
                return self.refuse(next.text, "the wall above the hallway is missing");
            };
            if next.left_walls != 1 || next.width() != next.cells.len() + 2 {
                return self
                    .refuse(next.text, "expected the hallway here, such as `#...........#`");
            }
            return Ok((top, next));
        }
        match top {
            Some(top) => self.breaks_off(top.text, "the hallway is missing"),
            None => Err(ParseError::nothing_found(self.text, "burrow")),
        }
    }

    /// The rows of the rooms, down to the bottom wall.
    fn room_rows(
        &self,
        lines: &mut impl Iterator<Item = &'a str>,
        hallway: &Row<'a>,
    ) -> Result<Vec<Row<'a>>, ParseError> {
        let mut rows: Vec<Row> = Vec::new();
        for line in lines {
            let rooms = rows.first().map(|first| first.cells.len());
            if !is_drawn(line) {
                if rooms.is_some_and(|rooms| is_bare_row(line, rooms)) {
                    return self.refuse(line, "this row of the rooms has no walls");
                }
                continue;
            }
            let next = row(line, self.spaces);
            if next.is_wall() {
                return match rooms {
                    None => self.refuse(line, "expected the rooms here, such as `###B#C#B#D###`"),
                    Some(rooms) if next.width() <= 2 * rooms => {
                        self.breaks_off(line, "the bottom wall is too short")
                    }
                    Some(_) => Ok(rows),
                };
            }
            self.check_room_row(&next, rooms)?;
            if rows.len() == MAX_DEPTH {
                return self
                    .refuse(line, format!("the rooms are deeper than the limit of {MAX_DEPTH}"));
            }
            rows.push(next);
        }
        match rows.last() {
            Some(last) => self.breaks_off(last.text, "the bottom wall is missing"),
            None => self.breaks_off(hallway.text, "the rooms are missing"),
        }
    }

    /// Checks a row of rooms, given the number of `rooms` in the rows above it, if there are any.
    fn check_room_row(&self, row: &Row, rooms: Option<usize>) -> Result<(), ParseError> {
        self.check_cells_and_ends(row)?;
        let found = row.cells.len();
        if let Some(&(cell, _)) = row.cells[..found - 1].iter().find(|(_, walls)| *walls != 1) {
            return self.refuse(cell, "expected exactly one wall between this room and the next");
        }
        match rooms {
            Some(rooms) if found < rooms => {
                self.breaks_off(row.text, &format!("this row has {found} of the {rooms} rooms"))
            }
            Some(rooms) if found > rooms => {
                self.refuse(row.cells[rooms].0, format!("the first row has only {rooms} rooms"))
            }
            _ => Ok(()),
        }
    }

    /// Checks that a row holds only cells, with a wall at each end.
    fn check_cells_and_ends(&self, row: &Row) -> Result<(), ParseError> {
        if let Some((cell, _)) =
            row.cells.iter().find(|(cell, _)| !cell.starts_with(is_cell_or_blank))
        {
            self.refuse(cell, no_amphipod(cell))
        } else if row.cells.len() == row::MAX_CELLS {
            self.refuse(
                row.text,
                "this row is wider than the limit of 6 rooms and 17 hallway cells",
            )
        } else if row.left_walls == 0 {
            self.refuse(&row.text[..0], "the wall at the start of this row is missing")
        } else if row.cells.last().is_some_and(|(_, walls)| *walls == 0) {
            self.breaks_off(row.text, "the wall at the end of this row is missing")
        } else {
            Ok(())
        }
    }

    /// The first row of rooms is as wide as the hallway, so its walls show where the rooms lie,
    /// however the lines are indented.
    fn shape(&self, top: &Row, hallway: &Row, rows: &[Row]) -> Result<Shape, ParseError> {
        let (first, width) = (&rows[0], hallway.width());
        for (row, name) in [(top, "the top wall"), (first, "the first row of rooms")] {
            if row.width() != width {
                let found = row.width();
                let message = format!("{name} is {found} wide, but the hallway's row is {width}");
                return self.refuse(row.text, message);
            }
        }
        let right_walls = first.cells.last().map_or(0, |&(_, walls)| walls);
        Shape::new(first.cells.len(), rows.len(), [first.left_walls - 1, right_walls - 1])
            .or_else(|error| self.refuse(first.text, error.to_string()))
    }

    fn position(&self, shape: Shape, hallway: &Row, rows: &[Row]) -> Result<Position, ParseError> {
        let cells = hallway.cells.iter().chain(rows.iter().flat_map(|row| &row.cells));
        position(shape, cells.map(|&(cell, _)| (cell, kind_in(cell))))
            .or_else(|(cell, cause)| self.refuse(cell.unwrap_or(rows[0].text), cause))
    }

    fn check_no_more_rows(&self, lines: impl Iterator<Item = &'a str>) -> Result<(), ParseError> {
        let mut wall: Option<&str> = None;
        for next in lines.filter(|line| is_drawn(line)).map(|line| row(line, self.spaces)) {
            match wall {
                _ if next.is_wall() => wall = Some(next.text),
                Some(top) => {
                    return self.refuse(top, "a second diagram starts here; give one to a file");
                }
                None => {
                    return self.refuse(next.text, "this row is below the diagram's bottom wall");
                }
            }
        }
        Ok(())
    }
}
