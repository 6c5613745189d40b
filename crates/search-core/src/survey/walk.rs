//! A depth-first walk back from a goal along cheapest ways, which never crosses itself.

use super::OptimalPaths;
use crate::Cost;

/// A vertex on the walk.
#[derive(Clone, Copy)]
pub struct Frame {
    pub vertex: u32,
    /// How many of its incoming arcs have been tried.
    tried: u32,
    /// The depth at which the present run of free steps began. A cycle among cheapest ways costs
    /// nothing, so the walk can meet itself only within that run.
    free_since: u32,
    /// The least depth at which the way back from here met the walk.
    pub met: u32,
    /// Whether some way back from here has reached a start.
    pub reaches_start: bool,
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
    pub frames: Vec<Frame>,
    marks: Vec<Mark>,
    round: u64,
}

/// The most memory that a walk takes for each vertex.
pub const BYTES_PER_VERTEX: usize = size_of::<Frame>() + size_of::<Mark>();

impl<'a, S, A, C: Cost> Walk<'a, S, A, C> {
    pub fn new(paths: &'a OptimalPaths<S, A, C>) -> Self {
        let marks = vec![Mark::Unseen; paths.graph.vertices.len() as usize];
        Self { paths, frames: Vec::with_capacity(marks.len()), marks, round: 0 }
    }

    /// Steps back to `vertex`, by a step that `is_free` or not.
    pub fn enter(&mut self, vertex: u32, is_free: bool) {
        let depth = self.frames.len() as u32;
        let free_since =
            self.frames.last().filter(|_| is_free).map_or(depth, |frame| frame.free_since);
        self.marks[vertex as usize] = Mark::OnWalk { depth };
        let reaches_start = vertex < self.paths.graph.starts;
        self.frames.push(Frame { vertex, tried: 0, free_since, met: u32::MAX, reaches_start });
    }

    pub fn leave(&mut self) -> Option<Frame> {
        let frame = self.frames.pop()?;
        self.round += u64::from(frame.reaches_start);
        self.marks[frame.vertex as usize] =
            if frame.reaches_start { Mark::Unseen } else { Mark::DeadEnd { round: self.round } };
        if let Some(later) = self.frames.last_mut() {
            later.reaches_start |= frame.reaches_start;
            later.met = later.met.min(frame.met);
        }
        Some(frame)
    }

    /// The next arc into the last vertex that comes neither from the walk nor from a dead end.
    pub fn next_arc(&mut self) -> Option<u32> {
        let frame = self.frames.last_mut()?;
        while let Some(&arc) = self.paths.tight.to(frame.vertex).get(frame.tried as usize) {
            frame.tried += 1;
            match self.marks[self.paths.graph.arcs[arc].from as usize] {
                Mark::OnWalk { depth } => frame.met = frame.met.min(depth),
                Mark::DeadEnd { round } if round == self.round => {
                    frame.met = frame.met.min(frame.free_since)
                }
                _ => return Some(arc),
            }
        }
        None
    }

    /// The arcs of the walk, in the direction of travel.
    pub fn arcs(&self) -> impl Iterator<Item = u32> + Clone {
        self.frames
            .iter()
            .rev()
            .skip(1)
            .map(|frame| self.paths.tight.to(frame.vertex)[frame.tried as usize - 1])
    }
}
