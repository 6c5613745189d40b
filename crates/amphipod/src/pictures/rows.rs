//! Finds the rows of pictures in one line of text, among notes and other pictures.
//!
//! The burrow's shape is known, so a row is recognised by its number of cells. It may be drawn in
//! any of these ways:
//!
//! ```text
//! #...B.......#     ###B#C#.#D###                as the puzzle does
//! #   B       #     ###B#C# #D###                with spaces for empty cells
//! # . . . B . …     # # # B # C # . # D # # #    spaced out
//! ### .  * [B] …    ### B ### C ### * ### D ###  as `statewalk explain` does
//! ```

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{eof, not, opt, recognize, value, verify};
use nom::multi::{count, many_m_n, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use puzzle_kit::text::is_blank;

use crate::parse::no_amphipod;
use crate::{Kind, Shape};

/// Who stands in each cell, in reading order.
pub type Cells = Vec<Option<Kind>>;

/// One line of one picture.
pub enum Row {
    Wall,
    Hallway(Cells),
    Rooms(Cells),
    /// It looks like a row, but is none of this burrow's, for the given reason.
    Malformed(String),
}

/// A row, and where it is in its line.
pub struct Found<'a> {
    pub row: Row,
    pub text: &'a str,
    /// The screen column of its middle. That is about the same for all rows of one picture.
    pub middle: usize,
    /// The screen columns that it covers.
    pub width: usize,
}

/// The rows in `line`, from left to right.
pub fn rows(line: &str, shape: Shape) -> impl Iterator<Item = Found<'_>> {
    let (mut rest, mut column) = (line, 0);
    std::iter::from_fn(move || {
        loop {
            let (note, here) = rest.split_at(rest.find('#')?);
            let (after, row) = match row(here, shape) {
                Ok((after, row)) => (after, Some(row)),
                Err(_) => (here.trim_start_matches('#'), None),
            };
            let text = &here[..here.len() - after.len()];
            let left = column_after(column, note);
            (rest, column) = (after, column_after(left, text));
            if let Some(row) = row {
                return Some(Found {
                    row,
                    text,
                    middle: left.midpoint(column),
                    width: column - left,
                });
            }
        }
    })
}

/// The screen column after `text`, if it starts in `column`.
fn column_after(column: usize, text: &str) -> usize {
    const TAB: usize = 8;
    text.chars().fold(column, |at, c| if c == '\t' { (at / TAB + 1) * TAB } else { at + 1 })
}

fn row(input: &str, shape: Shape) -> IResult<&str, Row> {
    let (cells, rooms) = (shape.hallway_len(), shape.rooms());
    let padded_hallway = delimited(walls, count(padded_cell, cells), walls);
    // A comment sign and an indent are not a hallway of spaces: more of a picture follows them.
    let more = alt((char('#'), preceded(mark, one_of("#."))));
    let tight_hallway =
        delimited(alt((tag("##"), tag("#"))), count(tight_cell, cells), (char('#'), not(more)));

    let spaced_walls = recognize((char('#'), many_m_n(1, 4, (satisfy(is_blank), char('#')))));
    let padded_room = terminated(padded_cell, alt((tag("###"), tag("#"))));
    let padded_rooms = preceded(alt((spaced_walls, walls)), count(padded_room, rooms));
    // If another room follows, the first `#` was a comment sign. A blank one must end the line,
    // since it could be the start of a note.
    let end_of_rooms = || (not((mark, char('#'))), not((tag(" #"), eof)), opt(walls));
    let tight_room = || terminated(tight_cell, char('#'));
    let tight_rooms = || delimited(walls, count(tight_room(), rooms), end_of_rooms());
    // Only a tight row of nothing but spaces can be the start of a spaced-out row or wall.
    let is_occupied = |cells: &Cells| cells.iter().any(Option::is_some);

    // The bottom wall is the shortest.
    let solid_wall = verify(walls, |wall: &str| wall.len() > 2 * rooms);
    let spaced_wall = verify(
        preceded(char('#'), many1_count((satisfy(is_blank), char('#')))),
        |&more: &usize| more >= 2 * rooms,
    );
    alt((
        alt((padded_hallway, tight_hallway)).map(Row::Hallway),
        verify(tight_rooms(), is_occupied).map(Row::Rooms),
        terminated(padded_rooms, end_of_rooms()).map(Row::Rooms),
        spaced_wall.map(|_| Row::Wall),
        tight_rooms().map(Row::Rooms),
        malformed_rooms.map(|found| malformed(&found, rooms, "rooms")),
        malformed_hallway.map(|found| malformed(&found, cells, "hallway cells")),
        solid_wall.map(|_| Row::Wall),
    ))
    .parse(input)
}

fn walls(input: &str) -> IResult<&str, &str> {
    take_while1(|c| c == '#').parse(input)
}

/// A letter, or a sign for an empty cell. `explain` draws the mover's route in stars.
fn is_mark(c: char) -> bool {
    matches!(c, '.' | '*' | '_' | '·') || Kind::from_letter(c).is_some()
}

fn mark(input: &str) -> IResult<&str, Option<Kind>> {
    satisfy(is_mark).map(Kind::from_letter).parse(input)
}

/// A cell that is one character wide, so that a space is an empty cell.
fn tight_cell(input: &str) -> IResult<&str, Option<Kind>> {
    alt((mark, value(None, satisfy(is_blank)))).parse(input)
}

/// A cell with any white space around it, and perhaps with brackets that point out the mover.
fn padded_cell(input: &str) -> IResult<&str, Option<Kind>> {
    let bracketed = delimited(one_of("[(<"), mark, one_of("])>"));
    delimited(take_while(is_blank), alt((mark, bracketed)), take_while(is_blank)).parse(input)
}

/// Two or more single characters between walls, such as `#A#X#`.
fn malformed_rooms(input: &str) -> IResult<&str, Vec<char>> {
    let cells = many_m_n(2, 100, terminated(satisfy(|c| c != '#'), char('#')));
    let looks_drawn = |cells: &[char]| !is_blank(cells[0]) && cells.iter().any(|&c| is_mark(c));
    verify(preceded(walls, cells), looks_drawn).parse(input)
}

/// Three or more dots between two walls, with no white space, such as `#..X....#`.
fn malformed_hallway(input: &str) -> IResult<&str, Vec<char>> {
    let cells = many_m_n(3, 100, satisfy(|c| c != '#' && !is_blank(c)));
    let looks_drawn = |cells: &[char]| cells.iter().filter(|&&c| c == '.').count() >= 3;
    verify(delimited(walls, cells, walls), looks_drawn).parse(input)
}

fn malformed(found: &[char], expected: usize, name: &str) -> Row {
    Row::Malformed(match found.iter().find(|&&c| !is_mark(c) && !is_blank(c)) {
        Some(unknown) => no_amphipod(&unknown.to_string()),
        None => format!(
            "this row has {} {name} between walls, but the input's burrow has {expected}",
            found.len()
        ),
    })
}
