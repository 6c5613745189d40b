//! Orders, drafts and states as one search problem.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use search_core::{Problem, Successors};

use super::draft::Draft;
use super::layout::{Layout, Side, Waste};
use super::moves::{Choice, Moves};
use super::order::{Order, Sequence};
use super::state::State;

/// The most drafts that are extended together. Above it, the dearer half goes back to the search.
const MAX_DRAFTS: usize = 24;
/// The limit for finished assignments, and for burrows with so few pods that nearly every draft fits.
/// Only the cheapest few of those are ever played.
const MAX_FITTING: usize = 6;

/// Orders are known by their place among all, most promising first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// This order and all after it.
    Orders(u16),
    /// Drafts of one order that were too dear to go on with at once.
    Drafts(u16, Batch),
    /// A state under an order. The step into the first charges for the detours that its assignment
    /// has booked, and each move only for what it adds to them.
    State(u16, State),
}

/// Drafts that have sides for the same pods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The number of those pods.
    assigned: usize,
    drafts: Rc<[Draft]>,
}

impl Hash for Batch {
    /// One draft is nearly always enough to tell batches apart.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.assigned, self.drafts.first().map(|draft| draft.sides)).hash(hasher);
    }
}

pub struct Model {
    pub layout: Layout,
    start: State,
    /// Every order with its least waste, most promising first.
    sequences: Vec<(Waste, Sequence)>,
    /// Those that have been reached, worked out in full. One that no assignment fits is left empty.
    orders: Vec<Order>,
    /// The last such order. It is kept so that the next one can reuse its list of pods.
    spare: Order,
    /// Scratch space: the drafts before and after a pod is given its side.
    scratch: [[Draft; 2 * MAX_DRAFTS]; 2],
}

impl Model {
    pub fn new(layout: Layout) -> Self {
        let scratch = [[Draft::default(); 2 * MAX_DRAFTS]; 2];
        let mut sequences = Vec::with_capacity(24);
        sequences.extend(Sequence::all(&layout).map(|it| (it.least_waste(&layout), it)));
        sequences.sort_unstable_by_key(|&(waste, _)| waste);
        Self {
            start: State::new(&layout),
            layout,
            orders: Vec::with_capacity(sequences.len()),
            sequences,
            spare: Order::default(),
            scratch,
        }
    }

    /// The node for the orders from this `place` on, if the hallway has room for any.
    fn first_order(&self, place: usize) -> Option<Node> {
        let has_room = |&place: &usize| self.sequences[place].1.has_room(&self.layout);
        (place..self.sequences.len()).find(has_room).map(|place| Node::Orders(place as u16))
    }

    pub fn moves(&self, order: u16) -> Moves<'_> {
        Moves { layout: &self.layout, order: &self.orders[usize::from(order)] }
    }

    /// Gives each pod after the first `assigned` each side in turn, breadth first, and lists the
    /// assignments that fit. Says whether it listed anything.
    fn assign(
        &mut self,
        id: u16,
        assigned: usize,
        from: &[Draft],
        next: &mut impl Successors<Node, Option<Choice>, Waste>,
    ) -> bool {
        let (layout, order) = (&self.layout, &self.orders[usize::from(id)]);
        let [mut drafts, mut longer] = self.scratch.each_mut();
        let (mut len, mut has_put_off) = (from.len(), false);
        drafts[..len].copy_from_slice(from);
        for assigned in assigned..=order.pods.len() {
            let most_fit = assigned == order.pods.len() || layout.pods <= layout.all_stops() + 1;
            let max = if most_fit { MAX_FITTING } else { MAX_DRAFTS };
            if len > max {
                let half = max.min(len / 2);
                let waste = drafts[..len].select_nth_unstable_by_key(half, |it| it.waste).1.waste;
                let rest: Waste =
                    order.pods[assigned..].iter().map(|it| it.least_waste(layout)).sum();
                let batch = Batch { assigned, drafts: drafts[half..len].into() };
                next.step_with_estimate(None, Node::Drafts(id, batch), 0, waste + rest);
                (len, has_put_off) = (half, true);
            }
            let Some(pod) = order.pods.get(assigned).filter(|_| len > 0) else { break };
            let shorter = &mut drafts[..len];
            if pod.is_last {
                shorter.iter_mut().for_each(|draft| draft.next_room(pod.opening.into()));
            }
            len = Draft::extend(layout, shorter, (assigned, pod), Side::Left, (longer, 0));
            len = Draft::extend(layout, shorter, (assigned, pod), Side::Right, (longer, len));
            std::mem::swap(&mut drafts, &mut longer);
        }
        for &Draft { sides, waste, .. } in &drafts[..len] {
            next.step_with_estimate(None, Node::State(id, State { sides, ..self.start }), waste, 0);
        }
        len > 0 || has_put_off
    }
}

impl Problem for Model {
    type State = Node;
    type Action = Option<Choice>;
    type Cost = Waste;

    fn starts(&mut self) -> impl IntoIterator<Item = Node> {
        self.first_order(0)
    }

    fn successors(&mut self, node: &Node, next: &mut impl Successors<Node, Option<Choice>, Waste>) {
        match *node {
            Node::Orders(id) => {
                let place = usize::from(id);
                self.orders.resize_with(self.orders.len().max(place + 1), Order::default);
                self.spare.set(&self.layout, self.sequences[place].1);
                std::mem::swap(&mut self.orders[place], &mut self.spare);
                if !self.assign(id, 0, &[Draft::new(&self.layout)], next) {
                    std::mem::swap(&mut self.orders[place], &mut self.spare);
                }
                self.first_order(place + 1).into_iter().for_each(|it| next.step(None, it, 0));
            }
            Node::Drafts(id, Batch { assigned, ref drafts }) => {
                self.assign(id, assigned, drafts, next);
            }
            Node::State(id, ref before) => {
                let moves = self.moves(id);
                moves.choices(before, |choice, detour| {
                    let mut state = *before;
                    if let Some(shoves) = moves.advance(&mut state, choice, &mut ()) {
                        let waste = detour + shoves;
                        next.step_with_estimate(Some(choice), Node::State(id, state), waste, 0);
                    }
                });
            }
        }
    }

    fn is_goal(&mut self, node: &Node) -> bool {
        matches!(node, Node::State(_, state) if state.is_sorted())
    }

    /// Drafts and states get their estimates when they are made.
    fn estimate(&mut self, node: &Node) -> Waste {
        let &Node::Orders(id) = node else { return 0 };
        self.sequences[usize::from(id)].0
    }

    fn state_bytes(&self, node: &Node) -> usize {
        let Node::Drafts(_, batch) = node else { return 0 };
        size_of_val(&*batch.drafts)
    }

    fn table_bytes(&self) -> usize {
        self.orders.len() * Order::bytes(&self.layout)
    }
}
