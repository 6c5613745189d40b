//! Corner to corner across a square of random tolls.

use std::rc::Rc;

use arrayvec::ArrayVec;
use search_core::Searcher;

use super::{
    Model, astar_race, digest, dijkstra_race, our_astar, paths_race, peer, solve_race, their_astar,
};
use crate::Race;

#[derive(Clone)]
struct Grid {
    side: u32,
    tolls: Rc<[u32]>,
}

impl Grid {
    fn new(side: u32, dearest: u32) -> Self {
        Self::seeded(side, dearest, side.into())
    }

    fn seeded(side: u32, dearest: u32, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self { side, tolls: (0..side * side).map(|_| rng.u32(1..=dearest)).collect() }
    }

    fn corner(&self) -> (u32, u32) {
        (self.side - 1, self.side - 1)
    }

    /// A step costs the toll of the cell that it enters.
    fn predecessors(
        &self,
        cell: &(u32, u32),
    ) -> impl IntoIterator<Item = ((u32, u32), u32)> + use<> {
        let toll = self.tolls[self.index(cell)];
        self.successors(cell).into_iter().map(move |(before, _)| (before, toll))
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
    let others = [
        astar_race(&name(150, 100_000), Grid::new(150, 100_000)),
        tiny_race(5),
        tiny_race(12),
        explore_race(20),
        explore_race(200),
        bidirectional_race(300),
        paths_race::<_, 20>(&name(30, 1000), Grid::new(30, 1000)),
    ];
    sizes.map(race).chain(others).collect()
}

fn tiny_race(side: u32) -> Race {
    let grids: Rc<[Grid]> = (0..2000).map(|seed| Grid::seeded(side, 3, seed)).collect();
    Race::new(
        format!("2000 of {} astar", name(side, 3)),
        grids,
        |grids| grids.iter().map(our_astar).sum(),
        |grids| grids.iter().map(their_astar).sum(),
    )
}

/// Whole distance maps, against `dijkstra_all`.
fn explore_race(side: u32) -> Race {
    let grids: Rc<[Grid]> =
        (0..1000 / u64::from(side)).map(|seed| Grid::seeded(side, 9, seed)).collect();
    fn ours(grid: &Grid) -> u64 {
        let reached = Searcher::new().explore(grid.problem());
        digest(reached.ok().and_then(|reached| reached.cost_to(&grid.corner())))
    }
    fn theirs(grid: &Grid) -> u64 {
        peer::dijkstra_all(&grid.start(), |at| grid.successors(at))[&grid.corner()].1.into()
    }
    Race::new(
        format!("{} of {} explore", grids.len(), name(side, 9)),
        grids,
        |grids| grids.iter().map(ours).sum(),
        |grids| grids.iter().map(theirs).sum(),
    )
}

fn bidirectional_race(side: u32) -> Race {
    Race::new(
        format!("{} bidirectional", name(side, 1000)),
        Grid::new(side, 1000),
        |grid| {
            let (forwards, backwards) =
                (|at: &_| grid.successors(at), |at: &_| grid.predecessors(at));
            digest(
                search_core::bidirectional(grid.start(), grid.corner(), forwards, backwards).cost(),
            )
        },
        |grid| {
            let (forwards, backwards) =
                (|at: &_| grid.successors(at), |at: &_| grid.predecessors(at));
            digest(
                peer::dijkstra_bidirectional(&grid.start(), &grid.corner(), forwards, backwards)
                    .map(|it| it.1),
            )
        },
    )
}

pub fn solve_races() -> Vec<Race> {
    let sizes = [(20, 9), (60, 9), (300, 9), (300, 100_000), (1500, 9)];
    sizes.map(|(side, dearest)| solve_race(&name(side, dearest), Grid::new(side, dearest))).into()
}

pub fn dense_races() -> Vec<Race> {
    let race = |(side, dearest): (u32, u32)| {
        let grid = Grid::new(side, dearest);
        let race = astar_race(&format!("dense {}", name(side, dearest)), grid.clone());
        let ours = move || {
            let mut searcher = Searcher::dense(grid.tolls.len(), |at| grid.index(at));
            digest(searcher.astar(grid.problem()).cost())
        };
        Race { ours: Box::new(ours), ..race }
    };
    [(1000, 9), (1500, 9), (1500, 100_000)].map(race).into()
}
