//! The textbook formulation, which `dijkstra` and `astar` search.
//!
//! A state is a [`Position`] and there are two moves: out of an unsettled room to any stop within
//! reach, and from the hallway home. The estimate is the energy that would be needed if nobody were
//! ever in the way.
//!
//! ```
//! use amphipod::{Shape, textbook::Textbook};
//! use search_core::Searcher;
//!
//! let burrow = amphipod::shuffle(Shape::PUZZLE, 1);
//! let outcome = Searcher::new().astar(Textbook(&burrow));
//! assert_eq!(outcome.cost(), amphipod::part1(&burrow).ok());
//! ```

use search_core::{Path, Problem, Successors};

use crate::rules::Place;
use crate::{Burrow, Plan, Position};

/// A burrow as a search problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Textbook<'a>(pub &'a Burrow);

impl Textbook<'_> {
    /// Shows `visit` the position after each move from `position`, and the move's energy.
    #[inline]
    pub fn moves(&self, position: &Position, mut visit: impl FnMut(Position, u64)) {
        let (burrow, shape) = (self.0, self.0.shape);
        for room in 0..shape.rooms() {
            let Some((level, kind)) = position.top(room).filter(|_| !position.is_clean(room))
            else {
                continue;
            };
            let from = Place::Room { room, level };
            for column in burrow.reach(position, shape.door(room)).filter(|&it| burrow.is_stop(it))
            {
                let to = Place::Hallway { column };
                visit(position.moved(from, to), burrow.price(kind, from, to).energy);
            }
        }
        for (column, kind) in position.in_hallway() {
            if let Some(to) = burrow.vacancy(position, kind)
                && burrow.reach(position, column).contains(&shape.door(kind.home()))
            {
                let from = Place::Hallway { column };
                visit(position.moved(from, to), burrow.price(kind, from, to).energy);
            }
        }
    }

    /// The moves between a path's positions. Reading them off afterwards keeps the nodes small.
    pub(crate) fn plan(&self, path: &Path<Position, (), u64>) -> Plan {
        let places: Vec<Place> = self.0.shape.places().collect();
        let only_in = |one: &Position, other: &Position| {
            places
                .iter()
                .find_map(|&at| Some((at, one.get(at).filter(|_| other.get(at).is_none())?)))
        };
        let moves = path.states.windows(2).filter_map(|pair| {
            let ((from, kind), (to, _)) =
                (only_in(&pair[0], &pair[1])?, only_in(&pair[1], &pair[0])?);
            Some(self.0.price(kind, from, to))
        });
        Plan { moves: moves.collect(), energy: path.cost }
    }
}

impl Problem for Textbook<'_> {
    type State = Position;
    type Action = ();
    type Cost = u64;

    fn starts(&mut self) -> impl IntoIterator<Item = Position> {
        [self.0.position]
    }

    #[inline]
    fn successors(&mut self, position: &Position, next: &mut impl Successors<Position, (), u64>) {
        self.moves(position, |after, energy| next.step((), after, energy));
    }

    #[inline]
    fn is_goal(&mut self, position: &Position) -> bool {
        self.0.is_sorted_in(position)
    }

    #[inline]
    fn estimate(&mut self, position: &Position) -> u64 {
        self.0.unobstructed_energy(position)
    }
}
