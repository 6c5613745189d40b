//! Orders, drafts and scenes as one search problem.

use search_core::{Problem, Successors};

use super::draft::Draft;
use super::layout::{Layout, Side, Waste};
use super::order::{Order, Sequence};
use super::scene::Scene;
use super::stage::{Choice, Stage};

/// The most drafts that are extended together. Above it, the dearer half goes back on the queue.
const BATCH: usize = 24;
/// The same for finished plans, most of which are never played.
const PLANS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// The orders of openings that have not been tried, by the place of the most promising.
    Orders(u16),
    /// Drafts that were put aside, by their place on the shelf.
    Drafts(u32),
    /// A position under an order and a finished plan. The step into the first scene charges for
    /// the plan's detours, and each move only for what it adds to them.
    Scene(u16, Scene),
}

/// Drafts of one order that have sides for its first `planned` pods.
#[derive(Default)]
struct Batch {
    order: u16,
    planned: usize,
    drafts: Vec<Draft>,
}

pub struct Model {
    pub layout: Layout,
    start: Scene,
    /// Every order with its least waste, most promising first.
    sequences: Vec<(Waste, Sequence)>,
    /// The orders that have led to something.
    orders: Vec<Order>,
    /// One that has not, kept for its memory.
    spare: Order,
    shelf: Vec<Batch>,
    shelved_drafts: usize,
    /// Scratch space: the drafts before and after a pod is planned.
    scratch: [[Draft; 2 * BATCH]; 2],
}

impl Model {
    pub fn new(layout: Layout) -> Self {
        let scratch = [[Draft::default(); 2 * BATCH]; 2];
        let mut sequences = Vec::with_capacity(24);
        sequences.extend(Sequence::all(&layout).map(|it| (it.least_waste(&layout), it)));
        sequences.sort_unstable_by_key(|&(waste, _)| waste);
        Self {
            start: Scene::new(&layout),
            layout,
            sequences,
            orders: Vec::new(),
            spare: Order::default(),
            shelf: Vec::new(),
            shelved_drafts: 0,
            scratch,
        }
    }

    pub fn stage(&self, order: u16) -> Stage<'_> {
        Stage { layout: &self.layout, order: &self.orders[usize::from(order)] }
    }

    /// Gives every further pod each side in turn, breadth first, and lists the plans that fit.
    /// Says whether it listed anything.
    fn plan(
        &mut self,
        id: u16,
        planned: usize,
        from: &[Draft],
        next: &mut impl Successors<Node, Option<Choice>, Waste>,
    ) -> bool {
        let (layout, order) = (&self.layout, &self.orders[usize::from(id)]);
        let [mut drafts, mut longer] = self.scratch.each_mut();
        let (mut len, shelved) = (from.len(), self.shelf.len());
        drafts[..len].copy_from_slice(from);
        for planned in planned..=order.pods.len() {
            let most = if planned == order.pods.len() { PLANS } else { BATCH };
            if len > most {
                let half = most.min(len / 2);
                let waste = drafts[..len].select_nth_unstable_by_key(half, |it| it.waste).1.waste;
                let rest: Waste =
                    order.pods[planned..].iter().map(|it| it.least_waste(layout)).sum();
                next.step_with_estimate(
                    None,
                    Node::Drafts(self.shelf.len() as u32),
                    0,
                    waste + rest,
                );
                self.shelf.push(Batch { order: id, planned, drafts: drafts[half..len].to_vec() });
                self.shelved_drafts += len - half;
                len = half;
            }
            let Some(pod) = order.pods.get(planned).filter(|_| len > 0) else { break };
            let shorter = &mut drafts[..len];
            if pod.is_last {
                shorter.iter_mut().for_each(Draft::next_room);
            }
            len = Draft::extend(layout, shorter, (planned, pod), Side::Left, (longer, 0));
            len = Draft::extend(layout, shorter, (planned, pod), Side::Right, (longer, len));
            std::mem::swap(&mut drafts, &mut longer);
        }
        for &Draft { sides, waste, .. } in &drafts[..len] {
            next.step_with_estimate(None, Node::Scene(id, Scene { sides, ..self.start }), waste, 0);
        }
        len > 0 || self.shelf.len() > shelved
    }
}

impl Problem for Model {
    type State = Node;
    type Action = Option<Choice>;
    type Cost = Waste;

    fn starts(&mut self) -> impl IntoIterator<Item = Node> {
        [Node::Orders(0)]
    }

    fn successors(&mut self, node: &Node, next: &mut impl Successors<Node, Option<Choice>, Waste>) {
        match *node {
            Node::Orders(place) => {
                self.spare.set(&self.layout, self.sequences[usize::from(place)].1);
                self.orders.push(std::mem::take(&mut self.spare));
                if !self.plan(self.orders.len() as u16 - 1, 0, &[Draft::new(&self.layout)], next) {
                    self.spare = self.orders.pop().unwrap_or_default();
                }
                if usize::from(place) + 1 < self.sequences.len() {
                    next.step(None, Node::Orders(place + 1), 0);
                }
            }
            Node::Drafts(place) => {
                let Batch { order, planned, drafts } =
                    std::mem::take(&mut self.shelf[place as usize]);
                self.shelved_drafts -= drafts.len();
                self.plan(order, planned, &drafts, next);
            }
            Node::Scene(order, ref before) => {
                let stage = self.stage(order);
                stage.choices(before, |choice, detour| {
                    let mut scene = *before;
                    if let Some(shoves) = stage.advance(&mut scene, choice, &mut ()) {
                        next.step_with_estimate(
                            Some(choice),
                            Node::Scene(order, scene),
                            detour + shoves,
                            0,
                        );
                    }
                });
            }
        }
    }

    fn is_goal(&mut self, node: &Node) -> bool {
        matches!(node, Node::Scene(_, scene) if scene.is_sorted())
    }

    /// Drafts and scenes get their estimates when they are made.
    fn estimate(&mut self, node: &Node) -> Waste {
        let &Node::Orders(place) = node else { return 0 };
        self.sequences[usize::from(place)].0
    }

    fn table_bytes(&self) -> usize {
        // The shelf may have to double, and while it does, both copies exist.
        3 * self.shelf.len() * size_of::<Batch>()
            + self.shelved_drafts * size_of::<Draft>()
            + self.orders.first().map_or(0, |order| self.orders.len() * order.bytes())
    }
}
