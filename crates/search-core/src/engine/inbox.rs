//! Successors on their way into the store.

use crate::problem::{Outlook, Step};
use crate::store::{NodeId, Nodes};
use crate::{Cost, Store, Successors};

/// A successor that has yet to be looked up.
pub struct Candidate<S, A, C> {
    pub state: S,
    pub action: A,
    /// From the start.
    pub cost: C,
    pub outlook: Outlook<C>,
    pub parent: NodeId,
    pub depth: u32,
    pub location: u64,
}

pub struct Inbox<S, A, C> {
    pub candidates: Vec<Candidate<S, A, C>>,
    /// The least of their costs, in a search without estimates.
    pub cheapest: Option<C>,
    /// Steps that are negative where they may not be, or whose sums overflow.
    pub irregular: Vec<Step<S, A, C>>,
}

impl<S, A, C> Default for Inbox<S, A, C> {
    fn default() -> Self {
        Self { candidates: Vec::new(), cheapest: None, irregular: Vec::new() }
    }
}

impl<S, A, C: Cost> Inbox<S, A, C> {
    /// The most candidates that [`Self::screen`] looks at.
    const SCREENED: usize = u64::BITS as usize;

    #[inline]
    pub fn bytes(&self) -> usize {
        self.candidates.capacity() * size_of::<Candidate<S, A, C>>()
    }

    /// Glances at the last few candidates, of which there must be one. Returns where they start, and a bit for each that the
    /// store does not already hold as cheaply.
    ///
    /// Most successors in a graph are known, but which ones is unpredictable. With no branch on the
    /// answer and no work between the looks, their cache misses overlap.
    #[inline(always)]
    pub fn screen<St: Store<S>>(&mut self, store: &St, nodes: &Nodes<S, A, C>) -> (usize, u64) {
        let first = self.candidates.len().saturating_sub(Self::SCREENED);
        if !St::SCREENS {
            return (first, u64::MAX >> (first + Self::SCREENED - self.candidates.len()));
        }
        let mut fresh = 0;
        self.candidates[first..].iter_mut().for_each(|it| it.location = store.locate(&it.state));
        for it in self.candidates[first..].iter().rev() {
            let known = store.has_as_cheap(it.location, &it.state, it.cost, nodes);
            fresh = fresh << 1 | u64::from(!known | matches!(it.outlook, Outlook::Finished));
        }
        (first, fresh)
    }
}

/// Fills an [`Inbox`] with the successors of one node.
pub struct Sender<'a, S, A, C> {
    pub inbox: &'a mut Inbox<S, A, C>,
    pub parent: NodeId,
    pub depth: u32,
    pub so_far: C,
    pub allows_gains: bool,
}

impl<S, A, C: Cost> Successors<S, A, C> for Sender<'_, S, A, C> {
    #[inline(always)]
    fn take(&mut self, step: Step<S, A, C>) {
        let Step { action, state, cost: step, outlook } = step;
        let Self { parent, depth, so_far, allows_gains, .. } = *self;
        match so_far.checked_add(step).filter(|_| allows_gains || step >= C::ZERO) {
            Some(cost) => self.inbox.candidates.push(Candidate {
                state,
                action,
                cost,
                outlook,
                parent,
                depth,
                location: 0,
            }),
            None => {
                self.inbox.irregular.push(Step { action, state, cost: step, outlook });
            }
        }
    }
}
