//! The moves, under a finished plan.

use std::hash::{Hash, Hasher};

use super::bookings::{Clearance, Span};
use super::draft::{Demand, Sides};
use super::layout::{Layout, Leaver, Side, Stop, Waste};
use super::order::Order;
use super::stack::{Parked, Stack};
use crate::rules::MOST_ROOMS;

/// A move. Where a pod parks is only the nearest stop that it may turn out to have taken.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Park { room: u8, side: Side, stop: u8 },
    Straight { room: u8 },
    Home { side: Side },
}

/// Hears of every move that is played, the forced ones included.
pub trait Witness {
    fn parked(&mut self, _room: usize, _side: Side) {}
    fn went_straight(&mut self, _room: usize) {}
    fn went_home(&mut self, _side: Side, _pod: Parked) {}
}

impl Witness for () {}

/// A position, with the rest of its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    stacks: [Stack; 2],
    sides: Sides,
    /// How many leavers each room still holds.
    heights: [u8; MOST_ROOMS],
    /// How many openings there have been.
    opened: u8,
}

impl Hash for Scene {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b, c, d, e, f] = self.heights;
        state.write_u64(u64::from(self.stacks[0].bits()) << 32 | u64::from(self.stacks[1].bits()));
        state.write_u64(self.sides.bits());
        state.write_u64(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]));
    }
}

impl Scene {
    /// The start, under the plan `sides`. A pinned pod that heads left belongs to the right stack.
    pub fn new(layout: &Layout, sides: Sides) -> Self {
        let mut scene = Self { stacks: Default::default(), sides, heights: layout.heights, opened: 0 };
        for &(column, home) in &layout.in_hallway {
            if layout.shape.door(home) < column {
                scene.pin(layout, Side::Right, column, home);
            }
        }
        scene.join_left_stack(layout, 0);
        scene
    }

    fn pin(&mut self, layout: &Layout, side: Side, column: usize, home: usize) {
        self.stacks[side].put(Parked { stop: layout.stop(side, column), home, pinned: true });
    }

    /// Pinned pods that head right join the left stack once none that heads left is left of them.
    /// Until then they are behind the right stack's top.
    #[cold]
    fn join_left_stack(&mut self, layout: &Layout, after: usize) {
        let next = layout.in_hallway.iter().skip_while(|&&(column, _)| column <= after);
        for &(column, home) in next.take_while(|&&(column, home)| column < layout.shape.door(home)) {
            self.pin(layout, Side::Left, column, home);
        }
    }

    pub fn is_sorted(&self) -> bool {
        self.heights == [0; MOST_ROOMS] && self.stacks.iter().all(|stack| stack.is_empty())
    }

    #[inline]
    fn is_open(&self, room: usize) -> bool {
        self.heights[room] == 0
    }
}

/// A burrow and an order of openings: all that is needed to play scenes.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub layout: &'a Layout,
    pub order: &'a Order,
}

impl<'a> Stage<'a> {
    /// The rooms that are still closed, next to open first.
    #[inline]
    fn closed(self, scene: &Scene) -> impl Iterator<Item = usize> + use<'a> {
        self.order.rooms[scene.opened.into()..].iter().map(|&room| room.into())
    }

    #[inline]
    fn top(self, scene: &Scene, room: usize) -> Option<&'a Leaver> {
        self.layout.leavers(room, scene.heights[room]).last()
    }

    /// Whether `pod` may leave now without opening its room out of order.
    #[inline]
    fn is_due(self, scene: &Scene, pod: &Leaver) -> bool {
        pod.height > 0 || self.order.rank[pod.room] == scene.opened + 1
    }

    /// Shows `visit` each move that the plan allows, with the sides that it leaves.
    #[inline]
    pub fn choices(self, scene: &Scene, mut visit: impl FnMut(Choice)) {
        for room in self.closed(scene) {
            let Some(pod) = self.top(scene, room).filter(|pod| self.is_due(scene, pod)) else {
                continue;
            };
            let park = |side: Side, stop: Stop| Choice::Park { room: room as u8, side, stop: stop as u8 };
            let planned = scene.sides.of(pod);
            match self.order.stay(pod).through {
                None => {
                    for side in Side::BOTH {
                        if scene.sides.take(pod, side).is_some() {
                            visit(park(side, self.booked_stop(scene, room, side)));
                        }
                    }
                }
                Some(way) if way != planned => visit(park(planned, self.booked_stop(scene, room, planned))),
                // A plan books only compulsory stays. A pod that is to get through may still wait
                // for a while, except beyond a home that it could simply enter.
                Some(way) => {
                    if pod.height > 0 {
                        visit(park(way.other(), self.layout.nearest(way.other(), pod)));
                    }
                    visit(match scene.is_open(pod.home) {
                        true => Choice::Straight { room: room as u8 },
                        false => park(way, self.layout.nearest(way, pod)),
                    });
                }
            }
        }
        for side in Side::BOTH {
            if scene.stacks[side].top().is_some_and(|pod| scene.is_open(pod.home)) {
                visit(Choice::Home { side });
            }
        }
    }

    /// The stop that the plan has booked for the highest pod of `room` that goes to `side`.
    #[inline]
    fn booked_stop(self, scene: &Scene, room: usize, side: Side) -> Stop {
        let mut demand = Demand::new(self.layout, side);
        for pod in self.layout.leavers(room, scene.heights[room]) {
            if scene.sides.of(pod) == side {
                demand.add(self.layout, side, pod, self.order.stay(pod));
            }
        }
        demand.last_stop()
    }

    /// Plays `choice` and all that follows from it. Returns the waste of that and an estimate of
    /// the waste to come, or `None` at a dead end.
    #[inline]
    pub fn advance(
        self,
        scene: &mut Scene,
        choice: Choice,
        witness: &mut impl Witness,
    ) -> Option<(Waste, Waste)> {
        let waste = self.play(scene, choice, witness)?;
        while let Some(forced) = self.forced(scene)? {
            self.play(scene, forced, witness)?;
        }
        let (clearance, estimate) = self.rebook(scene)?;
        let left = self.make_way(scene, Side::Left, clearance[Side::Left])?;
        let right = self.make_way(scene, Side::Right, clearance[Side::Right])?;
        Some((waste + left + right, estimate))
    }

    #[inline]
    fn play(self, scene: &mut Scene, choice: Choice, witness: &mut impl Witness) -> Option<Waste> {
        let layout = self.layout;
        let clear = |scene: &mut Scene, side: Side, stop: Stop| scene.stacks[side].shove(layout, side, stop);
        match choice {
            Choice::Park { room, side, stop } => {
                let (pod, stop) = (self.top(scene, room.into())?, Stop::from(stop));
                let shoves = clear(scene, side, stop + 1)?
                    + clear(scene, side.other(), layout.door(side.other(), pod.room))?;
                scene.stacks[side].put(Parked { stop, home: pod.home, pinned: false });
                self.leave(scene, pod, side)?;
                witness.parked(pod.room, side);
                Some(shoves + layout.detour(side, pod, stop))
            }
            Choice::Straight { room } => {
                let pod = self.top(scene, room.into())?;
                let shoves = clear(scene, Side::Left, layout.nearest(Side::Left, pod))?
                    + clear(scene, Side::Right, layout.nearest(Side::Right, pod))?;
                self.leave(scene, pod, Side::towards(pod.room, pod.home))?;
                witness.went_straight(pod.room);
                Some(shoves)
            }
            Choice::Home { side } => {
                let pod = scene.stacks[side].pop()?;
                let shoves = clear(scene, side.other(), layout.door(side.other(), pod.home))?;
                if pod.pinned && side == Side::Right {
                    scene.join_left_stack(layout, layout.column(side, pod.stop));
                }
                witness.went_home(side, pod);
                Some(shoves)
            }
        }
    }

    #[inline]
    fn leave(self, scene: &mut Scene, pod: &Leaver, side: Side) -> Option<()> {
        scene.sides = match self.order.stay(pod).through {
            None => scene.sides.take(pod, side)?,
            Some(_) => scene.sides.without(pod),
        };
        scene.heights[pod.room] -= 1;
        scene.opened += u8::from(pod.height == 0);
        Some(())
    }

    /// Rule 4: a homecoming that needs no shove, if there is one; `None` at a dead end.
    ///
    /// It wastes nothing and only frees space, so some best solution never puts one off. If the plan
    /// has such a pod wait instead, that solution belongs to another plan.
    #[inline]
    fn forced(self, scene: &Scene) -> Option<Option<Choice>> {
        let is_clear = |side: Side, room: usize| scene.stacks[side].is_beyond(self.layout.door(side, room));
        for side in Side::BOTH {
            let top = scene.stacks[side].top();
            if top.is_some_and(|pod| scene.is_open(pod.home) && is_clear(side.other(), pod.home)) {
                return Some(Some(Choice::Home { side }));
            }
        }
        for pod in self.closed(scene).filter_map(|room| self.top(scene, room)) {
            let way = Side::towards(pod.room, pod.home);
            if scene.is_open(pod.home) && is_clear(way, pod.home) && is_clear(way.other(), pod.room) {
                if scene.sides.of(pod) != way {
                    return None;
                }
                if self.is_due(scene, pod) {
                    return Some(Some(Choice::Straight { room: pod.room as u8 }));
                }
            }
        }
        Some(None)
    }

    /// Books the pods that have yet to leave. Returns the room that they need, and their waste.
    #[inline]
    fn rebook(self, scene: &Scene) -> Option<([Clearance; 2], Waste)> {
        let Self { layout, order } = self;
        let mut demands = Side::BOTH.map(|side| Demand::new(layout, side));
        let (mut clearance, mut waste) = (order.doors, 0);
        for (room, opening) in self.closed(scene).zip(usize::from(scene.opened)..) {
            for pod in layout.leavers(room, scene.heights[room]) {
                let side = scene.sides.of(pod);
                waste += demands[side].add(layout, side, pod, order.stay(pod))?;
            }
            for side in Side::BOTH {
                demands[side].close_room(Span::new(opening, opening), &mut clearance[side]);
            }
        }
        for side in Side::BOTH {
            clearance[side].behind(demands[side].booked(), layout.stops(side));
        }
        Some((clearance, waste))
    }

    /// Rule 8: shoves the parked pods as far as they are sure to be shoved later.
    ///
    /// A parked pod stays until its home opens and those in front of it have gone. Every pod that
    /// is booked at an opening in that time will be parked in front of it, and keeps it there in
    /// turn.
    #[inline]
    fn make_way(self, scene: &mut Scene, side: Side, clearance: Clearance) -> Option<Waste> {
        let mut rest = std::mem::take(&mut scene.stacks[side]);
        let (mut opening, mut stop, mut waste) = (scene.opened, 0, 0);
        while let Some(pod) = rest.top() {
            let mut tied = false;
            while tied || opening < self.order.rank[pod.home] {
                let (nearest, goes_on) = clearance.at(opening.into());
                (stop, tied) = (stop.max(nearest), goes_on);
                opening += 1;
            }
            waste += rest.shove(self.layout, side, stop)?;
            scene.stacks[side].put(rest.pop()?);
        }
        Some(waste)
    }
}
