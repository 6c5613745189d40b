//! The longest way across a lattice of junctions that visits none twice.

use std::cmp::Reverse;
use std::rc::Rc;

use search_core::{Searcher, problem};

use crate::Race;

/// A junction, and a bit for each that has been visited.
type Hike = (usize, u64);

/// For each junction, its neighbours and the distance to them.
#[derive(Clone)]
struct Lattice(Rc<[Vec<(usize, u32)>]>);

impl Lattice {
    fn new(width: usize, height: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut trails = vec![Vec::new(); width * height];
        for at in 0..width * height {
            let onward = [(at % width + 1 < width, at + 1), (at / width + 1 < height, at + width)];
            for (_, to) in onward.into_iter().filter(|way| way.0) {
                let length = rng.u32(50..400);
                trails[at].push((to, length));
                trails[to].push((at, length));
            }
        }
        Self(trails.into())
    }

    fn is_end(&self, &(at, _): &Hike) -> bool {
        at + 1 == self.0.len()
    }

    fn onward(&self, &(at, seen): &Hike) -> impl Iterator<Item = (Hike, Reverse<u32>)> + use<'_> {
        let trails = if self.is_end(&(at, seen)) { &[][..] } else { &self.0[at] };
        let unseen = trails.iter().filter(move |(to, _)| seen & 1 << to == 0);
        unseen.map(move |&(to, length)| ((to, seen | 1 << to), Reverse(length)))
    }
}

fn ours<I: IntoIterator<Item = (Hike, Reverse<u32>)>>(
    lattice: &Lattice,
    onward: impl Fn(&Hike) -> I,
) -> u64 {
    let outcome =
        Searcher::new().depth_first(problem([(0, 1)], onward, |hike| lattice.is_end(hike)));
    outcome.cost().map_or(0, |Reverse(length)| length.into())
}

fn recursion<I: IntoIterator<Item = (Hike, Reverse<u32>)>>(
    lattice: &Lattice,
    onward: &impl Fn(&Hike) -> I,
    hike: Hike,
    so_far: u32,
) -> u32 {
    if lattice.is_end(&hike) {
        return so_far;
    }
    let longest = |(next, Reverse(length)): (Hike, Reverse<u32>)| {
        recursion(lattice, onward, next, so_far + length)
    };
    onward(&hike).into_iter().map(longest).max().unwrap_or(0)
}

pub fn races() -> Vec<Race> {
    vec![
        Race::new(
            "longest path, lazy depth_first".into(),
            Lattice::new(6, 6),
            |lattice| ours(lattice, |hike| lattice.onward(hike)),
            |lattice| recursion(lattice, &|hike| lattice.onward(hike), (0, 1), 0).into(),
        ),
        Race::new(
            "longest path, Vec depth_first".into(),
            Lattice::new(6, 6),
            |lattice| ours(lattice, |hike| Vec::from_iter(lattice.onward(hike))),
            |lattice| {
                recursion(lattice, &|hike| Vec::from_iter(lattice.onward(hike)), (0, 1), 0).into()
            },
        ),
    ]
}
