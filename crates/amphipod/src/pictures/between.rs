//! The cheapest legal moves from one position to another.
//!
//! Unlike a search for the sorted burrow, this one may have to take an amphipod out of its own
//! room again, because the target may show it in the hallway.

use search_core::{Problem, Searcher, Stats, Successors};

use crate::rules::{MAX_ROOMS, Place};
use crate::{Burrow, Cell, Kind, Move, Options, Plan, Position, Solution, Status};

/// The cheapest legal moves that take `from` to the position in `to`, at the weights of `from`.
///
/// The status is [`Status::Unsolvable`] if it is proven that there are none, as it is for burrows
/// of different shapes, and [`Status::Stopped`] if the budget ran out first.
pub fn moves_between(from: &Burrow, to: &Burrow, options: &Options) -> Solution<Plan> {
    let without_search = |status: Status<Plan>| Solution { status, stats: Stats::default() };
    let problem = Between { start: from, target: to.position };
    if from.shape != to.shape || !problem.is_conceivable() {
        return without_search(Status::Unsolvable);
    }
    if from.position == to.position {
        return without_search(Status::Optimal(Plan::default()));
    }
    // One move takes the shortest route from the cell that is left to the cell that is filled.
    // Whoever else moved instead would have to cover that route between them.
    if let Some((step, _)) = sole_change(from, to).and_then(|(a, b)| from.walk(a, b).ok()) {
        return without_search(Status::Optimal(Plan { moves: vec![step], energy: step.energy }));
    }
    if to.is_sorted() {
        return crate::solve(from, options);
    }
    let searcher = Searcher::new().budget(options.budget.clone());
    Solution::from_outcome(
        searcher.observed_by(options.relay(|energy| energy)).astar(problem),
        |path| Plan {
            moves: path.actions.iter().map(|it| it.priced(from)).collect(),
            energy: path.cost,
        },
        |bound| bound.unwrap_or(0),
    )
}

/// The cell that is left and the cell that is filled, if the burrows differ in nothing else.
pub fn sole_change(from: &Burrow, to: &Burrow) -> Option<(Cell, Cell)> {
    let cells = from.shape.places().map(|place| from.shape.cell(place));
    match *cells.filter(|&cell| from.get(cell) != to.get(cell)).collect::<Vec<Cell>>() {
        [a, b] if to.get(a).is_none() && from.get(b).is_none() => Some((a, b)),
        [a, b] if to.get(b).is_none() && from.get(a).is_none() => Some((b, a)),
        _ => None,
    }
}

/// A move without its energy, in five bytes, since the search stores one for each state.
#[derive(Clone, Copy)]
struct Walk {
    amphipod: Kind,
    /// The row and column of its first cell, and of its last.
    cells: [[u8; 2]; 2],
}

impl Walk {
    fn new(step: Move) -> Self {
        let cells = [step.from, step.to].map(|cell| [cell.row as u8, cell.column as u8]);
        Self { amphipod: step.amphipod, cells }
    }

    fn priced(self, burrow: &Burrow) -> Move {
        let [from, to] =
            self.cells.map(|[row, column]| Cell { row: row.into(), column: column.into() });
        let step = Move { amphipod: self.amphipod, from, to, energy: 0 };
        Move { energy: burrow.energy(self.amphipod, step.route().len() - 1), ..step }
    }
}

struct Between<'a> {
    start: &'a Burrow,
    target: Position,
}

impl Between<'_> {
    /// Whether amphipods can ever enter `room` on the way to the target.
    ///
    /// They enter only a room that holds no other kind, and no other kind can come back. So a room
    /// that holds another kind in the target is closed throughout, and can only lose amphipods.
    fn is_open(&self, room: usize) -> bool {
        self.target.is_clean(room)
    }

    /// The levels of `room` from the top down to the lowest one that differs from the target.
    /// Whoever is in them must leave, and whoever the target shows in them must enter.
    fn levels_to_change(&self, position: &Position, room: usize) -> std::ops::Range<usize> {
        let differs = |&level: &usize| {
            let place = Place::Room { room, level };
            position.get(place) != self.target.get(place)
        };
        0..(0..self.start.shape.depth()).rfind(differs).map_or(0, |level| level + 1)
    }

    /// Whether the target needs nobody to enter a closed room.
    fn is_conceivable(&self) -> bool {
        let position = &self.start.position;
        let needs_entry = |room: usize| {
            let levels = self.levels_to_change(position, room);
            self.target.top(room).is_some_and(|(level, _)| levels.contains(&level))
        };
        (0..self.start.shape.rooms()).all(|room| self.is_open(room) || !needs_entry(room))
            && position.in_hallway().all(|(column, kind)| self.may_stop(kind, column))
    }

    /// An amphipod whose room is closed can never leave the hallway, so it may stop only where the
    /// target shows its kind.
    fn may_stop(&self, kind: Kind, column: usize) -> bool {
        self.is_open(kind.home()) || self.target.get(Place::Hallway { column }) == Some(kind)
    }

    /// Whether it can be of use for the amphipod at the top of `room`, at `level`, to leave.
    fn may_leave(&self, position: &Position, room: usize, level: usize) -> bool {
        if !self.is_open(room) {
            // It could not be replaced.
            return self.target.get(Place::Room { room, level }).is_none();
        }
        // If it is settled and all of its kind end at home, it would have to come back. Leaving out
        // both moves blocks nobody and lengthens no other move.
        !position.is_clean(room) || !self.ends_at_home(Kind::of_room(room))
    }

    /// Whether the target has nobody of this `kind` in the hallway, so that each one that moves
    /// must end in its room.
    fn ends_at_home(&self, kind: Kind) -> bool {
        self.target.in_hallway().all(|(_, other)| other != kind)
    }

    /// Whether two amphipods in the hallway keep the target out of reach for good.
    ///
    /// One that is not where the target shows its kind must go home, and cannot step aside. So it
    /// can pass neither one that never leaves, nor one that must pass it in turn.
    fn is_deadlocked(&self, position: &Position) -> bool {
        let must_pass = |(column, kind): (usize, Kind), other: usize| {
            let door = self.start.shape.door(kind.home());
            (column.min(door) + 1..column.max(door)).contains(&other)
                && self.target.get(Place::Hallway { column }) != Some(kind)
        };
        position.in_hallway().any(|one| {
            position.in_hallway().any(|other| {
                must_pass(one, other.0)
                    && (!self.is_open(other.1.home()) || must_pass(other, one.0))
            })
        })
    }
}

impl Problem for Between<'_> {
    type State = Position;
    type Action = Walk;
    type Cost = u64;

    fn starts(&mut self) -> impl IntoIterator<Item = Position> {
        [self.start.position]
    }

    fn successors(&mut self, position: &Position, next: &mut impl Successors<Position, Walk, u64>) {
        let (burrow, shape) = (self.start, self.start.shape);
        let mut walk = |kind: Kind, from: Place, to: Place| {
            let (step, after) = (burrow.price(kind, from, to), position.moved(from, to));
            if !self.is_deadlocked(&after) {
                next.step(Walk::new(step), after, step.energy);
            }
        };
        let leavers = (0..shape.rooms()).filter_map(|room| {
            let (level, kind) = position.top(room)?;
            self.may_leave(position, room, level).then_some((kind, Place::Room { room, level }))
        });
        let in_hallway =
            position.in_hallway().map(|(column, kind)| (kind, Place::Hallway { column }));
        let ways_home = in_hallway.chain(leavers.clone()).filter_map(|(kind, from)| {
            let (column, door) = (shape.cell(from).column, shape.door(kind.home()));
            let to = burrow.vacancy(position, kind)?;
            (column != door && burrow.reach(position, column).contains(&door))
                .then_some((kind, from, to))
        });
        for (kind, from, to) in ways_home {
            walk(kind, from, to);
            // It must go home at some time. Doing so now costs no more and only clears the way, so
            // no other move needs to be tried first.
            if self.ends_at_home(kind) {
                return;
            }
        }
        for (kind, from) in leavers {
            for column in burrow.reach(position, shape.cell(from).column) {
                if burrow.is_stop(column) && self.may_stop(kind, column) {
                    walk(kind, from, Place::Hallway { column });
                }
            }
        }
    }

    fn is_goal(&mut self, position: &Position) -> bool {
        *position == self.target
    }

    /// The energy that would be needed if nobody were ever in the way in the hallway.
    ///
    /// The steps out of and into the rooms are fixed by the levels that must change. Along the
    /// hallway, amphipods of one kind are interchangeable: if `n` more of them start left of some
    /// point than end there, at least `n` must step across it. One that leaves its own room and
    /// must come back takes a step aside and a step back.
    fn estimate(&mut self, position: &Position) -> u64 {
        let (burrow, shape) = (self.start, self.start.shape);
        let mut energy = 0;
        let mut surplus_on_the_left = [0_isize; MAX_ROOMS];
        for column in 1..=shape.hallway_len() {
            let in_room = shape.room_at(column).into_iter().flat_map(|room| {
                let levels = self.levels_to_change(position, room);
                levels.map(move |level| (Place::Room { room, level }, level + 1))
            });
            for (place, steps) in in_room.chain([(Place::Hallway { column }, 0)]) {
                if let Some(kind) = position.get(place)
                    && shape.door(kind.home()) == column
                    && self.ends_at_home(kind)
                {
                    energy += burrow.energy(kind, 2);
                }
                for (kind, sign) in [(position.get(place), 1), (self.target.get(place), -1)] {
                    let Some(kind) = kind else { continue };
                    surplus_on_the_left[kind.home()] += sign;
                    energy += burrow.energy(kind, steps);
                }
            }
            for (room, surplus) in surplus_on_the_left.iter().enumerate() {
                energy += burrow.energy(Kind::of_room(room), surplus.unsigned_abs());
            }
        }
        energy
    }
}
