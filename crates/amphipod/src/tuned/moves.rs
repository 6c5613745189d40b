//! The moves that an order and an assignment of sides allow.

use super::forecast::Forecast;
use super::layout::{Layout, Side, Stop, Waste};
use super::order::Order;
use super::sets::Pods;
use super::stack::Parked;
use super::state::State;

/// A move. Where a pod parks is only the nearest stop that it may turn out to have taken.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Park { pod: u8, side: Side, stop: u8 },
    Straight { pod: u8 },
    Home { side: Side },
}

/// Hears of every move that is played, the forced ones included.
pub trait Listener {
    fn parked(&mut self, _room: usize, _side: Side) {}
    fn went_straight(&mut self, _room: usize) {}
    fn went_home(&mut self, _side: Side, _pod: Parked) {}
}

impl Listener for () {}

/// What rule 4 says of a state.
enum Forced {
    Nothing,
    Move(Choice),
    DeadEnd,
}

/// The moves in one burrow, under one order of openings.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub layout: &'a Layout,
    pub order: &'a Order,
}

impl Moves<'_> {
    /// How many openings there have been.
    #[inline]
    fn opened(self, state: &State) -> u8 {
        state.inside.into_iter().next().map_or(u8::MAX, |id| self.order.pods[id].opening)
    }

    #[inline]
    fn is_open(self, opened: u8, room: usize) -> bool {
        self.order.rank[room] <= opened
    }

    /// The pods that may leave now: those on top, except any that would open a room out of order.
    #[inline]
    fn due(self, state: &State) -> Pods {
        state.inside.tops(self.order.bottoms) - (state.inside.rest() & self.order.bottoms)
    }

    /// Shows `visit` each move that the assignment allows, with the part of its detour that has not
    /// been charged for already. The likeliest come first.
    #[inline]
    pub fn choices(self, state: &State, mut visit: impl FnMut(Choice, Waste)) {
        let opened = self.opened(state);
        if !state.inside.is_empty() {
            self.departures(state, opened, Side::Left, &mut visit);
            self.departures(state, opened, Side::Right, &mut visit);
        }
        for side in Side::BOTH {
            if state.stacks[side].top().is_some_and(|pod| self.is_open(opened, pod.home)) {
                visit(Choice::Home { side }, 0);
            }
        }
    }

    /// The moves out of a room that head for `side`.
    #[inline(always)]
    fn departures(
        self,
        state: &State,
        opened: u8,
        side: Side,
        visit: &mut impl FnMut(Choice, Waste),
    ) {
        let Self { layout, order } = self;
        let forecast = Forecast::new(layout, order, state, opened, side);
        let vacant = layout.stops(side) - state.stacks[side].len();
        for id in self.due(state) {
            let pod = &order.pods[id];
            let (waits, assigned) = (pod.roles[side].waits(), state.sides.allow(id, pod, side));
            let (stop, charged);
            if assigned && waits {
                let claimed = forecast.claimed(pod);
                stop = claimed.max(forecast.nearest(pod.opening + 1, Some(pod)));
                charged = pod.detour(layout, side, claimed);
            } else if assigned && self.is_open(opened, pod.home.into()) {
                visit(Choice::Straight { pod: id as u8 }, 0);
                continue;
            } else if assigned || !(pod.roles[side.other()].waits() || order.bottoms.contains(id)) {
                // Drafts book only compulsory stays. A pod that is to get through may still wait
                // for a while: on either side until its home opens, and then on the far side.
                let openings = order.rank[usize::from(pod.home)];
                stop = pod.roles[side].nearest.max(forecast.nearest(openings, None));
                charged = 0;
            } else {
                continue;
            }
            if stop < vacant {
                let park = Choice::Park { pod: id as u8, side, stop: stop as u8 };
                visit(park, pod.detour(layout, side, stop) - charged);
            }
        }
    }

    /// Plays `choice` and the moves that it forces. Returns the waste of the shoves that it takes,
    /// or `None` at a dead end.
    #[inline]
    pub fn advance(
        self,
        state: &mut State,
        choice: Choice,
        listener: &mut impl Listener,
    ) -> Option<Waste> {
        let waste = self.play(state, choice, listener)?;
        loop {
            match self.forced(state) {
                Forced::Nothing => return Some(waste),
                Forced::Move(forced) => self.play(state, forced, listener)?,
                Forced::DeadEnd => return None,
            };
        }
    }

    #[inline(always)]
    fn play(
        self,
        state: &mut State,
        choice: Choice,
        listener: &mut impl Listener,
    ) -> Option<Waste> {
        let layout = self.layout;
        let clear = |state: &mut State, side: Side, stop: Stop| {
            state.stacks[side].shove(layout, side, stop)
        };
        let leave = |state: &mut State, id: usize, side: Side| {
            state.sides = state.sides.without(id, &self.order.pods[id], side);
            state.inside = state.inside.without(id);
        };
        match choice {
            Choice::Park { pod: id, side, stop } => {
                let (pod, stop) = (&self.order.pods[usize::from(id)], Stop::from(stop));
                let shoves =
                    clear(state, side.other(), layout.door(side.other(), pod.room.into()))?
                        + clear(state, side, stop + 1)?;
                state.stacks[side].put(Parked { stop, home: pod.home.into(), pinned: false });
                leave(state, id.into(), side);
                listener.parked(pod.room.into(), side);
                Some(shoves)
            }
            Choice::Straight { pod: id } => {
                let pod = &self.order.pods[usize::from(id)];
                let shoves = clear(state, Side::Left, pod.roles[Side::Left].nearest)?
                    + clear(state, Side::Right, pod.roles[Side::Right].nearest)?;
                leave(state, id.into(), Side::Right);
                listener.went_straight(pod.room.into());
                Some(shoves)
            }
            Choice::Home { side } => {
                let pod = state.stacks[side].pop()?;
                let shoves = clear(state, side.other(), layout.door(side.other(), pod.home))?;
                if pod.pinned && side == Side::Right {
                    state.join_left_stack(layout, layout.column(side, pod.stop));
                }
                listener.went_home(side, pod);
                Some(shoves)
            }
        }
    }

    /// Rule 4: a homecoming that needs no shove is forced.
    ///
    /// It wastes nothing and only frees space, so some best solution never puts one off. If such a
    /// pod is assigned to wait instead, that solution belongs to another assignment.
    #[inline(always)]
    fn forced(self, state: &State) -> Forced {
        let Self { layout, order } = self;
        let opened = self.opened(state);
        for side in Side::BOTH {
            let far = side.other();
            let is_free = |home: usize| {
                self.is_open(opened, home) & state.stacks[far].is_beyond(layout.door(far, home))
            };
            if state.stacks[side].top().is_some_and(|pod| is_free(pod.home)) {
                return Forced::Move(Choice::Home { side });
            }
        }
        for id in state.inside.tops(order.bottoms) & order.passers {
            let pod = &order.pods[id];
            let is_clear = |side: Side| state.stacks[side].is_beyond(pod.roles[side].nearest);
            if self.is_open(opened, pod.home.into()) & is_clear(Side::Left) & is_clear(Side::Right)
            {
                if !state.sides.allow(id, pod, Side::towards(pod.room.into(), pod.home.into())) {
                    return Forced::DeadEnd;
                }
                if self.due(state).contains(id) {
                    return Forced::Move(Choice::Straight { pod: id as u8 });
                }
            }
        }
        Forced::Nothing
    }
}
