//! Orders, drafts and scenes as one search problem.

use search_core::{Problem, Successors};

use super::draft::Draft;
use super::layout::{Layout, Side, Waste};
use super::order::Order;
use super::scene::{Choice, Scene, Stage};

/// The most drafts that are extended together. Above it, the dearer half goes back on the queue.
const BATCH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// An order of openings, with no sides yet.
    Order(u16),
    /// Drafts that were put aside, by their place in [`Model::shelf`].
    Drafts(u32),
    /// A position under an order and a finished plan.
    Scene(u16, Scene),
}

/// Drafts of one order that have sides for its first `planned` leavers.
#[derive(Default)]
struct Batch {
    order: u16,
    planned: usize,
    drafts: Vec<Draft>,
}

type Next = Successors<Node, Option<Choice>, Waste>;

pub struct Model {
    layout: Layout,
    orders: Vec<Order>,
    shelf: Vec<Batch>,
    shelved_drafts: usize,
    /// Scratch space: the drafts before and after a pod is planned.
    drafts: [Vec<Draft>; 2],
}

impl Model {
    pub fn new(layout: Layout) -> Self {
        let drafts = [(); 2].map(|()| Vec::with_capacity(2 * BATCH));
        Self { orders: Order::all(&layout), layout, shelf: Vec::new(), shelved_drafts: 0, drafts }
    }

    pub fn stage(&self, order: u16) -> Stage<'_> {
        Stage { layout: &self.layout, order: &self.orders[usize::from(order)] }
    }

    /// The least waste of an order's leavers after the first `planned`.
    fn unplanned_waste(layout: &Layout, order: &Order, planned: usize) -> Waste {
        order.leavers(layout).skip(planned).map(|pod| order.least_waste(layout, pod)).sum()
    }

    /// Gives every further pod each side in turn, breadth first, and lists the plans that fit.
    fn plan(&mut self, id: u16, planned: usize, from: &[Draft], next: &mut Next) {
        let (layout, order) = (&self.layout, &self.orders[usize::from(id)]);
        let [drafts, longer] = &mut self.drafts;
        drafts.clear();
        drafts.extend_from_slice(from);
        for (planned, pod) in order.leavers(layout).enumerate().skip(planned) {
            if drafts.len() > BATCH {
                let half = drafts.len() / 2;
                let waste = drafts.select_nth_unstable_by_key(half, |draft| draft.waste).1.waste;
                let estimate = waste + Self::unplanned_waste(layout, order, planned);
                next.step_with_estimate(None, Node::Drafts(self.shelf.len() as u32), 0, estimate);
                self.shelved_drafts += drafts.len() - half;
                self.shelf.push(Batch { order: id, planned, drafts: drafts.split_off(half) });
            }
            let stay = order.stay(pod);
            longer.clear();
            longer.extend(drafts.iter().filter_map(|it| it.with(layout, Side::Left, pod, stay)));
            longer.extend(drafts.iter().filter_map(|it| it.with(layout, Side::Right, pod, stay)));
            std::mem::swap(drafts, longer);
            if drafts.is_empty() {
                return;
            }
        }
        for draft in drafts {
            next.step_with_estimate(None, Node::Scene(id, Scene::new(layout, draft.sides)), 0, draft.waste);
        }
    }
}

impl Problem for Model {
    type State = Node;
    type Action = Option<Choice>;
    type Cost = Waste;

    fn starts(&mut self) -> impl IntoIterator<Item = Node> {
        (0..self.orders.len() as u16).map(Node::Order)
    }

    fn successors(&mut self, node: &Node, next: &mut Next) {
        match *node {
            Node::Order(order) => self.plan(order, 0, &[Draft::new(&self.layout)], next),
            Node::Drafts(place) => {
                let Batch { order, planned, drafts } = std::mem::take(&mut self.shelf[place as usize]);
                self.shelved_drafts -= drafts.len();
                self.plan(order, planned, &drafts, next);
            }
            Node::Scene(order, ref before) => {
                let stage = self.stage(order);
                stage.choices(before, |choice| {
                    let mut scene = *before;
                    if let Some((waste, estimate)) = stage.advance(&mut scene, choice, &mut ()) {
                        next.step_with_estimate(Some(choice), Node::Scene(order, scene), waste, estimate);
                    }
                });
            }
        }
    }

    fn is_goal(&mut self, node: &Node) -> bool {
        matches!(node, Node::Scene(_, scene) if scene.is_sorted())
    }

    /// Every node but a start gets its estimate when it is made.
    fn estimate(&mut self, node: &Node) -> Waste {
        let &Node::Order(order) = node else { return 0 };
        Self::unplanned_waste(&self.layout, &self.orders[usize::from(order)], 0)
    }

    fn table_bytes(&self) -> usize {
        // The shelf may have to double, and while it does, both copies exist.
        3 * self.shelf.len() * size_of::<Batch>()
            + (self.shelved_drafts + 4 * BATCH) * size_of::<Draft>()
            + self.orders.len() * size_of::<Order>()
    }
}
