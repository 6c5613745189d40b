//! The grammar of one line of a diagram.

use nom::bytes::complete::take_while;
use nom::character::complete::{char, satisfy};
use nom::combinator::recognize;
use nom::multi::{many_m_n, many0_count};
use nom::sequence::terminated;
use nom::{IResult, Parser};
use puzzle_kit::text::{is_blank, quote};

use crate::Kind;

/// Reading a row stops after this many cells. The longest legal hallway has 17.
pub const MAX_CELLS: usize = 200;

/// A row, as the walls on its left and the cells after them.
pub struct Row<'a> {
    pub text: &'a str,
    pub left_walls: usize,
    /// Each cell, with the number of walls that follow it.
    pub cells: Vec<(&'a str, usize)>,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.left_walls + self.cells.iter().map(|(_, walls)| 1 + walls).sum::<usize>()
    }

    pub fn is_wall(&self) -> bool {
        self.cells.is_empty()
    }
}

/// What white space inside a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    Padding,
    EmptyCells,
}

/// Reads a trimmed line. Any character but `#` counts as a cell here, so that the caller can point
/// to the one that is wrong.
pub fn row(text: &str, spaces: Spaces) -> Row<'_> {
    let padding = || take_while(move |c| spaces == Spaces::Padding && is_blank(c));
    let walls = || many0_count((char('#'), padding()));
    let cell = terminated(recognize(satisfy(|c| c != '#')), padding());
    let parsed: IResult<_, _> = (walls(), many_m_n(0, MAX_CELLS, (cell, walls()))).parse(text);
    let (left_walls, cells) = parsed.map_or((0, Vec::new()), |(_, parts)| parts);
    Row { text, left_walls, cells }
}

fn is_cell(c: char) -> bool {
    c == '.' || Kind::from_letter(c).is_some()
}

pub fn is_cell_or_blank(c: char) -> bool {
    is_cell(c) || is_blank(c)
}

/// The amphipod that a one-character `cell` shows, if any.
pub fn kind_in(cell: &str) -> Option<Kind> {
    cell.chars().next().and_then(Kind::from_letter)
}

/// The message for a character that has no meaning in a diagram.
pub fn no_amphipod(cell: &str) -> String {
    format!("{} is no amphipod: expected a letter from A to F, `.` or `#`", quote(cell))
}

/// Whether a trimmed line looks like part of a diagram, well formed or not.
///
/// It does if it has a cell next to a wall, as in `#.` or `#A#`. Any other line with a `#` does
/// too, unless it has a word or a number, like `# Day 23`, or is a ruler, like `# -----`.
pub fn is_drawn(line: &str) -> bool {
    if !line.contains('#') {
        return false;
    }
    let walled_cell = |it: &[u8]| matches!(it, [b'#', b'.', _] | [b'#', b'$'..=b'~', b'#']);
    let is_prose = |word: &str| {
        word.contains(char::is_numeric)
            || (word.chars().nth(1).is_some() && !word.chars().all(is_cell))
    };
    let is_ruler = !line.contains(is_cell) && line.contains(|c| c != '#' && !is_blank(c));
    line.as_bytes().windows(3).any(walled_cell)
        || (!is_ruler && !line.split(|c: char| !c.is_alphanumeric()).any(is_prose))
}

/// Whether a line is a row of rooms that has lost its walls, such as `D C B A`.
pub fn is_bare_row(line: &str, rooms: usize) -> bool {
    let mut marks = line.chars().filter(|&c| !is_blank(c) && c != '|');
    marks.clone().count() == rooms && marks.all(is_cell)
}
