//! From a diagram to a burrow.

mod row;

use std::str::FromStr;

use puzzle_kit::text::{lines, quote};

use crate::rules::{MAX_DEPTH, Place};
use crate::{Burrow, Kind, ParseError, Position, Shape};
use row::{Row, is_bare_row, is_drawn, row};

/// Reads the one diagram in `text`.
///
/// Letter case, white space, line ends and other text around the diagram make no difference. A line
/// that looks like part of a diagram must be one.
///
/// # Errors
///
/// If there is not exactly one diagram, or it is malformed, impossible or past the limits of a
/// [`Shape`].
pub fn parse(text: &str) -> Result<Burrow, ParseError> {
    let reader = Reader { text };
    let mut lines = lines(text);
    let (top, hallway) = reader.hallway(&mut lines)?;
    let rows = reader.room_rows(&mut lines, &hallway)?;
    let shape = reader.shape(&top, &hallway, &rows)?;
    let position = reader.position(shape, &hallway, &rows)?;
    reader.nothing_more(lines)?;
    Ok(Burrow::new(shape, position))
}

impl FromStr for Burrow {
    type Err = ParseError;

    /// The same as [`parse`].
    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text)
    }
}

/// The first line of `text` that is meant as a row of cells in a diagram, legal or not.
#[must_use]
pub fn recognise(text: &str) -> Option<&str> {
    text.contains('#').then(|| lines(text).find(|line| is_drawn(line) && !row(line).is_wall()))?
}

/// Holds the whole text, so that errors can be placed in it.
struct Reader<'a> {
    text: &'a str,
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, at: &str, message: impl Into<String>) -> Result<T, ParseError> {
        Err(ParseError::at(self.text, at, message))
    }

    fn breaks_off<T>(&self, last: &str, missing: &str) -> Result<T, ParseError> {
        self.refuse(&last[last.len()..], format!("the diagram breaks off here: {missing}"))
    }

    /// The first row with cells, and the wall above it.
    fn hallway(
        &self,
        lines: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(Row<'a>, Row<'a>), ParseError> {
        let mut top: Option<Row> = None;
        for next in lines.filter(|line| is_drawn(line)).map(row) {
            if next.is_wall() {
                top = Some(next);
                continue;
            }
            self.closed(&next)?;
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
            let next = row(line);
            if next.is_wall() {
                return match rooms {
                    None => self.refuse(line, "expected the rooms here, such as `###B#C#B#D###`"),
                    Some(rooms) if next.width() <= 2 * rooms => {
                        self.breaks_off(line, "the bottom wall is too short")
                    }
                    Some(_) => Ok(rows),
                };
            }
            self.room_row(&next, rooms)?;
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

    fn room_row(&self, row: &Row, rooms: Option<usize>) -> Result<(), ParseError> {
        self.closed(row)?;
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
    fn closed(&self, row: &Row) -> Result<(), ParseError> {
        row.cells.iter().try_for_each(|(cell, _)| self.amphipod(cell).map(drop))?;
        if row.cells.len() == row::WIDEST {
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

    fn amphipod(&self, cell: &str) -> Result<Option<Kind>, ParseError> {
        match cell.chars().next().and_then(Kind::from_letter) {
            None if cell != "." => self.refuse(
                cell,
                format!(
                    "{} is no amphipod: expected a letter from A to F, `.` or `#`",
                    quote(cell)
                ),
            ),
            kind => Ok(kind),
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
        let places = (1..=shape.hallway_len()).map(|column| Place::Hallway { column });
        let cells = hallway.cells.iter().chain(rows.iter().flat_map(|row| &row.cells));
        let mut position = Position::default();
        let mut counts = vec![0; shape.rooms()];
        let mut one_too_many: Option<&str> = None;
        for (place, &(cell, _)) in places.chain(shape.room_places()).zip(cells) {
            match (place, self.amphipod(cell)?) {
                (Place::Room { room, .. }, None) if position.top(room).is_some() => {
                    return self.refuse(cell, "there is an empty cell below an amphipod");
                }
                (_, None) => {}
                (Place::Hallway { column }, _) if shape.room_at(column).is_some() => {
                    return self.refuse(cell, "no amphipod may stop on the cell outside a room");
                }
                (_, Some(kind)) => {
                    let Some(count) = counts.get_mut(kind.home()) else {
                        let last = Kind::of_room(shape.rooms() - 1);
                        let message =
                            format!("{} has no room: the rooms are A to {last}", quote(cell));
                        return self.refuse(cell, message);
                    };
                    *count += 1;
                    one_too_many = one_too_many.or((*count > shape.depth()).then_some(cell));
                    position.set(place, Some(kind));
                }
            }
        }
        match miscount(&counts, shape.depth()) {
            Some(message) => self.refuse(one_too_many.unwrap_or(rows[0].text), message),
            None => Ok(position),
        }
    }

    fn nothing_more(&self, lines: impl Iterator<Item = &'a str>) -> Result<(), ParseError> {
        let mut wall: Option<&str> = None;
        for next in lines.filter(|line| is_drawn(line)).map(row) {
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

/// Says which kinds have too many or too few amphipods, if any do.
fn miscount(counts: &[usize], depth: usize) -> Option<String> {
    let wrong = counts.iter().enumerate().filter(|&(_, &count)| count != depth);
    let describe = |(room, &count): (usize, &usize)| {
        format!(
            "too {} {} ({count})",
            if count > depth { "many" } else { "few" },
            Kind::of_room(room)
        )
    };
    let faults: Vec<String> = wrong.map(describe).collect();
    (!faults.is_empty())
        .then(|| format!("each kind needs {depth}, but there are {}", faults.join(" and ")))
}
