//! The states reached so far, each with the way back to a start.

use crate::memory::{Arena, Ledger};
use crate::{Cost, Limit, Path};

pub type NodeId = u32;

pub const NO_NODE: NodeId = NodeId::MAX;

/// A state, and how it was reached.
#[derive(Debug)]
pub struct Arrival<S, A, C> {
    pub state: S,
    pub cost: C,
    /// The parent and the action taken there; `None` for a start.
    pub via: Option<(NodeId, A)>,
}

#[derive(Debug)]
pub struct Node<S, C> {
    pub state: S,
    pub cost: C,
    /// The parent and two marks.
    link: u32,
}

/// Marks a node that has left the queue or need not leave it.
const CLOSED: u32 = 1 << 31;
/// Marks a node that the store does not list: a better one stands for its state, or it only ends
/// a path.
const RETIRED: u32 = 1 << 30;

/// All nodes, starts first. Starts have no action, so the actions are listed apart; that way a
/// problem without actions pays nothing for them.
#[derive(Debug)]
pub struct Nodes<S, A, C> {
    nodes: Arena<Node<S, C>>,
    actions: Arena<A>,
    starts: u32,
    has_retired: bool,
}

impl<S, A, C> Default for Nodes<S, A, C> {
    fn default() -> Self {
        Self { nodes: Arena::default(), actions: Arena::default(), starts: 0, has_retired: false }
    }
}

impl<S, C> Node<S, C> {
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub fn is_retired(&self) -> bool {
        self.link & RETIRED != 0
    }

    #[inline]
    fn parent(&self) -> NodeId {
        self.link & !(CLOSED | RETIRED)
    }
}

impl<S, A, C: Cost> Nodes<S, A, C> {
    /// Actions that hold nothing are all alike, so one stands for all.
    const ONE_ACTION: bool = size_of::<A>() == 0;

    #[inline]
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.actions.clear();
        (self.starts, self.has_retired) = (0, false);
    }

    /// Where the action that led to a node is kept, unless it is a start.
    #[inline]
    fn action_index(starts: u32, id: NodeId) -> Option<u32> {
        id.checked_sub(starts).map(|index| if Self::ONE_ACTION { 0 } else { index })
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId) -> &Node<S, C> {
        &self.nodes[id]
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node<S, C>)> {
        self.nodes.iter().enumerate().map(|(id, node)| (id as NodeId, node))
    }

    /// The nodes that are not retired.
    pub fn current(&self) -> impl Iterator<Item = (NodeId, &Node<S, C>)> {
        self.iter().filter(|(_, node)| !node.is_retired())
    }

    #[inline(always)]
    pub fn add(&mut self, arrival: Arrival<S, A, C>, ledger: &mut Ledger) -> Result<NodeId, Limit> {
        let Arrival { state, cost, via } = arrival;
        let link = via.as_ref().map_or(0, |&(parent, _)| parent);
        let is_start = via.is_none();
        if let Some((_, action)) = via.filter(|_| !Self::ONE_ACTION || self.actions.len() == 0) {
            self.actions.push(action, ledger)?;
        }
        let id = self.nodes.push(Node { state, cost, link }, ledger)?;
        if is_start {
            self.starts += 1;
        }
        Ok(id)
    }

    /// Whether `arrival` may take the place of node `id`. An expanded node is never changed, because
    /// its children's costs rest on it.
    #[inline(always)]
    pub fn is_replaceable(&self, id: NodeId, arrival: &Arrival<S, A, C>) -> bool {
        !self.nodes[id].is_closed() && (id >= self.starts) == arrival.via.is_some()
    }

    /// Puts `arrival` in the place of a [replaceable](Self::is_replaceable) node, whose state it
    /// returns.
    #[inline(always)]
    pub fn replace(&mut self, id: NodeId, arrival: Arrival<S, A, C>) -> S {
        let Arrival { state, cost, via } = arrival;
        let link = via.as_ref().map_or(0, |&(parent, _)| parent);
        if let Some((index, (_, action))) = Self::action_index(self.starts, id).zip(via) {
            self.actions[index] = action;
        }
        std::mem::replace(&mut self.nodes[id], Node { state, cost, link }).state
    }

    #[inline]
    pub fn retire(&mut self, id: NodeId) {
        self.nodes[id].link |= CLOSED | RETIRED;
        self.has_retired = true;
    }

    /// Most searches retire nothing, and then this need not read the node.
    #[inline]
    pub fn is_retired(&self, id: NodeId) -> bool {
        self.has_retired && self.nodes[id].is_retired()
    }

    /// Closes a node and says whether it was open.
    #[inline(always)]
    pub fn close(&mut self, id: NodeId) -> bool {
        let link = &mut self.nodes[id].link;
        let was_open = *link & CLOSED == 0;
        *link |= CLOSED;
        was_open
    }

    /// Empties the list, and gives each open node to `take`, with its id and its parent's.
    #[inline(always)]
    pub fn drain_open(&mut self, mut take: impl FnMut(NodeId, Node<S, C>, Option<NodeId>)) {
        let mut id = 0;
        self.nodes.drain(|node| {
            if !node.is_closed() {
                let parent = (id >= self.starts).then(|| node.parent());
                take(id, node, parent);
            }
            id += 1;
        });
        self.clear();
    }

    /// The node's parent, unless it is a start.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id >= self.starts).then(|| self.nodes[id].parent())
    }

    /// The nodes from `end` back to a start.
    #[inline]
    pub fn lineage(&self, end: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(end), |&id| self.parent(id))
    }

    /// The costs so far, from `end` back to a start.
    #[inline]
    pub fn costs_to(&self, end: NodeId) -> impl Iterator<Item = C> + Clone {
        self.lineage(end).map(|id| self.nodes[id].cost)
    }
}

impl<S: Clone, A: Clone, C: Cost> Nodes<S, A, C> {
    pub fn path_to(&self, end: NodeId) -> Path<S, A, C> {
        let len = self.lineage(end).count();
        let (mut states, mut actions) = (Vec::with_capacity(len), Vec::with_capacity(len - 1));
        for id in self.lineage(end) {
            states.push(self.nodes[id].state.clone());
            actions.extend(Self::action_index(self.starts, id).map(|at| self.actions[at].clone()));
        }
        states.reverse();
        actions.reverse();
        Path { states, actions, cost: self.nodes[end].cost }
    }
}
