//! What the page says and draws of a burrow, worked out here so that its script holds no rule.

use amphipod::{Burrow, Cell, Move};
use puzzle_kit::Status;
use serde::Serialize;

use super::json::pair;
use super::picture::frames;
use crate::answer::Answer;
use crate::failure::Result;
use crate::report::{Account, Template};

pub const TEMPLATE: Template = Template {
    script: include_str!("page.js"),
    style: include_str!("page.css"),
    searches: [
        "The tuned solver. It first settles the order in which the rooms open and the side on which \
         each amphipod waits, and only then the moves.",
        "A* takes next the state whose energy so far is least, after adding what the rest would cost \
         if nobody were ever in the way.",
        "Dijkstra's algorithm takes next the state whose energy so far is least. It does not look ahead.",
    ],
    state: "one arrangement of the amphipods",
};

#[derive(Serialize)]
struct BurrowData {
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

/// The account of one part, whose best plan has these `moves`.
pub fn describe(answer: &Answer<Burrow>, moves: &[Move]) -> Result<Account<Burrow>> {
    let Answer { question, status, .. } = answer;
    let burrow = &question.puzzle;
    let weights = ('A'..).zip(burrow.weights()).map(|(kind, it)| format!("{it} for {kind}"));
    let weights = weights.collect::<Vec<String>>().join(", ");
    let is_part_1 = question.part == Some(1);
    let notes = [
        (!is_part_1, "The burrow was unfolded for part 2: rows 3 and 4 are not in the input."),
        (
            is_part_1 && burrow.is_unfolded(),
            "This burrow is already unfolded, so its one answer is part 2 of the folded burrow.",
        ),
        (
            is_part_1 && !burrow.is_unfolded() && burrow.unfold().is_err(),
            "This burrow has no part 2. Only one with 4 rooms, 2 deep, and an empty hallway unfolds.",
        ),
        (burrow.is_sorted(), "The burrow is already sorted, so no move is needed."),
        (*status == Status::Unsolvable, "It is proven that no moves get every amphipod home."),
        (
            status.limit().is_some() && !moves.is_empty(),
            "The plan shown is not proven to be the best.",
        ),
        (
            !burrow.has_usual_weights(),
            "These weights are not the usual ones, which rise tenfold from 1.",
        ),
    ];
    let notes =
        notes.into_iter().filter(|&(applies, _)| applies).map(|(_, it)| it.into()).collect();
    let asks = format!(
        "The least energy that gets every amphipod into its own room. A step costs {weights}."
    );
    Ok(Account { notes, ..Account::new(answer, asks, BurrowData::new(burrow, moves))? })
}

impl BurrowData {
    fn new(start: &Burrow, moves: &[Move]) -> Self {
        let shape = start.shape();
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
