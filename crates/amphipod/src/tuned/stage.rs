//! The moves, under a finished plan.

use super::forecast::Forecast;
use super::layout::{Layout, Leaver, Side, Stop, Waste};
use super::order::Order;
use super::scene::Scene;
use super::stack::Parked;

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

/// A burrow and an order of openings: all that is needed to play scenes.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub layout: &'a Layout,
    pub order: &'a Order,
}

impl<'a> Stage<'a> {
    /// The top pod of each room that is still closed, next to open first.
    #[inline]
    fn tops(self, scene: &Scene) -> impl Iterator<Item = &'a Leaver> {
        let closed = self.order.sequence.from(scene.opened.into());
        closed.filter_map(move |room| scene.leavers(self.layout, room).last())
    }

    /// Whether `pod` may leave now without opening its room out of order.
    #[inline]
    fn is_due(self, scene: &Scene, pod: &Leaver) -> bool {
        pod.height > 0 || self.order.rank[pod.room] == scene.opened + 1
    }

    /// Shows `visit` each move that the plan allows, with the part of its detour that the plan has
    /// not already charged for.
    #[inline]
    pub fn choices(self, scene: &Scene, mut visit: impl FnMut(Choice, Waste)) {
        let Self { layout, order } = self;
        let forecasts = Forecast::new(layout, order, scene);
        for pod in self.tops(scene).filter(|pod| self.is_due(scene, pod)) {
            let (room, stay) = (pod.room as u8, order.stay(pod));
            // A plan books only compulsory stays. A pod that is to get through may still wait for a
            // while, unless it is the last, or would wait beyond a home that it could simply enter.
            let way = stay.through.filter(|&way| way == scene.sides.of(pod));
            let straight = way.is_some() && scene.is_open(pod.home);
            for side in Side::BOTH {
                let (forecast, stops) = (&forecasts[side], layout.stops(side));
                let (stop, charged);
                if way.is_none() && scene.sides.allow(pod, stay.twins(pod), side) {
                    let claimed = forecast.claimed(pod.room);
                    stop = claimed.max(forecast.nearest(stops, order.rank[pod.room], Some(pod)));
                    charged = layout.detour(side, pod, claimed);
                } else if way.is_some_and(|way| pod.height > 0 && !(straight && way == side)) {
                    stop = stay.nearest(side).max(forecast.nearest(stops, order.rank[pod.home], None));
                    charged = 0;
                } else {
                    continue;
                }
                if stop + scene.stacks[side].len() < stops {
                    let park = Choice::Park { room, side, stop: stop as u8 };
                    visit(park, layout.detour(side, pod, stop) - charged);
                }
            }
            if straight {
                visit(Choice::Straight { room }, 0);
            }
        }
        for side in Side::BOTH {
            if scene.stacks[side].top().is_some_and(|pod| scene.is_open(pod.home)) {
                visit(Choice::Home { side }, 0);
            }
        }
    }

    /// Plays `choice` and the moves that it forces. Returns the waste of the shoves that it takes,
    /// or `None` at a dead end.
    #[inline]
    pub fn advance(self, scene: &mut Scene, choice: Choice, witness: &mut impl Witness) -> Option<Waste> {
        let waste = self.play(scene, choice, witness)?;
        while let Some(forced) = self.forced(scene)? {
            self.play(scene, forced, witness)?;
        }
        Some(waste)
    }

    #[inline(always)]
    fn play(self, scene: &mut Scene, choice: Choice, witness: &mut impl Witness) -> Option<Waste> {
        let layout = self.layout;
        let clear = |scene: &mut Scene, side: Side, stop: Stop| scene.stacks[side].shove(layout, side, stop);
        match choice {
            Choice::Park { room, side, stop } => {
                let (pod, stop) = (scene.leavers(layout, room.into()).last()?, Stop::from(stop));
                let shoves = clear(scene, side.other(), layout.door(side.other(), pod.room))?
                    + clear(scene, side, stop + 1)?;
                scene.stacks[side].put(Parked { stop, home: pod.home, pinned: false });
                scene.leave(pod, self.order.stay(pod).twins(pod), side);
                witness.parked(pod.room, side);
                Some(shoves)
            }
            Choice::Straight { room } => {
                let pod = scene.leavers(layout, room.into()).last()?;
                let shoves = clear(scene, Side::Left, layout.nearest(Side::Left, pod))?
                    + clear(scene, Side::Right, layout.nearest(Side::Right, pod))?;
                scene.leave(pod, 0, Side::towards(pod.room, pod.home));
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

    /// Rule 4: a homecoming that needs no shove, if there is one; `None` at a dead end.
    ///
    /// It wastes nothing and only frees space, so some best solution never puts one off. If the plan
    /// has such a pod wait instead, that solution belongs to another plan.
    #[inline]
    fn forced(self, scene: &Scene) -> Option<Option<Choice>> {
        let is_clear = |side: Side, room: usize| scene.stacks[side].is_beyond(self.layout.door(side, room));
        for side in Side::BOTH {
            let top = scene.stacks[side].top();
            if top.is_some_and(|pod| scene.is_open(pod.home) & is_clear(side.other(), pod.home)) {
                return Some(Some(Choice::Home { side }));
            }
        }
        for pod in self.tops(scene) {
            let way = Side::towards(pod.room, pod.home);
            if scene.is_open(pod.home) & is_clear(way, pod.home) & is_clear(way.other(), pod.room) {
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
}
