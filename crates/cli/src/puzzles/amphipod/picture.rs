//! The burrow after each move.

use amphipod::{Burrow, Cell, Kind, Move};
use anstyle::{AnsiColor, Style};

use crate::view::{BOLD, DIM, Explanation};

const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Magenta,
    AnsiColor::Green,
    AnsiColor::Blue,
    AnsiColor::Red,
];

/// Each move, the burrow after it and the energy so far.
pub fn frames(start: &Burrow, moves: &[Move]) -> impl Iterator<Item = (Move, Burrow, u64)> {
    moves.iter().scan((*start, 0), |(burrow, total), step| {
        (*burrow, *total) = (burrow.play(step).ok()?, *total + step.energy);
        Some((*step, *burrow, *total))
    })
}

pub fn explain(start: &Burrow, moves: &[Move]) -> Explanation {
    let describe = |((step, burrow, total), number): ((Move, Burrow, u64), usize)| {
        let caption = format!("Move {number} of {}: {BOLD}{step}{BOLD:#}", moves.len());
        format!("{caption}, energy {}, total {total}\n{}", step.energy, draw(&burrow, Some(&step)))
    };
    let first = format!("Start\n{}", draw(start, None));
    let steps = std::iter::once(first).chain(frames(start, moves).zip(1..).map(describe)).collect();
    let plan = moves.iter().map(|step| format!("{step}\n")).collect();
    Explanation { heading: String::new(), steps, replaces: true, ending: String::new(), plan }
}

/// The diagram, spread out so that the mover can stand in brackets. Stars mark its route.
fn draw(burrow: &Burrow, step: Option<&Move>) -> String {
    let route = step.map(Move::route).unwrap_or_default();
    let mut picture = String::new();
    for (row, line) in burrow.to_string().lines().enumerate() {
        let cells = line.chars().enumerate().map(|(column, mark)| {
            let cell = Cell { row, column };
            let colour =
                |kind: Kind| Style::new().bold().fg_color(Some(COLOURS[kind.home()].into()));
            match (burrow.get(cell), step) {
                (Some(kind), Some(step)) if step.to == cell => {
                    format!("{0}[{kind}]{0:#}", colour(kind).invert())
                }
                (Some(kind), _) => format!(" {0}{kind}{0:#} ", colour(kind)),
                (None, Some(step)) if route.contains(&cell) => {
                    format!(" {0}*{0:#} ", colour(step.amphipod))
                }
                _ if mark == '#' => format!("{DIM}###{DIM:#}"),
                _ => format!(" {mark} "),
            }
        });
        picture.extend(cells);
        picture.push('\n');
    }
    picture
}
