//! The states reached so far, each with the way back to a start.

use crate::memory::{Arena, Ledger};
use crate::{Cost, Limit, Path};

pub type NodeId = u32;

/// A state, and how it was reached.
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
}

impl<S, A, C: Cost> Nodes<S, A, C> {
    pub fn new() -> Self {
        Self { nodes: Arena::default(), actions: Arena::default(), starts: 0 }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.actions.clear();
        self.starts = 0;
    }

    /// Actions that hold nothing are all alike, so one stands for all.
    #[inline]
    fn action_of(nth_child: u32) -> u32 {
        if size_of::<A>() == 0 { 0 } else { nth_child }
    }

    pub fn len(&self) -> u32 {
        self.nodes.len()
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> &Node<S, C> {
        &self.nodes[id]
    }

    /// The nodes that are not retired, with their states.
    pub fn current(&self) -> impl Iterator<Item = (NodeId, &S)> {
        let numbered = self.nodes.iter().enumerate();
        numbered
            .filter(|(_, node)| node.link & RETIRED == 0)
            .map(|(id, node)| (id as u32, &node.state))
    }

    #[inline(always)]
    pub fn add(&mut self, arrival: Arrival<S, A, C>, ledger: &mut Ledger) -> Result<NodeId, Limit> {
        let Arrival { state, cost, via } = arrival;
        let link = via.as_ref().map_or(0, |&(parent, _)| parent);
        let id = self.nodes.push(Node { state, cost, link }, ledger)?;
        match via {
            Some(_) if size_of::<A>() == 0 && self.actions.len() > 0 => {}
            Some((_, action)) => _ = self.actions.push(action, ledger)?,
            None => self.starts += 1,
        }
        Ok(id)
    }

    /// Records a cheaper arrival at the state of node `old`, and returns the node that now stands
    /// for that state. An expanded node is never changed, because its children's costs rest on it.
    #[inline]
    pub fn improve(
        &mut self,
        old: NodeId,
        arrival: Arrival<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<NodeId, Limit> {
        let node = &mut self.nodes[old];
        match arrival.via {
            Some((parent, action)) if node.link & CLOSED == 0 && old >= self.starts => {
                (node.cost, node.link) = (arrival.cost, parent);
                self.actions[Self::action_of(old - self.starts)] = action;
                Ok(old)
            }
            _ => {
                let new = self.add(arrival, ledger)?;
                self.retire(old);
                Ok(new)
            }
        }
    }

    #[inline]
    pub fn retire(&mut self, id: NodeId) {
        self.nodes[id].link |= CLOSED | RETIRED;
    }

    /// Closes a node and says whether it was open.
    #[inline]
    pub fn close(&mut self, id: NodeId) -> bool {
        let link = &mut self.nodes[id].link;
        let was_open = *link & CLOSED == 0;
        *link |= CLOSED;
        was_open
    }

    /// The node's parent and the action taken there, unless it is a start.
    #[inline]
    pub fn via(&self, id: NodeId) -> Option<(NodeId, &A)> {
        let action = &self.actions[Self::action_of(id.checked_sub(self.starts)?)];
        Some((self.nodes[id].link & !(CLOSED | RETIRED), action))
    }

    pub fn path_to(&self, end: NodeId) -> Path<S, A, C>
    where
        S: Clone,
        A: Clone,
    {
        let back = || std::iter::successors(Some(end), |&id| Some(self.via(id)?.0));
        let len = back().count();
        let (mut states, mut actions) = (Vec::with_capacity(len), Vec::with_capacity(len - 1));
        for id in back() {
            states.push(self.nodes[id].state.clone());
            actions.extend(self.via(id).map(|(_, action)| action.clone()));
        }
        states.reverse();
        actions.reverse();
        Path { states, actions, cost: self.nodes[end].cost }
    }
}
