//! Puzzles whose time goes into hashing and memory.

use std::array::from_fn;

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::{Model, astar_race, digest, dijkstra_race, ida_race, paths_race, peer, solve_race};
use crate::Race;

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

/// The 15-puzzle as most people write it: an array of tiles and the place of the gap.
#[derive(Clone)]
struct Tiles([u8; 16]);

impl Tiles {
    fn unpacked(Fifteen(board): &Fifteen) -> Self {
        Self(from_fn(|place| (board >> (4 * place) & 15) as u8))
    }
}

impl Model for Tiles {
    type State = ([u8; 16], u8);
    type Cost = u32;

    fn start(&self) -> Self::State {
        (self.0, self.0.iter().position(|&tile| tile == 0).unwrap_or(0) as u8)
    }

    fn successors(
        &self,
        &(tiles, gap): &Self::State,
    ) -> impl IntoIterator<Item = (Self::State, u32)> + use<> {
        let ways = [(gap % 4 > 0, -1), (gap % 4 < 3, 1), (gap > 3, -4), (gap < 12, 4)];
        ways.into_iter().filter(|way| way.0).map(move |(_, step)| {
            let (mut tiles, to) = (tiles, gap.wrapping_add_signed(step));
            tiles.swap(gap.into(), to.into());
            ((tiles, to), 1)
        })
    }

    fn estimate(&self, (tiles, _): &Self::State) -> u32 {
        let placed = tiles.iter().zip(0_u8..).filter(|&(&tile, _)| tile != 0);
        placed
            .map(|(&tile, at)| u32::from((tile % 4).abs_diff(at % 4) + (tile / 4).abs_diff(at / 4)))
            .sum()
    }

    fn is_goal(&self, (tiles, _): &Self::State) -> bool {
        *tiles == sorted()
    }
}

/// Sort a stack of pancakes by flipping its top part over.
#[derive(Clone)]
struct Pancakes<const N: usize>([u8; N]);

impl<const N: usize> Pancakes<N> {
    fn shuffled(seed: u64) -> Self {
        let mut stack = sorted();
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
        ida_race("15-puzzles, packed", (0..8).map(|seed| Fifteen::scrambled(seed, 40)).collect()),
        ida_race(
            "15-puzzles, arrays",
            (8..16).map(|seed| Tiles::unpacked(&Fifteen::scrambled(seed, 40))).collect(),
        ),
        paths_race::<_, 10>("7 pancakes", Pancakes::<7>::shuffled(1)),
        Race::new(
            "11 pancakes bidirectional".into(),
            stacks(),
            |stacks| both_ends(stacks),
            |stacks| {
                let search = |m: &Pancakes<11>| {
                    peer::dijkstra_bidirectional(
                        &m.0,
                        &sorted(),
                        |s| m.successors(s),
                        |s| m.successors(s),
                    )
                };
                stacks.iter().map(|stack| digest(search(stack).map(|it| it.1))).sum()
            },
        ),
        Race::new(
            "11 pancakes bidirectional, bfs".into(),
            stacks(),
            |stacks| both_ends(stacks),
            |stacks| {
                let search = |m: &Pancakes<11>| {
                    let flips = |stack: &[u8; 11]| m.successors(stack).into_iter().map(|it| it.0);
                    peer::bfs_bidirectional(&m.0, &sorted(), flips, flips)
                };
                stacks
                    .iter()
                    .map(|stack| digest(search(stack).map(|path| path.len() as u64 - 1)))
                    .sum()
            },
        ),
    ]
}

fn stacks() -> Vec<Pancakes<11>> {
    (0..8).map(Pancakes::shuffled).collect()
}

fn sorted<const N: usize>() -> [u8; N] {
    from_fn(|size| size as u8)
}

fn both_ends<const N: usize>(stacks: &[Pancakes<N>]) -> u64 {
    let search = |m: &Pancakes<N>| {
        search_core::bidirectional(m.0, sorted(), |s| m.successors(s), |s| m.successors(s))
    };
    stacks.iter().map(|stack| digest(search(stack).cost())).sum()
}

pub fn solve_races() -> Vec<Race> {
    vec![
        solve_race("15-puzzle short", Fifteen::scrambled(1, 40)),
        solve_race("15-puzzle long", Fifteen::scrambled(2, 60)),
        solve_race("12 pancakes", Pancakes::<12>::shuffled(1)),
    ]
}
