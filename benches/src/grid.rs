//! Corner to corner across a square of random tolls.

use std::rc::Rc;

use arrayvec::ArrayVec;
use search_core::{Searcher, problem};

use crate::{Model, Race, astar_race, digest, dijkstra_race};

#[derive(Clone)]
struct Grid {
    side: u32,
    tolls: Rc<[u32]>,
}

impl Grid {
    fn new(side: u32, dearest: u32) -> Self {
        let mut rng = fastrand::Rng::with_seed(side.into());
        Self { side, tolls: (0..side * side).map(|_| rng.u32(1..=dearest)).collect() }
    }

    fn index(&self, &(x, y): &(u32, u32)) -> usize {
        (y * self.side + x) as usize
    }
}

impl Model for Grid {
    type State = (u32, u32);
    type Cost = u32;

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn successors(
        &self,
        &(x, y): &(u32, u32),
    ) -> impl IntoIterator<Item = ((u32, u32), u32)> + use<> {
        let mut moves = ArrayVec::<_, 4>::new();
        for cell in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if cell.0 < self.side && cell.1 < self.side {
                moves.push((cell, self.tolls[self.index(&cell)]));
            }
        }
        moves
    }

    fn estimate(&self, &(x, y): &(u32, u32)) -> u32 {
        2 * (self.side - 1) - x - y
    }

    fn is_goal(&self, cell: &(u32, u32)) -> bool {
        self.estimate(cell) == 0
    }
}

fn name(side: u32, dearest: u32) -> String {
    format!("grid {side} to {dearest}")
}

pub fn races() -> Vec<Race> {
    let sizes = [60, 300, 1500].into_iter().flat_map(|side| [(side, 9), (side, 100_000)]);
    let race = |(side, dearest): (u32, u32)| match dearest {
        9 => astar_race(&name(side, dearest), Grid::new(side, dearest)),
        _ => dijkstra_race(&name(side, dearest), Grid::new(side, dearest)),
    };
    sizes.map(race).collect()
}

pub fn dense_races() -> Vec<Race> {
    let race = |(side, dearest): (u32, u32)| {
        let grid = Grid::new(side, dearest);
        let race = astar_race(&format!("dense {}", name(side, dearest)), grid.clone());
        let ours = move || {
            let route = problem([grid.start()], |at| grid.successors(at), |at| grid.is_goal(at));
            let mut searcher = Searcher::dense(grid.tolls.len(), |at| grid.index(at));
            digest(searcher.astar(route.with_estimate(|at| grid.estimate(at))).cost())
        };
        Race { ours: Box::new(ours), ..race }
    };
    [(1000, 9), (1500, 9), (1500, 100_000)].map(race).into()
}
