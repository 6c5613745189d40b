//! The grammar of one line of a diagram.

use nom::bytes::complete::take_while;
use nom::character::complete::{char, satisfy};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};
use puzzle_kit::text::is_blank;

use crate::Kind;

/// The most characters that are read of a row. The widest legal one has 19.
pub const WIDEST: usize = 200;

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

/// Reads a trimmed line. Any character but `#` counts as a cell here, so that the diagram can say
/// what is wrong with it.
pub fn row(text: &str) -> Row<'_> {
    let cell = terminated(recognize(satisfy(|c| c != '#')), take_while(is_blank));
    let parsed = (walls, nom::multi::many_m_n(0, WIDEST, (cell, walls))).parse(text);
    let (left_walls, cells) = parsed.map_or((0, Vec::new()), |(_, parts)| parts);
    Row { text, left_walls, cells }
}

fn walls(input: &str) -> IResult<&str, usize> {
    many0_count((char('#'), take_while(is_blank))).parse(input)
}

fn is_cell(c: char) -> bool {
    c == '.' || Kind::from_letter(c).is_some()
}

/// Whether a trimmed line is meant as part of a diagram, however badly it is typed. A Markdown
/// title has a `#` too, but also a word or a number, and no cell between walls.
pub fn is_drawn(line: &str) -> bool {
    if !line.contains('#') {
        return false;
    }
    let walled_cell = |it: &[u8]| matches!(it, [b'#', b'.', _] | [b'#', b'$'..=b'~', b'#']);
    let is_prose = |word: &str| {
        word.contains(char::is_numeric)
            || (word.chars().nth(1).is_some() && !word.chars().all(is_cell))
    };
    let is_ornament = !line.contains(is_cell) && line.contains(|c| c != '#' && !is_blank(c));
    line.as_bytes().windows(3).any(walled_cell)
        || (!is_ornament && !line.split(|c: char| !c.is_alphanumeric()).any(is_prose))
}

/// Whether a line is a row of rooms that has lost its walls, such as `D C B A`.
pub fn is_bare_row(line: &str, rooms: usize) -> bool {
    let mut marks = line.chars().filter(|&c| !is_blank(c) && c != '|');
    marks.clone().count() == rooms && marks.all(is_cell)
}
