//! Plans that are kept as a sequence of diagrams.
//!
//! [`parse`] finds the pictures among a text's notes, and [`Attempt::follow`] finds the moves that
//! lead from each to the next.
//!
//! ```
//! let start = amphipod::parse("#######\n#.....#\n##B#A##\n #####")?;
//! let notes = "
//!     // #######      #######
//!     // #....A#  ->  #.....#   B goes straight home, and then A
//!     // ##B#.##      ##A#B##
//!     //  #####        #####
//! ";
//! let attempts = amphipod::pictures::parse(notes, &start)?;
//! let trace = attempts[0].follow(&Default::default());
//! assert_eq!(trace.arrivals, [1, 3]);
//! assert_eq!(trace.moves[1].to_string(), "B 2,2 -> 2,4");
//! # Ok::<(), amphipod::ParseError>(())
//! ```

mod between;
mod captions;
mod drawings;
mod follow;
mod order;
mod rows;

use std::fmt;

pub use between::moves_between;
pub use follow::{Interruption, Trace};

use crate::parse::position;
use crate::{Burrow, Kind, ParseError, Shape};
use captions::Caption;
use drawings::Drawing;
use rows::Cells;

/// The pictures of one try at sorting a burrow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// 2 if the pictures show the unfolded burrow, and otherwise 1.
    pub part: u8,
    /// The burrow of that part. If the pictures have the captions of `statewalk explain`, it has
    /// the weights that those imply.
    pub start: Burrow,
    /// The pictures in the order of play. The first need not show the start.
    pub pictures: Vec<Picture>,
}

/// One diagram of an [`Attempt`]. It prints as `picture 4 (line 19)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its place among all pictures of the text, counted from 1.
    pub number: usize,
    /// Its first line, counted from 1.
    pub line: usize,
    cells: Cells,
    caption: Option<Caption>,
}

impl Picture {
    /// The burrow `start` with this picture's position, or why the rules allow no such position.
    fn burrow(&self, start: &Burrow) -> Result<Burrow, String> {
        let labelled = start.shape.places().map(|it| start.shape.cell(it)).zip(self.cells.clone());
        let mut burrow = *start;
        burrow.position = position(start.shape, labelled).map_err(|(cell, cause)| match cell {
            Some(cell) => format!("{cause} (see cell {cell})"),
            None => cause,
        })?;
        Ok(burrow)
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "picture {} (line {})", self.number, self.line)
    }
}

/// Reads every attempt at `burrow` that is drawn in `text`. There are none if it has no pictures,
/// or only those of the start.
///
/// Notes may stand anywhere around the pictures, and pictures side by side. An attempt ends where
/// the start is drawn again, where the depth of the rooms changes, and once the burrow is sorted.
/// Pictures that run from the sorted burrow back to the start are read backwards.
///
/// # Errors
///
/// If a picture is malformed or has another shape than `burrow`, or if there are more than 100,000.
pub fn parse(text: &str, burrow: &Burrow) -> Result<Vec<Attempt>, ParseError> {
    let starts = Starts::new(burrow);
    let drawings = drawings::drawings(text, &starts)?;
    let numbered: Vec<Numbered> = (1..).zip(order::in_reading_order(&drawings, &starts)).collect();
    let mut attempts: Vec<Attempt> = Vec::new();
    for run in numbered.chunk_by(|(_, a), (_, b)| a.cells.len() == b.cells.len()) {
        attempts
            .extend(starts.of_size(&run[0].1.cells).into_iter().flat_map(|it| it.attempts(run)));
    }
    Ok(attempts)
}

/// A drawing, with its number in reading order.
type Numbered<'a> = (usize, &'a Drawing<'a>);

/// The start of one part.
struct Start {
    part: u8,
    burrow: Burrow,
    cells: Cells,
    /// The cells of the sorted burrow.
    sorted: Cells,
}

impl Start {
    fn new(part: u8, burrow: Burrow) -> Self {
        let shape = burrow.shape;
        let cells = shape.places().map(|place| burrow.position.get(place)).collect();
        let row = (0..shape.rooms()).map(|room| Some(Kind::of_room(room))).collect::<Cells>();
        let sorted = [vec![None; shape.hallway_len()], row.repeat(shape.depth())].concat();
        Self { part, burrow, cells, sorted }
    }

    /// Splits consecutive drawings of this part into attempts.
    fn attempts(&self, run: &[Numbered]) -> Vec<Attempt> {
        let is_start = |(_, drawing): &Numbered| drawing.cells == self.cells;
        let is_goal = |it: &Numbered| it.1.cells == self.sorted && !is_start(it);

        let mut run = run.to_vec();
        let is_backwards = is_goal(&run[0])
            && !is_goal(&run[run.len() - 1])
            && run.iter().find(|it| !is_goal(it)).is_some_and(|second| !is_start(second));
        if is_backwards {
            run.reverse();
        }
        let continues =
            |a: &Numbered, b: &Numbered| a.1.cells == b.1.cells || !(is_start(b) || is_goal(a));
        let mut groups: Vec<&[Numbered]> = run.chunk_by(continues).collect();
        if is_backwards {
            groups.reverse();
        }
        // The start alone, or the goal alone beside other pictures, only illustrates the puzzle.
        let is_illustration = |group: &[Numbered]| match group.iter().all(is_start) {
            true => !self.burrow.is_sorted() && !group.iter().any(|it| it.1.is_called_unsolvable),
            false => groups.len() > 1 && group.iter().all(is_goal),
        };
        groups.iter().filter(|it| !is_illustration(it)).map(|it| self.attempt(it)).collect()
    }

    fn attempt(&self, drawings: &[Numbered]) -> Attempt {
        let picture = |&(number, drawing): &Numbered| Picture {
            number,
            line: drawing.line,
            cells: drawing.cells.clone(),
            caption: drawing.caption,
        };
        let captions: Vec<Caption> = drawings.iter().filter_map(|(_, it)| it.caption).collect();
        Attempt {
            part: self.part,
            start: captions::reweighted(&self.burrow, &captions).unwrap_or(self.burrow),
            pictures: drawings.iter().map(picture).collect(),
        }
    }
}

/// The start of part 1, and of part 2 if the burrow has one.
struct Starts(Vec<Start>);

impl Starts {
    fn new(burrow: &Burrow) -> Self {
        let burrows = [*burrow].into_iter().chain(burrow.unfold());
        Self((1..).zip(burrows).map(|(part, burrow)| Start::new(part, burrow)).collect())
    }

    /// The shape of part 1. Part 2 differs only in its depth.
    fn shape(&self) -> Shape {
        self.0[0].burrow.shape
    }

    fn of_size(&self, cells: &Cells) -> Option<&Start> {
        self.0.iter().find(|start| start.cells.len() == cells.len())
    }

    fn is_start(&self, cells: &Cells) -> bool {
        self.0.iter().any(|start| start.cells == *cells)
    }

    /// Whether `row` is one of the two that unfolding adds.
    fn is_added_row(&self, row: &Cells) -> bool {
        let rooms = self.0.get(1).map_or(&[][..], |it| &it.cells[self.shape().hallway_len()..]);
        rooms.chunks(row.len()).skip(1).take(2).any(|added| added == row)
    }

    /// The depths that a picture may have, for a message.
    fn depths(&self) -> String {
        let unfolded = if self.0.len() > 1 { ", or 4 for part 2" } else { "" };
        format!("{}{unfolded}", self.shape().depth())
    }
}
