//! Puts rows together into drawings, which may stand side by side.

use std::collections::BTreeMap;

use puzzle_kit::text::numbered_lines;

use super::Starts;
use super::captions::{Caption, caption, is_unsolvable_heading};
use super::rows::{Cells, Found, Row, rows};
use crate::ParseError;

/// The most pictures that one text may hold.
const MAX_PICTURES: usize = 100_000;

/// A picture as it was drawn, before any rule has been applied to it.
pub struct Drawing<'a> {
    pub cells: Cells,
    /// The line of its top wall, or of its hallway if it has no such wall.
    pub line: usize,
    /// The screen column of its middle.
    pub middle: usize,
    pub caption: Option<Caption>,
    /// Whether it stands under the heading that `explain` gives an unsolvable burrow.
    pub is_called_unsolvable: bool,
    hallway: &'a str,
    width: usize,
}

/// The drawings in `text`, by line and then from left to right. Each has the size of a start.
pub fn drawings<'a>(text: &'a str, starts: &Starts) -> Result<Vec<Drawing<'a>>, ParseError> {
    let mut reader = Reader { text, starts, drawings: Vec::new(), open: BTreeMap::new() };
    let (mut top_wall, mut last_caption, mut is_called_unsolvable) = (None, None, false);
    for (number, line) in numbered_lines(text) {
        let found: Vec<Found> = rows(line, starts.shape()).take(MAX_PICTURES + 1).collect();
        if found.is_empty() {
            last_caption = caption(line).or(last_caption);
            is_called_unsolvable |= is_unsolvable_heading(line);
        }
        let (owners, wall_above) = (reader.owners(&found), top_wall.take());
        for (Found { row, text: at, middle, width }, owner) in found.into_iter().zip(owners) {
            match row {
                Row::Malformed(cause) => return Err(ParseError::at(text, at, cause)),
                Row::Rooms(cells) => reader.add_rooms(owner, cells, at)?,
                Row::Wall if owner.is_none() => top_wall = Some(number),
                Row::Wall => reader.close(owner)?,
                Row::Hallway(cells) => {
                    reader.close(owner)?;
                    reader.open(Drawing {
                        cells,
                        line: wall_above.unwrap_or(number),
                        middle,
                        caption: last_caption.take(),
                        is_called_unsolvable: std::mem::take(&mut is_called_unsolvable),
                        hallway: at,
                        width,
                    })?;
                }
            }
        }
    }
    while let Some(&middle) = reader.open.keys().next() {
        reader.close(Some(middle))?;
    }
    reader.drawings.retain(|drawing| !drawing.cells.is_empty());
    Ok(reader.drawings)
}

struct Reader<'a, 's> {
    text: &'a str,
    starts: &'s Starts,
    drawings: Vec<Drawing<'a>>,
    /// The drawings that may get more rows: from the column of each one's middle to its index.
    open: BTreeMap<usize, usize>,
}

impl<'a> Reader<'a, '_> {
    /// For each row of one line, the key of the open drawing that it continues or ends.
    ///
    /// If there is a row for each drawing, they pair up in order, so indentation and notes on the
    /// left make no difference. Otherwise a row belongs to the drawing straight above it.
    fn owners(&self, rows: &[Found]) -> Vec<Option<usize>> {
        if rows.len() == self.open.len() {
            return self.open.keys().copied().map(Some).collect();
        }
        let above = |row: &Found| {
            let left = self.open.range(..row.middle).next_back();
            let (&middle, &index) = (left.into_iter().chain(self.open.range(row.middle..).next()))
                .min_by_key(|(middle, _)| middle.abs_diff(row.middle))?;
            (middle.abs_diff(row.middle) <= self.drawings[index].width / 2).then_some(middle)
        };
        rows.iter().map(above).collect()
    }

    fn open(&mut self, drawing: Drawing<'a>) -> Result<(), ParseError> {
        if self.drawings.len() == MAX_PICTURES {
            let message = format!("this is past the limit of {MAX_PICTURES} pictures in a file");
            return Err(ParseError::at(self.text, drawing.hallway, message));
        }
        self.close(Some(drawing.middle))?;
        self.open.insert(drawing.middle, self.drawings.len());
        self.drawings.push(drawing);
        Ok(())
    }

    fn add_rooms(&mut self, owner: Option<usize>, row: Cells, at: &str) -> Result<(), ParseError> {
        match owner.and_then(|middle| self.open.get(&middle)) {
            Some(&index) => self.drawings[index].cells.extend(row),
            // Notes often quote the two rows that part 2 adds.
            None if self.starts.is_added_row(&row) => {}
            None => {
                let cells = self.starts.shape().hallway_len();
                let message =
                    format!("expected a hallway of {cells} cells between two walls above this row");
                return Err(ParseError::at(self.text, at, message));
            }
        }
        Ok(())
    }

    /// Ends a drawing, and checks its depth.
    fn close(&mut self, owner: Option<usize>) -> Result<(), ParseError> {
        let Some(index) = owner.and_then(|middle| self.open.remove(&middle)) else { return Ok(()) };
        let (drawing, shape) = (&mut self.drawings[index], self.starts.shape());
        let depth = (drawing.cells.len() - shape.hallway_len()) / shape.rooms();
        if depth == 0 && drawing.hallway.trim_matches('#').trim().is_empty() {
            // This is an empty line in a box of `#` around a title.
            drawing.cells.clear();
        } else if self.starts.of_size(&drawing.cells).is_none() {
            let message = format!(
                "the picture with this hallway has {depth} complete row{} of rooms, but needs {}",
                if depth == 1 { "" } else { "s" },
                self.starts.depths()
            );
            return Err(ParseError::at(self.text, drawing.hallway, message));
        }
        Ok(())
    }
}
