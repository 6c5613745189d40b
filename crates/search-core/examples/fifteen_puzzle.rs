//! The 15-puzzle by IDA*, in a few kilobytes. To solve your own, give its 16 tiles, 0 for the gap.

use search_core::{Searcher, problem};

/// The tile in each place. Tile `n` belongs in place `n`.
type Board = [u8; 16];

const SCRAMBLED: Board = [8, 4, 2, 5, 12, 0, 1, 7, 14, 13, 6, 15, 11, 9, 10, 3];

/// Each way in which the gap can move.
fn slides(&board: &Board) -> impl Iterator<Item = (char, Board, u32)> + use<> {
    let gap = board.iter().position(|&tile| tile == 0).unwrap_or(0);
    let ways =
        [('L', gap % 4 > 0, -1), ('R', gap % 4 < 3, 1), ('U', gap > 3, -4), ('D', gap < 12, 4)];
    ways.into_iter().filter(|&(_, possible, _)| possible).map(move |(name, _, step)| {
        let mut next = board;
        next.swap(gap, gap.wrapping_add_signed(step));
        (name, next, 1)
    })
}

/// A slide brings one tile at most one step nearer to its place.
fn distance(board: &Board) -> u32 {
    let tiles = board.iter().zip(0_u8..).filter(|&(&tile, _)| tile != 0);
    tiles
        .map(|(&tile, at)| u32::from((tile % 4).abs_diff(at % 4) + (tile / 4).abs_diff(at / 4)))
        .sum()
}

fn main() {
    let given: Vec<u8> = std::env::args().skip(1).filter_map(|tile| tile.parse().ok()).collect();
    let start = given.try_into().unwrap_or(SCRAMBLED);
    let puzzle = problem([start], slides, |board| board.is_sorted()).with_estimate(distance);
    let outcome = Searcher::new().ida_star(puzzle);
    match outcome.path() {
        Some(path) => println!("{} slides: {}", path.cost, String::from_iter(&path.actions)),
        None => println!("{:?}", outcome.verdict),
    }
    println!("{:?}", outcome.stats);
}
