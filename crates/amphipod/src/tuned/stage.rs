//! The moves, under a finished plan.

use super::forecast::Forecast;
use super::layout::{Layout, Side, Stop, Waste};
use super::order::Order;
use super::scene::Scene;
use super::sets::Pods;
use super::stack::Parked;

/// A move. Where a pod parks is only the nearest stop that it may turn out to have taken.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Park { pod: u8, side: Side, stop: u8 },
    Straight { pod: u8 },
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

impl Stage<'_> {
    /// How many openings there have been.
    #[inline]
    fn opened(self, scene: &Scene) -> u8 {
        scene.inside.into_iter().next().map_or(u8::MAX, |id| self.order.pods[id].opening)
    }

    #[inline]
    fn is_open(self, opened: u8, room: usize) -> bool {
        self.order.rank[room] <= opened
    }

    /// The pods that may leave now: those on top, except any that would open a room out of order.
    #[inline]
    fn due(self, scene: &Scene) -> Pods {
        scene.inside.tops(self.order.bottoms) - (scene.inside.rest() & self.order.bottoms)
    }

    /// Shows `visit` each move that the plan allows, with the part of its detour that the plan has
    /// not already charged for. The likeliest come first.
    #[inline]
    pub fn choices(self, scene: &Scene, mut visit: impl FnMut(Choice, Waste)) {
        let opened = self.opened(scene);
        if !scene.inside.is_empty() {
            self.departures(scene, opened, Side::Left, &mut visit);
            self.departures(scene, opened, Side::Right, &mut visit);
        }
        for side in Side::BOTH {
            if scene.stacks[side].top().is_some_and(|pod| self.is_open(opened, pod.home)) {
                visit(Choice::Home { side }, 0);
            }
        }
    }

    /// The moves out of a room that head for `side`.
    #[inline(always)]
    fn departures(
        self,
        scene: &Scene,
        opened: u8,
        side: Side,
        visit: &mut impl FnMut(Choice, Waste),
    ) {
        let Self { layout, order } = self;
        let forecast = Forecast::new(layout, order, scene, opened, side);
        let vacant = layout.stops(side) - scene.stacks[side].len();
        for id in self.due(scene) {
            let pod = &order.pods[id];
            let (waits, planned) = (pod.roles[side].waits(), scene.sides.allow(id, pod, side));
            let (stop, charged);
            if planned && waits {
                let claimed = forecast.claimed(pod);
                stop = claimed.max(forecast.nearest(pod.opening + 1, Some(pod)));
                charged = pod.detour(layout, side, claimed);
            } else if planned && self.is_open(opened, pod.home.into()) {
                visit(Choice::Straight { pod: id as u8 }, 0);
                continue;
            } else if planned || !(pod.roles[side.other()].waits() || order.bottoms.contains(id)) {
                // A plan books only compulsory stays. A pod that is to get through may still wait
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
        scene: &mut Scene,
        choice: Choice,
        witness: &mut impl Witness,
    ) -> Option<Waste> {
        let waste = self.play(scene, choice, witness)?;
        while let Some(forced) = self.forced(scene)? {
            self.play(scene, forced, witness)?;
        }
        Some(waste)
    }

    #[inline(always)]
    fn play(self, scene: &mut Scene, choice: Choice, witness: &mut impl Witness) -> Option<Waste> {
        let layout = self.layout;
        let clear = |scene: &mut Scene, side: Side, stop: Stop| {
            scene.stacks[side].shove(layout, side, stop)
        };
        let leave = |scene: &mut Scene, id: usize, side: Side| {
            scene.sides = scene.sides.without(id, &self.order.pods[id], side);
            scene.inside = scene.inside.without(id);
        };
        match choice {
            Choice::Park { pod: id, side, stop } => {
                let (pod, stop) = (&self.order.pods[usize::from(id)], Stop::from(stop));
                let shoves =
                    clear(scene, side.other(), layout.door(side.other(), pod.room.into()))?
                        + clear(scene, side, stop + 1)?;
                scene.stacks[side].put(Parked { stop, home: pod.home.into(), pinned: false });
                leave(scene, id.into(), side);
                witness.parked(pod.room.into(), side);
                Some(shoves)
            }
            Choice::Straight { pod: id } => {
                let pod = &self.order.pods[usize::from(id)];
                let shoves = clear(scene, Side::Left, pod.roles[Side::Left].nearest)?
                    + clear(scene, Side::Right, pod.roles[Side::Right].nearest)?;
                leave(scene, id.into(), Side::Right);
                witness.went_straight(pod.room.into());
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
    #[inline(always)]
    fn forced(self, scene: &Scene) -> Option<Option<Choice>> {
        let Self { layout, order } = self;
        let opened = self.opened(scene);
        for side in Side::BOTH {
            let far = side.other();
            let is_free = |home: usize| {
                self.is_open(opened, home) & scene.stacks[far].is_beyond(layout.door(far, home))
            };
            if scene.stacks[side].top().is_some_and(|pod| is_free(pod.home)) {
                return Some(Some(Choice::Home { side }));
            }
        }
        for id in scene.inside.tops(order.bottoms) & order.passers {
            let pod = &order.pods[id];
            let is_clear = |side: Side| scene.stacks[side].is_beyond(pod.roles[side].nearest);
            if self.is_open(opened, pod.home.into()) & is_clear(Side::Left) & is_clear(Side::Right)
            {
                if !scene.sides.allow(id, pod, Side::towards(pod.room.into(), pod.home.into())) {
                    return None;
                }
                if self.due(scene).contains(id) {
                    return Some(Some(Choice::Straight { pod: id as u8 }));
                }
            }
        }
        Some(None)
    }
}
