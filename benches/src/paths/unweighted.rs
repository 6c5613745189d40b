//! Breadth-first searches, over cells and over states that own heap memory.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;

use fastrand::Rng;

use super::{digest, peer};
use crate::Race;

trait Unweighted: Clone + 'static {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;
    fn successors(&self, state: &Self::State) -> impl IntoIterator<Item = Self::State> + use<Self>;
    fn is_goal(&self, state: &Self::State) -> bool;
}

/// A square in which about a quarter of the cells are walls, away from two of its edges.
#[derive(Clone)]
struct Maze {
    side: i32,
    walls: Rc<[bool]>,
}

impl Maze {
    fn new(side: i32) -> Self {
        let mut rng = Rng::with_seed(3);
        let wall = |at: i32| at >= side && at % side != side - 1 && rng.u8(..4) == 0;
        Self { side, walls: (0..side * side).map(wall).collect() }
    }
}

impl Unweighted for Maze {
    type State = (i32, i32);

    fn start(&self) -> (i32, i32) {
        (0, 0)
    }

    fn successors(&self, &(x, y): &(i32, i32)) -> impl IntoIterator<Item = (i32, i32)> + use<> {
        let is_open = |&(x, y): &(i32, i32)| {
            (0..self.side).contains(&x)
                && (0..self.side).contains(&y)
                && !self.walls[(y * self.side + x) as usize]
        };
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(is_open)
            .collect::<arrayvec::ArrayVec<_, 4>>()
    }

    fn is_goal(&self, &cell: &(i32, i32)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }
}

/// Reverse a word by swapping neighbouring letters.
#[derive(Clone)]
struct Swaps(&'static str);

impl Unweighted for Swaps {
    type State = String;

    fn start(&self) -> String {
        self.0.chars().rev().collect()
    }

    fn successors(&self, word: &String) -> impl IntoIterator<Item = String> + use<> {
        let swap = |at: usize| {
            [&word[..at], &word[at + 1..at + 2], &word[at..at + 1], &word[at + 2..]].concat()
        };
        (0..word.len() - 1).map(swap).collect::<Vec<String>>()
    }

    fn is_goal(&self, word: &String) -> bool {
        word == self.0
    }
}

/// Lights in a ring. A switch flips a light and its two neighbours, and all must come on.
#[derive(Clone)]
struct Lights(u16);

impl Unweighted for Lights {
    type State = BTreeSet<u16>;

    fn start(&self) -> BTreeSet<u16> {
        BTreeSet::new()
    }

    fn successors(&self, lit: &BTreeSet<u16>) -> impl IntoIterator<Item = BTreeSet<u16>> + use<> {
        let flip = |switch: u16| {
            let mut lit = lit.clone();
            for light in (switch..switch + 3).map(|light| light % self.0) {
                _ = lit.remove(&light) || lit.insert(light);
            }
            lit
        };
        (0..self.0).map(flip).collect::<Vec<BTreeSet<u16>>>()
    }

    fn is_goal(&self, lit: &BTreeSet<u16>) -> bool {
        lit.len() == self.0.into()
    }
}

/// The towers of Hanoi with four pegs. A state is the peg of each disc, smallest first.
#[derive(Clone)]
struct Hanoi(usize);

impl Unweighted for Hanoi {
    type State = Vec<u8>;

    fn start(&self) -> Vec<u8> {
        vec![0; self.0]
    }

    fn successors(&self, pegs: &Vec<u8>) -> impl IntoIterator<Item = Vec<u8>> + use<> {
        let tops = [0, 1, 2, 3].map(|peg: u8| pegs.iter().position(|&it| it == peg));
        let mut moves = Vec::new();
        for disc in tops.into_iter().flatten() {
            for (peg, _) in (0..).zip(tops).filter(|(_, top)| top.is_none_or(|top| top > disc)) {
                let mut moved = pegs.clone();
                moved[disc] = peg;
                moves.push(moved);
            }
        }
        moves
    }

    fn is_goal(&self, pegs: &Vec<u8>) -> bool {
        pegs.iter().all(|&peg| peg == 3)
    }
}

fn race<M: Unweighted>(name: &str, model: M) -> Race {
    Race::new(
        format!("{name} bfs"),
        model,
        |m| {
            digest(
                search_core::bfs(m.start(), |s| m.successors(s), |s| m.is_goal(s))
                    .cost()
                    .map(|it| it as u64),
            )
        },
        |m| {
            digest(
                peer::bfs(&m.start(), |s| m.successors(s), |s| m.is_goal(s))
                    .map(|path| path.len() as u64 - 1),
            )
        },
    )
}

pub fn races() -> Vec<Race> {
    vec![
        race("maze 70", Maze::new(70)),
        race("maze 600", Maze::new(600)),
        race("8 letters, String", Swaps("abcdefgh")),
        race("14 lights, BTreeSet", Lights(14)),
        race("8 discs, Vec", Hanoi(8)),
    ]
}
