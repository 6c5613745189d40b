//! A depth-first walk back from a goal along cheapest ways, which never crosses itself.

use super::OptimalPaths;
use crate::Cost;

/// A vertex on the walk.
#[derive(Clone, Copy)]
pub struct Turn {
    pub vertex: u32,
    /// How many of its incoming arcs have been tried.
    tried: u32,
    /// The depth at which the present run of free steps began. A cycle among cheapest ways costs
    /// nothing, so the walk can meet itself only within that run.
    free_since: u32,
    /// The least depth at which the way back from here met the walk.
    pub met: u32,
    /// Whether some way back from here has reached a start.
    pub is_fruitful: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    OnWalk {
        depth: u32,
    },
    /// Every way back from here was blocked by the walk, in this round.
    DeadEnd {
        round: u64,
    },
}

/// Among free steps, there can be exponentially many ways into one dead end. So a dead end stays
/// marked until the walk gives up a vertex that led to a start, as only that can open it again. The
/// work between two paths is then at most one search of the graph for each step of a path.
pub struct Walk<'a, S, A, C> {
    paths: &'a OptimalPaths<S, A, C>,
    pub turns: Vec<Turn>,
    marks: Vec<Mark>,
    round: u64,
}

/// The most memory that a walk takes for each vertex.
pub const BYTES_PER_VERTEX: usize = size_of::<Turn>() + size_of::<Mark>();

impl<'a, S, A, C: Cost> Walk<'a, S, A, C> {
    pub fn new(paths: &'a OptimalPaths<S, A, C>) -> Self {
        let marks = vec![Mark::Unseen; paths.graph.vertices.len() as usize];
        Self { paths, turns: Vec::with_capacity(marks.len()), marks, round: 0 }
    }

    /// Steps back to `vertex`, by a step that `is_free` or not.
    pub fn enter(&mut self, vertex: u32, is_free: bool) {
        let depth = self.turns.len() as u32;
        let free_since =
            self.turns.last().filter(|_| is_free).map_or(depth, |turn| turn.free_since);
        self.marks[vertex as usize] = Mark::OnWalk { depth };
        let is_fruitful = vertex < self.paths.graph.starts;
        self.turns.push(Turn { vertex, tried: 0, free_since, met: u32::MAX, is_fruitful });
    }

    pub fn leave(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.round += u64::from(turn.is_fruitful);
        self.marks[turn.vertex as usize] =
            if turn.is_fruitful { Mark::Unseen } else { Mark::DeadEnd { round: self.round } };
        if let Some(later) = self.turns.last_mut() {
            later.is_fruitful |= turn.is_fruitful;
            later.met = later.met.min(turn.met);
        }
        Some(turn)
    }

    /// The next arc into the last vertex that comes neither from the walk nor from a dead end.
    pub fn next_arc(&mut self) -> Option<u32> {
        let turn = self.turns.last_mut()?;
        while let Some(&arc) = self.paths.tight.to(turn.vertex).get(turn.tried as usize) {
            turn.tried += 1;
            match self.marks[self.paths.graph.arcs[arc].from as usize] {
                Mark::OnWalk { depth } => turn.met = turn.met.min(depth),
                Mark::DeadEnd { round } if round == self.round => {
                    turn.met = turn.met.min(turn.free_since)
                }
                _ => return Some(arc),
            }
        }
        None
    }

    /// The arcs of the walk, in the direction of travel.
    pub fn arcs(&self) -> impl Iterator<Item = u32> + Clone {
        self.turns
            .iter()
            .rev()
            .skip(1)
            .map(|turn| self.paths.tight.to(turn.vertex)[turn.tried as usize - 1])
    }
}
