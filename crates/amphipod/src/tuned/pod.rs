//! The pods that must leave their rooms, as one order of openings sees them.

use super::bookings::{Claim, Span, Stretch};
use super::layout::{Layout, Side, Stop, Waste};
use crate::rules::MAX_ROOMS;

/// What a pod asks of one side of the hallway, if it is assigned that side.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    /// The openings at which it waits there. None at all if it gets through to its home instead.
    pub span: Span,
    /// The stop at its room's opening that the pods already in the hallway must stand beyond.
    pub reach: Claim,
    /// The last pod of a room moves at the opening itself, so no other pod can then use the stops
    /// that it walks past. For any other pod this is empty.
    pub swept: Stretch,
    /// The nearest stop that is off its path, and clear of the doors that open while it waits.
    pub nearest: Stop,
    /// The same if it waits at the previous opening too.
    pub nearest_if_early: Stop,
    /// The nearest stop that is off its path.
    pub off_path: u8,
}

impl Role {
    #[inline]
    pub fn waits(&self) -> bool {
        !self.span.is_empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pod {
    pub roles: [Role; 2],
    /// The opening before its room's, if there is one.
    pub previous: Span,
    /// Whether that opening is its home's.
    pub is_bound_for_previous: bool,
    weight: Waste,
    pub room: u8,
    pub home: u8,
    /// The opening of its room, counted from 0.
    pub opening: u8,
    /// How many pods of its kind stand directly below it, if they must all wait. The last pod of a
    /// room is nobody's twin, because it alone sweeps.
    pub twins: u8,
    /// Whether it opens its room by leaving.
    pub is_last: bool,
}

impl Pod {
    /// A pod that must `wait` for its home, no nearer than the given stops, or need not.
    ///
    /// Rule 6: one that need not either gets through to its home before its own room opens, or is
    /// still waiting behind that room, on the side away from its home, when it does.
    #[inline]
    pub fn new(
        layout: &Layout,
        rank: &[u8; MAX_ROOMS],
        (previous_room, room): (Option<usize>, usize),
        home: usize,
        is_last: bool,
        wait: Option<[u8; 2]>,
    ) -> Self {
        let opening = usize::from(rank[room]) - 1;
        let stay = Span::new(opening, usize::from(rank[room].max(rank[home])) - 1);
        let off_path = layout.routes[room][home].nearest;
        let role = |side: Side| {
            let nearest = Stop::from(wait.unwrap_or(off_path)[side]);
            let waits = wait.is_some() | (side != Side::towards(room, home));
            let door = if is_last { layout.door(side, room) } else { nearest };
            Role {
                span: if waits { stay } else { Span::default() },
                reach: Span::new(opening, opening).at(nearest),
                swept: Stretch::new(opening, door..nearest),
                nearest,
                nearest_if_early: nearest.max(previous_room.map_or(0, |it| layout.door(side, it))),
                off_path: off_path[side],
            }
        };
        Self {
            roles: [role(Side::Left), role(Side::Right)],
            previous: opening.checked_sub(1).map_or_else(Span::default, |it| Span::new(it, it)),
            is_bound_for_previous: previous_room == Some(home),
            weight: layout.weights[home],
            room: room as u8,
            home: home as u8,
            opening: opening as u8,
            twins: 0,
            is_last,
        }
    }

    /// The waste of waiting at `stop`.
    #[inline]
    pub fn detour(&self, layout: &Layout, side: Side, stop: Stop) -> Waste {
        self.weight * layout.off_path(self.roles[side].off_path, stop)
    }

    /// The least that it wastes, whichever side it takes.
    pub fn least_waste(&self, layout: &Layout) -> Waste {
        let [left, right] = Side::BOTH.map(|side| match &self.roles[side] {
            role if role.waits() => self.detour(layout, side, role.nearest),
            _ => 0,
        });
        left.min(right)
    }
}
