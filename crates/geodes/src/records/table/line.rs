//! One line of a table: its numbers, and the names of its columns.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{alpha1, anychar, char, digit1, i32, one_of, space0};
use nom::combinator::{iterator, opt, recognize, value, verify};
use nom::multi::{fold_many_m_n, many_m_n};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};
use puzzle_kit::text::is_blank;

use crate::Mineral;
use crate::records::words::{
    is_any, is_minute_word, is_robot_word, is_stock_word, mineral_named, words,
};

/// The most numbers that are read of a line: enough for a table that has a column for each minute.
const MAX_NUMBERS: usize = 1_100;
/// The most column names that are read of a line.
const MAX_LABELS: usize = 32;
/// The words, besides minerals, minutes, robots and stock, that a row may have.
const ROW_WORDS: &[&str] = &[
    "build",
    "built",
    "buy",
    "wait",
    "waiting",
    "none",
    "nothing",
    "idle",
    "after",
    "end",
    "of",
    "at",
    "and",
    "start",
    "blueprint",
];

/// What a column holds, according to its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Blueprint,
    Minute,
    /// The name says that it counts robots.
    Robots(Mineral),
    /// The name is only a mineral's, so it may count robots or stock.
    Amount(Mineral),
}

impl Label {
    pub fn mineral(self) -> Option<Mineral> {
        match self {
            Self::Robots(mineral) | Self::Amount(mineral) => Some(mineral),
            Self::Blueprint | Self::Minute => None,
        }
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Number(i32),
    /// A number for each mineral, from a [`map`].
    Map([i32; 4]),
    Word(&'a str),
    /// `#`, `//` or an arrow, which may begin a note.
    NoteSign,
    Other,
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let joined = recognize((digit1, many_m_n(1, 2, (one_of("-:/."), digit1))));
    let is_date_or_time = |text: &str| {
        text.split(['-', ':', '/', '.']).any(|part| part.len() == 4 && part != "0000")
            || text.split(':').nth(1).is_some_and(|part| part.len() == 2)
    };
    // Spreadsheets and numerical libraries may write 2 as `2.0` or `2.0e+00`.
    let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
    let number = recognize((opt(char('-')), digit1, opt((char('.'), digit1)), opt(exponent)));
    let number = number.map(|text: &str| match text.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 => Token::Number(number as i32),
        _ => Token::Word(text),
    });
    alt((
        map.map(Token::Map),
        verify(joined, is_date_or_time).map(Token::Word),
        // A hyphen right after a number is a separator, not the sign of the next.
        terminated(number, opt(char('-'))),
        take_while1(char::is_alphabetic).map(Token::Word),
        value(Token::NoteSign, alt((tag("#"), tag("//"), tag("<-"), tag("←")))),
        value(Token::Other, anychar),
    ))
    .parse(input)
}

/// A printed map such as `{'clay': 2, 'ore': 1}`. A hash map has its keys in any order, and a
/// counter leaves out those that are 0. Without ore it is only a note.
fn map(input: &str) -> IResult<&str, [i32; 4]> {
    let quoted = |name| delimited((space0, opt(one_of("'\""))), name, (opt(one_of("'\"")), space0));
    let key =
        quoted(alpha1).map_opt(mineral_named).map_opt(|(it, is_robots)| (!is_robots).then_some(it));
    let entry = (key, one_of(":="), delimited(space0, i32, space0), opt(char(',')));
    let add = |mut map: [Option<i32>; 4], (mineral, _, count, _): (Mineral, _, i32, _)| {
        map[mineral] = Some(count);
        map
    };
    delimited(char('{'), fold_many_m_n(1, 4, entry, || [None; 4], add), char('}'))
        .map_opt(|map| map[Mineral::Ore].and(Some(map.map(Option::unwrap_or_default))))
        .parse(input)
}

/// A line of text, read as if it were a row or a header.
#[derive(Default)]
pub struct Line<'a> {
    pub text: &'a str,
    /// Its line in the file, counted from 1.
    pub number: usize,
    /// Its numbers, up to a note on the right.
    pub numbers: Vec<i32>,
    pub labels: Vec<Label>,
    /// The first word ahead of the fourth number that a table has no use for.
    pub stray_word: Option<&'a str>,
    /// The robot that is named between its first two numbers, as in a column of builds.
    pub build: Option<Mineral>,
    /// The place among its words of the first one for robots, and of the first one for stock.
    pub robots_at: Option<usize>,
    pub stock_at: Option<usize>,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str) -> Self {
        let mut line = Self { text, number, ..Self::default() };
        let mut is_after_mineral = false;
        for (index, token) in iterator(text, token).enumerate() {
            let is_full_row = line.numbers.len() >= 4;
            match token {
                _ if line.numbers.len() >= MAX_NUMBERS => break,
                Token::Map(numbers) => {
                    line.numbers.extend(numbers);
                    line.labels.extend(Mineral::ALL.map(Label::Amount));
                }
                Token::Number(number) => line.numbers.push(number),
                Token::NoteSign if is_full_row => break,
                Token::Word(word) if !line.add_word(word, index, is_after_mineral) => {
                    if is_full_row {
                        break;
                    }
                    line.stray_word.get_or_insert(word);
                }
                Token::Word(_) => {}
                Token::NoteSign | Token::Other => continue,
            }
            is_after_mineral = matches!(token, Token::Word(it) if mineral_named(it).is_some());
        }
        line
    }

    /// Notes what `word` says about the columns, and returns whether a table has a use for it.
    fn add_word(&mut self, word: &str, index: usize, is_after_mineral: bool) -> bool {
        let label = if let Some((mineral, is_robots)) = mineral_named(word) {
            self.build = self.build.or((self.numbers.len() == 1).then_some(mineral));
            if is_robots { Label::Robots(mineral) } else { Label::Amount(mineral) }
        } else if is_minute_word(word) {
            Label::Minute
        } else if is_any(word, &["blueprint"]) {
            Label::Blueprint
        } else if is_robot_word(word) {
            self.robots_at.get_or_insert(index);
            if let Some(last @ &mut Label::Amount(mineral)) = self.labels.last_mut()
                && is_after_mineral
            {
                *last = Label::Robots(mineral);
            }
            return true;
        } else if is_stock_word(word) {
            self.stock_at.get_or_insert(index);
            return true;
        } else {
            return is_any(word, ROW_WORDS);
        };
        let is_repeat = label.mineral().is_none() && self.labels.contains(&label);
        self.labels.extend((!is_repeat && self.labels.len() < MAX_LABELS).then_some(label));
        true
    }

    /// Whether it names every mineral, as a header does, or a row such as `ore=1 clay=0 …`.
    pub fn names_all_minerals(&self) -> bool {
        Mineral::ALL.iter().all(|&it| self.labels.iter().any(|label| label.mineral() == Some(it)))
    }
}

/// The names of a table's columns.
#[derive(Clone)]
pub struct Header {
    pub labels: Vec<Label>,
    /// Whether there is a column that names the robot built in each minute.
    pub has_builds: bool,
    cells: Option<Cells>,
}

/// The layout of a header in which a delimiter sets off each name.
#[derive(Clone)]
struct Cells {
    delimiter: char,
    /// For each cell, whether it has a label.
    is_labelled: Vec<bool>,
}

impl Header {
    /// The header in `line`, if it is one. The line `above` may name groups of four columns.
    pub fn new(line: &Line, above: Option<&Line>) -> Option<Self> {
        if !line.numbers.is_empty() || !line.names_all_minerals() {
            return None;
        }
        let mut labels = line.labels.clone();
        let groups =
            [Some(line), above].into_iter().flatten().find_map(|it| it.robots_at.zip(it.stock_at));
        if let Some((robots_at, stock_at)) = groups
            && !labels.iter().any(|label| matches!(label, Label::Robots(_)))
        {
            let amounts = labels.iter_mut().filter(|label| label.mineral().is_some());
            for label in amounts.skip(if robots_at < stock_at { 0 } else { 4 }).take(4) {
                *label = label.mineral().map_or(*label, Label::Robots);
            }
        }
        let cells = ['\t', '|', ';', ','].into_iter().find_map(|delimiter| {
            let cells = line.text.split(delimiter).take(2 * MAX_LABELS);
            let is_labelled: Vec<bool> =
                cells.map(|it| !Line::new(0, it).labels.is_empty()).collect();
            let count = is_labelled.iter().filter(|&&it| it).count();
            (count == labels.len()).then_some(Cells { delimiter, is_labelled })
        });
        let has_builds = words(line.text)
            .take_while(|word| mineral_named(word).is_none())
            .any(|word| is_any(word, &["build", "built", "builds", "action"]));
        Some(Self { labels, has_builds, cells })
    }

    /// The numbers in the labelled cells of `row`, if it is laid out like this header. Other cells
    /// may then hold anything, and an empty count is 0.
    pub fn numbers_by_cell(&self, row: &str) -> Option<Vec<i32>> {
        let Cells { delimiter, is_labelled } = self.cells.as_ref()?;
        let cells: Vec<&str> = row.split(*delimiter).take(is_labelled.len() + 1).collect();
        if cells.len() != is_labelled.len() || !row.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let number =
            |((cell, _), label): ((&&str, &bool), &Label)| match *Line::new(0, cell).numbers {
                [number] => words(cell).all(is_minute_word).then_some(number),
                [] if label.mineral().is_some() => {
                    cell.chars().all(|c| is_blank(c) || "-\"".contains(c)).then_some(0)
                }
                _ => None,
            };
        // A first column without a name may number the minutes.
        let first_label = is_labelled.iter().position(|&it| it)?;
        let index = (cells[..first_label].iter())
            .find_map(|cell| Line::new(0, cell).numbers.pop())
            .filter(|_| !self.labels.contains(&Label::Minute));
        let labelled = cells.iter().zip(is_labelled).filter(|(_, is_labelled)| **is_labelled);
        index.map(Some).into_iter().chain(labelled.zip(&self.labels).map(number)).collect()
    }
}
