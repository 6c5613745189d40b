//! What the page draws of a burrow, worked out here so that its script holds no rule.

use amphipod::{Burrow, Cell, Move};
use serde::Serialize;

use super::picture::frames;

#[derive(Serialize)]
pub struct BurrowData {
    diagram: Vec<String>,
    /// Each room's column and letter.
    rooms: Vec<(usize, char)>,
    /// Each amphipod's letter and starting cell.
    pods: Vec<(char, [usize; 2])>,
    moves: Vec<MoveData>,
}

#[derive(Serialize)]
struct MoveData {
    pod: usize,
    route: Vec<[usize; 2]>,
    text: String,
    energy: u64,
    total: u64,
}

impl BurrowData {
    pub fn new(start: &Burrow, moves: &[Move]) -> Self {
        let shape = start.shape();
        let pair = |cell: Cell| [cell.row, cell.column];
        let cells = (1..shape.depth() + 2)
            .flat_map(|row| (1..=shape.hallway_len()).map(move |column| Cell { row, column }));
        let pods: Vec<(char, [usize; 2])> =
            cells.filter_map(|it| Some((start.get(it)?.letter(), pair(it)))).collect();
        let mut places: Vec<[usize; 2]> = pods.iter().map(|&(_, cell)| cell).collect();
        let moves = frames(start, moves).filter_map(|(step, _, total)| {
            let pod = places.iter().position(|&cell| cell == pair(step.from))?;
            places[pod] = pair(step.to);
            let route = step.route().into_iter().map(pair).collect();
            Some(MoveData { pod, route, text: step.to_string(), energy: step.energy, total })
        });
        Self {
            diagram: start.to_string().lines().map(String::from).collect(),
            rooms: (0..shape.rooms()).map(|room| shape.door(room)).zip('A'..).collect(),
            moves: moves.collect(),
            pods,
        }
    }
}
