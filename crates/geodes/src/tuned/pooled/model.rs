//! The builds as a search problem.

use std::cmp::Reverse;

use search_core::{Problem, Successors};

use super::bound::upper_bounds;
use super::lanes::{LANES, Lanes};
use crate::tuned::costs::Costs;
use crate::tuned::order::BuildOrder;
use crate::tuned::state::State;
use crate::{Blueprint, Build, Mineral, Scenario};

/// Geodes, of which more is better.
pub type Gain = Reverse<u32>;

/// A few builds in a row: some steps of the greedy order, then perhaps another robot, and then
/// perhaps the greedy order to the end.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Leg {
    greedy: u16,
    then: Option<Mineral>,
    to_the_end: bool,
}

impl Leg {
    pub const GREEDY: Self = Self { greedy: 0, then: None, to_the_end: true };
}

pub struct Model<L: Lanes> {
    pub costs: Costs<L::Amounts>,
    pub start: State<L::Amounts>,
    /// The most that a finish has gained so far.
    best: i32,
    /// The last state that was finished greedily. The tips that it leads to have the same finish.
    finished: State<L::Amounts>,
    /// The states of one expansion and the legs that lead to them. There is a spare place, so that
    /// a branch can be written before it is known to count.
    states: [State<L::Amounts>; LANES + 1],
    legs: [Leg; LANES + 1],
}

impl<L: Lanes> Model<L> {
    #[inline]
    pub fn new(blueprint: &Blueprint, scenario: &Scenario) -> Self {
        Self {
            costs: Costs::new(blueprint),
            start: State::new(scenario),
            best: -1,
            finished: State::end(),
            states: [State::end(); LANES + 1],
            legs: [Leg::default(); LANES + 1],
        }
    }

    /// The builds along `legs`.
    pub fn builds(&self, legs: &[Leg]) -> Vec<Build> {
        let mut order = BuildOrder::new(&self.costs, self.start);
        for leg in legs {
            order.build_greedily(leg.greedy.into());
            leg.then.into_iter().for_each(|robot| order.build(robot));
            order.build_greedily(if leg.to_the_end { usize::MAX } else { 0 });
            order.state = self.as_queued(order.state);
        }
        order.finish()
    }

    /// A state as the search keeps it. The greedy order depends on the stock, so whoever follows
    /// the legs again must throw away the same.
    #[inline(always)]
    fn as_queued(&self, state: State<L::Amounts>) -> State<L::Amounts> {
        if L::LONG { state.clamped(&self.costs) } else { state }
    }

    /// A state has at most four successors, but the bound has eight lanes. So this follows the
    /// greedy order while lanes last, and lists every branch off it, and then its tip. Returns the
    /// tip's lane; those after it are out of time.
    ///
    /// ```text
    /// state ──► greedy ──► greedy ──► 5, the tip
    ///   ├► 0      ├► 1       ├► 3
    ///             └► 2       └► 4
    /// ```
    #[inline(always)]
    fn fan_out(&mut self, mut tip: State<L::Amounts>) -> usize {
        self.states = [State::end(); LANES + 1];
        let (mut leg, mut len) = (Leg::default(), 0);
        while len + 2 < LANES {
            let waits = tip.waits(&self.costs);
            let choices = waits.worthwhile().count();
            let Some(likeliest) =
                tip.likeliest(&self.costs, &waits).filter(|_| len + choices <= LANES)
            else {
                break;
            };
            for robot in Mineral::ALL {
                self.states[len] = tip.build(&self.costs, &waits, robot);
                self.legs[len] = Leg { then: Some(robot), ..leg };
                len += usize::from(waits.is_worthwhile(robot) & (robot != likeliest));
            }
            tip = tip.build(&self.costs, &waits, likeliest);
            leg.greedy += 1;
        }
        (self.states[len], self.legs[len]) = (tip, leg);
        len
    }
}

impl<L: Lanes> Problem for Model<L> {
    type State = State<L::Amounts>;
    type Action = Leg;
    type Cost = Gain;

    fn starts(&mut self) -> impl IntoIterator<Item = Self::State> {
        [self.start]
    }

    #[inline]
    fn successors(
        &mut self,
        state: &Self::State,
        next: &mut impl Successors<Self::State, Leg, Gain>,
    ) {
        let gain = |total: i32| Reverse((total - state.gained()) as u32);
        let tip = self.fan_out(*state);
        let [states @ .., _] = &self.states;
        let bounds = upper_bounds::<L>(&self.costs, states);

        let reach = bounds.highest();
        if reach <= self.best {
            return;
        }
        // A greedy finish costs half an expansion, so it is tried only if no branch looks better.
        let hopeful = bounds.get(tip) == reach && reach > states[tip].gained();
        let is_repeat = *state == self.finished;
        if hopeful | is_repeat {
            self.finished = states[tip];
        }
        let hopeful = hopeful & !is_repeat;
        let total =
            if hopeful { states[tip].greedy_total(&self.costs) } else { states[tip].gained() };
        if total > self.best {
            self.best = total;
            next.finish(Leg { to_the_end: hopeful, ..self.legs[tip] }, State::end(), gain(total));
        }

        // With nothing worth building, the tip is this very state.
        if self.legs[tip].greedy == 0 {
            return;
        }

        for lane in bounds.above(L::splat(self.best)).lanes() {
            let child = self.as_queued(states[lane]);
            let estimate = Reverse((bounds.get(lane) - child.gained()) as u32);
            next.step_with_estimate(self.legs[lane], child, gain(child.gained()), estimate);
        }
    }

    /// Every path ends in a finish.
    fn is_goal(&mut self, state: &Self::State) -> bool {
        *state == State::end()
    }

    /// Only the start is asked: a geode robot in every minute, and one more to be sure of a finish.
    fn estimate(&mut self, state: &Self::State) -> Gain {
        Reverse((state.left() * state.left() / 2 + 1) as u32)
    }
}
