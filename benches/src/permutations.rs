//! Puzzles whose time goes into hashing and memory.

use std::array::from_fn;

use arrayvec::ArrayVec;
use fastrand::Rng;

use crate::{Model, Race, astar_race, dijkstra_race};

/// The 15-puzzle, with a tile in every four bits of a word. Tile `n` belongs in place `n`.
#[derive(Clone)]
struct Fifteen(u64);

const SOLVED: u64 = 0xfedc_ba98_7654_3210;

impl Fifteen {
    fn scrambled(seed: u64, moves: usize) -> Self {
        let (mut rng, mut board, mut before) = (Rng::with_seed(seed), SOLVED, SOLVED);
        for _ in 0..moves {
            let next = Self(board).successors(&board).into_iter().filter(|&(it, _)| it != before);
            let next: Vec<(u64, u32)> = next.collect();
            (before, board) = (board, next[rng.usize(..next.len())].0);
        }
        Self(board)
    }
}

impl Model for Fifteen {
    type State = u64;
    type Cost = u32;

    fn start(&self) -> u64 {
        self.0
    }

    fn successors(&self, &board: &u64) -> impl IntoIterator<Item = (u64, u32)> + use<> {
        let filled = board | board >> 1 | board >> 2 | board >> 3;
        let gap = (!filled & 0x1111_1111_1111_1111).trailing_zeros() / 4;
        let mut moves = ArrayVec::<_, 4>::new();
        for (possible, step) in [(gap % 4 > 0, -1), (gap % 4 < 3, 1), (gap > 3, -4), (gap < 12, 4)]
        {
            if possible {
                let from = 4 * gap.wrapping_add_signed(step);
                moves.push((board & !(15 << from) | (board >> from & 15) << (4 * gap), 1));
            }
        }
        moves
    }

    fn estimate(&self, &board: &u64) -> u32 {
        let distance = |place: u32| match (board >> (4 * place) & 15) as u32 {
            0 => 0,
            tile => (tile % 4).abs_diff(place % 4) + (tile / 4).abs_diff(place / 4),
        };
        (0..16).map(distance).sum()
    }

    fn is_goal(&self, &board: &u64) -> bool {
        board == SOLVED
    }
}

/// Sort a stack of pancakes by flipping its top part over.
#[derive(Clone)]
struct Pancakes<const N: usize>([u8; N]);

impl<const N: usize> Pancakes<N> {
    fn shuffled(seed: u64) -> Self {
        let mut stack = from_fn(|size| size as u8);
        Rng::with_seed(seed).shuffle(&mut stack);
        Self(stack)
    }
}

impl<const N: usize> Model for Pancakes<N> {
    type State = [u8; N];
    type Cost = u32;

    fn start(&self) -> [u8; N] {
        self.0
    }

    fn successors(&self, &stack: &[u8; N]) -> impl IntoIterator<Item = ([u8; N], u32)> + use<N> {
        (2..=N).map(move |top| {
            let mut flipped = stack;
            flipped[..top].reverse();
            (flipped, 1)
        })
    }

    /// A flip mends at most one gap between neighbours. Those beside the two smallest are ignored, so that the
    /// search has work to do.
    fn estimate(&self, stack: &[u8; N]) -> u32 {
        let is_gap = |pair: &&[u8]| pair[0].abs_diff(pair[1]) > 1 && pair[0].min(pair[1]) > 1;
        stack.windows(2).filter(is_gap).count() as u32
    }

    fn is_goal(&self, stack: &[u8; N]) -> bool {
        stack.is_sorted()
    }
}

pub fn races() -> Vec<Race> {
    vec![
        astar_race("15-puzzle short", Fifteen::scrambled(1, 40)),
        astar_race("15-puzzle long", Fifteen::scrambled(2, 60)),
        dijkstra_race("9 pancakes", Pancakes::<9>::shuffled(1)),
        astar_race("12 pancakes", Pancakes::<12>::shuffled(1)),
    ]
}
