//! The order in which to read drawings that stand side by side.

use super::Starts;
use super::drawings::Drawing;

/// `drawings`, which are listed line by line, in the order in which they were meant.
///
/// A grid of drawings starts at a line with several. It ends before a line that has more of them,
/// or that begins with a start.
pub fn in_reading_order<'d, 'a>(
    drawings: &'d [Drawing<'a>],
    starts: &Starts,
) -> Vec<&'d Drawing<'a>> {
    let mut ordered: Vec<&Drawing> = Vec::with_capacity(drawings.len());
    let mut lines = drawings.chunk_by(|left, right| left.line == right.line).peekable();
    while let Some(first) = lines.next() {
        let mut by_rows: Vec<&Drawing> = first.iter().collect();
        let is_in_grid = |line: &&[Drawing]| {
            first.len() > 1 && line.len() <= first.len() && !starts.is_start(&line[0].cells)
        };
        while let Some(line) = lines.next_if(is_in_grid) {
            by_rows.extend(line);
        }
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_key(|drawing| nearest(first, drawing.middle));
        // Columns that each have a start on top are separate attempts. In any other grid, the right
        // order is the one in which the pictures change least from each to the next.
        let is_by_columns = first.iter().all(|drawing| starts.is_start(&drawing.cells))
            || changes(&by_columns, starts) < changes(&by_rows, starts);
        ordered.extend(if is_by_columns { by_columns } else { by_rows });
    }
    ordered
}

/// The index of the drawing in `line` whose middle is nearest to `column`.
fn nearest(line: &[Drawing], column: usize) -> usize {
    let right = line.partition_point(|drawing| drawing.middle < column).min(line.len() - 1);
    let left = right.saturating_sub(1);
    let distance = |index: usize| line[index].middle.abs_diff(column);
    if distance(left) <= distance(right) { left } else { right }
}

/// How many cells differ from each drawing to the next, in all. Going back to a start is free.
fn changes(drawings: &[&Drawing], starts: &Starts) -> usize {
    let steps = drawings.windows(2).filter(|pair| !starts.is_start(&pair[1].cells));
    steps.flat_map(|pair| pair[0].cells.iter().zip(&pair[1].cells)).filter(|(a, b)| a != b).count()
}
