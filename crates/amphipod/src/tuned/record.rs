//! From the search's path to real moves.

use arrayvec::ArrayVec;
use search_core::Path;

use super::layout::{Layout, MAX_STOPS, Side, Waste};
use super::model::{Model, Node};
use super::moves::{Choice, Listener};
use super::stack::Parked;
use crate::rules::Place;
use crate::{Burrow, Move, Position};

/// Plays the path again and writes down every move, the forced ones included.
pub fn moves(
    burrow: &Burrow,
    model: &Model,
    path: &Path<Node, Option<Choice>, Waste>,
) -> Vec<Move> {
    let layout = &model.layout;
    let mut recorder =
        Recorder { layout, walks: Vec::with_capacity(32), parks: Default::default() };
    for (node, choice) in path.states.iter().zip(&path.actions) {
        if let (&Node::State(order, mut state), &Some(choice)) = (node, choice) {
            model.moves(order).advance(&mut state, choice, &mut recorder);
        }
    }
    let mut position = burrow.position;
    recorder.walks.iter().filter_map(|&walk| perform(burrow, &mut position, walk)).collect()
}

/// A move, before it is known who makes it and from which level.
#[derive(Clone, Copy)]
enum Walk {
    Out { room: usize, column: usize },
    Straight { room: usize },
    In { column: usize },
}

fn perform(burrow: &Burrow, position: &mut Position, walk: Walk) -> Option<Move> {
    let from = match walk {
        Walk::Out { room, .. } | Walk::Straight { room } => {
            Place::Room { room, level: position.top(room)?.0 }
        }
        Walk::In { column } => Place::Hallway { column },
    };
    let kind = position.get(from)?;
    let to = match walk {
        Walk::Out { column, .. } => Place::Hallway { column },
        Walk::Straight { .. } | Walk::In { .. } => burrow.vacancy(position, kind)?,
    };
    *position = position.moved(from, to);
    Some(burrow.price(kind, from, to))
}

struct Recorder<'a> {
    layout: &'a Layout,
    walks: Vec<Walk>,
    /// For each side, the walks that brought its pods. Their stops are known only when they leave.
    parks: [ArrayVec<usize, MAX_STOPS>; 2],
}

impl Listener for Recorder<'_> {
    fn parked(&mut self, room: usize, side: Side) {
        self.parks[side].push(self.walks.len());
        self.walks.push(Walk::Out { room, column: 0 });
    }

    fn went_straight(&mut self, room: usize) {
        self.walks.push(Walk::Straight { room });
    }

    fn went_home(&mut self, side: Side, pod: Parked) {
        let column = self.layout.column(side, pod.stop);
        if !pod.pinned
            && let Some(park) = self.parks[side].pop()
            && let Walk::Out { column: unknown, .. } = &mut self.walks[park]
        {
            *unknown = column;
        }
        self.walks.push(Walk::In { column });
    }
}
