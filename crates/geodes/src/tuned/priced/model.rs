//! The builds as a search problem, whose bound improves as the search goes.

use std::cmp::Reverse;
use std::iter::{repeat_n, zip};

use search_core::{Cost, Dominance, Problem, Successors};

use super::bound::Valuation;
use super::prices;
use super::worth::Worth;
use crate::Mineral::{self, Clay, Obsidian, Ore};
use crate::tuned::costs::Costs;
use crate::tuned::order::BuildOrder;
use crate::tuned::state::State;
use crate::{Blueprint, Build, Scenario};

/// How many schedules of prices are kept. More hardly tighten the bound.
const SCHEDULES: usize = 8;
/// The expansions between the first two linear programmes. Each later gap is three times as long.
const FIRST_GAP: u64 = 32;
/// The longest gap, for each minute in the programme before it. That keeps the programmes to about a
/// tenth of the time.
const EXPANSIONS_PER_MINUTE: u64 = 1000;

/// Geodes, of which more is better.
pub type Gain = Reverse<Worth>;

/// A state, and the layer of the search that holds it.
///
/// There is one layer for each minute. If layers counted builds instead, a beam would fill with
/// states that have built cheap robots and have the long waits still ahead of them.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    state: State<u128>,
    /// The layers that it has to pass before its last build is ready.
    delay: i32,
}

impl Node {
    fn ready(state: State<u128>) -> Self {
        Self { state, delay: 0 }
    }
}

/// Only states with the same clay and obsidian are compared. Those that the bound lets through are
/// all worth about the same, so few others dominate each other, and looking for them would take most
/// of the time.
impl Dominance for Node {
    type Group = (u64, [i32; 3]);

    #[inline]
    fn group(&self) -> Self::Group {
        (self.state.group(), [self.state.stock(Clay), self.state.stock(Obsidian), self.delay])
    }

    #[inline]
    fn dominates(&self, other: &Self) -> bool {
        self.state.stock(Ore) >= other.state.stock(Ore)
    }
}

#[derive(Clone)]
pub struct Model {
    blueprint: Blueprint,
    costs: Costs<u128>,
    start: State<u128>,
    /// The gain of a plan that is already known, and one that no plan beats.
    known: [Worth; 2],
    /// For each number of minutes left, the newest schedules that reach back so far.
    valuations: Vec<[Valuation; SCHEDULES]>,
    expanded: u64,
    /// The number of expansions at which the next schedule is made.
    next_schedule: u64,
}

impl Model {
    /// `known` is the gain of some plan, and a bound on the gain of any.
    pub fn new(blueprint: &Blueprint, scenario: &Scenario, known: [Worth; 2]) -> Self {
        let free = repeat_n([0.0; 3], scenario.minutes() as usize);
        Self {
            blueprint: *blueprint,
            costs: Costs::new(blueprint),
            start: State::new(scenario),
            known,
            valuations: Valuation::schedule(blueprint, free).map(|it| [it; SCHEDULES]).collect(),
            expanded: 0,
            next_schedule: 0,
        }
    }

    /// The builds of a path that chose these `robots` and finished greedily.
    pub fn builds(&self, robots: impl Iterator<Item = Mineral>) -> Vec<Build> {
        let mut order = BuildOrder::new(&self.costs, self.start);
        for robot in robots {
            order.build(robot);
            order.state = order.state.clamped(&self.costs);
        }
        order.build_greedily(usize::MAX);
        order.finish()
    }

    /// Adds the best schedule for `state`. It suits the states around it and after it too.
    #[cold]
    fn add_schedule(&mut self, state: &State<u128>) {
        let prices = prices::lowest_for(&self.blueprint, state);
        let schedule = Valuation::schedule(&self.blueprint, prices.into_iter());
        for (newest, valuation) in zip(&mut self.valuations, schedule) {
            newest.rotate_right(1);
            newest[0] = valuation;
        }
        let longest_gap = EXPANSIONS_PER_MINUTE * state.left() as u64;
        self.next_schedule = self.expanded + (2 * self.expanded + FIRST_GAP).min(longest_gap);
    }
}

impl Problem for Model {
    type State = Node;
    /// The robot to build, or `None` for a wait or a finish.
    type Action = Option<Mineral>;
    type Cost = Gain;

    /// The start waits for one layer, so that the search checks [`Self::table_bytes`] against its
    /// budget before the first linear programme takes that memory.
    fn starts(&mut self) -> impl IntoIterator<Item = Node> {
        [Node { state: self.start, delay: 1 }]
    }

    #[inline]
    fn successors(
        &mut self,
        &Node { ref state, delay }: &Node,
        next: &mut impl Successors<Node, Option<Mineral>, Gain>,
    ) {
        let gain = |total: i32| Reverse(Worth::of(total - state.gained()));
        if delay > 0 {
            return next.step(None, Node { state: *state, delay: delay - 1 }, Gain::ZERO);
        }
        if *state == self.start {
            next.finish(None, Node::ready(State::end()), Reverse(self.known[0]));
        }
        // No plan does better than a geode robot in every minute.
        let waits = state.waits(&self.costs);
        if state.is_flat_out(&self.costs) || waits.worthwhile().next().is_none() {
            return next.finish(
                None,
                Node::ready(State::end()),
                gain(state.greedy_total(&self.costs)),
            );
        }
        if self.expanded == self.next_schedule {
            self.add_schedule(state);
        }
        self.expanded += 1;
        for robot in waits.worthwhile() {
            let child = state.build(&self.costs, &waits, robot).clamped(&self.costs);
            let node = Node { state: child, delay: state.left() - child.left() - 1 };
            next.step(Some(robot), node, gain(child.gained()));
        }
    }

    /// Every path ends in a finish.
    fn is_goal(&mut self, Node { state, .. }: &Node) -> bool {
        *state == State::end()
    }

    #[inline]
    fn estimate(&mut self, Node { state, .. }: &Node) -> Gain {
        let worths = self.valuations[state.left() as usize].iter().map(|it| it.of(state));
        let ceiling = if *state == self.start { self.known[1] } else { Worth(i64::MAX) };
        Reverse(worths.fold(ceiling, Worth::min))
    }

    fn table_bytes(&self) -> usize {
        self.valuations.len() * (size_of::<[Valuation; SCHEDULES]>() + prices::BYTES_PER_MINUTE)
    }
}
