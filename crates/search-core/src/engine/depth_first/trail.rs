//! The path that a depth-first search is on.

use std::hash::Hash;

use crate::memory::Ledger;
use crate::store::hash_of;
use crate::{Cost, Limit, Path};

const END: u32 = u32::MAX;
const FIRST_CHAINS: usize = 256;

#[inline(always)]
pub fn trail_hash(state: &impl Hash) -> u32 {
    hash_of(state) as u32
}

/// A state on the trail.
#[derive(Debug)]
pub struct Frame<S, A, C, I> {
    pub state: S,
    /// `None` for a start.
    pub action: Option<A>,
    pub cost: C,
    /// The cost plus the estimate, if there is one.
    pub f_value: Option<C>,
    /// The steps not yet tried from here, if they are in an iterator.
    pub steps: Option<I>,
    /// Where the untried steps begin in the search's list, if they are not in an iterator.
    pub first_step: u32,
}

/// A frame's place in the hash chains.
#[derive(Clone, Copy, Debug)]
struct Link {
    hash: u32,
    /// The nearest earlier frame in the same chain.
    earlier: u32,
}

/// A stack of states. While it is indexed, it can tell in constant time whether a state is on it.
#[derive(Debug)]
pub struct Trail<S, A, C, I> {
    pub frames: Vec<Frame<S, A, C, I>>,
    /// One for each indexed frame. The indexed frames are a prefix of `frames`.
    links: Vec<Link>,
    /// The latest frame of each hash chain. Frames leave in reverse order, so unlinking is trivial.
    chains: Vec<u32>,
}

impl<S, A, C, I> Default for Trail<S, A, C, I> {
    fn default() -> Self {
        Self { frames: Vec::new(), links: Vec::new(), chains: Vec::new() }
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost, I> Trail<S, A, C, I> {
    /// Adds `frame`, and indexes it if it comes with its state's `hash`.
    #[inline(always)]
    pub fn push(
        &mut self,
        frame: Frame<S, A, C, I>,
        hash: Option<u32>,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        ledger.push(&mut self.frames, frame)?;
        if let Some(hash) = hash {
            self.index_next(hash, ledger)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn chain(&self, hash: u32) -> usize {
        hash as usize & self.chains.len().wrapping_sub(1)
    }

    /// The indexed frame that has `state`.
    #[inline(always)]
    pub fn find(&self, hash: u32, state: &S) -> Option<&Frame<S, A, C, I>> {
        let mut at = self.chains.get(self.chain(hash)).copied().unwrap_or(END) as usize;
        while let Some(link) = self.links.get(at) {
            if link.hash == hash && self.frames[at].state == *state {
                return Some(&self.frames[at]);
            }
            at = link.earlier as usize;
        }
        None
    }

    /// Indexes the first unindexed frame, whose state has this `hash`.
    #[inline(always)]
    fn index_next(&mut self, hash: u32, ledger: &mut Ledger) -> Result<(), Limit> {
        if self.links.len() * 4 >= self.chains.len() {
            self.rechain(ledger)?;
        }
        let chain = self.chain(hash);
        ledger.push(&mut self.links, Link { hash, earlier: self.chains[chain] })?;
        self.chains[chain] = self.links.len() as u32 - 1;
        Ok(())
    }

    /// Indexes the frames up to the first whose state came before, and returns that one's place and
    /// the cost at its earlier visit.
    pub fn index_up_to_loop(&mut self, ledger: &mut Ledger) -> Result<Option<(usize, C)>, Limit> {
        while let Some(Frame { state, .. }) = self.frames.get(self.links.len()) {
            let hash = trail_hash(state);
            if let Some(earlier) = self.find(hash, state) {
                return Ok(Some((self.links.len(), earlier.cost)));
            }
            self.index_next(hash, ledger)?;
        }
        Ok(None)
    }

    #[cold]
    fn rechain(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        let len = (self.chains.len() * 2).max(FIRST_CHAINS);
        u32::try_from(len).map_err(|_| Limit::Memory)?;
        ledger.grow_to(&mut self.chains, len)?;
        self.chains.clear();
        self.chains.resize(len, END);
        for (link, at) in self.links.iter_mut().zip(0..) {
            link.earlier = std::mem::replace(&mut self.chains[link.hash as usize % len], at);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Frame<S, A, C, I>> {
        if self.links.len() == self.frames.len()
            && let Some(link) = self.links.pop()
        {
            let chain = self.chain(link.hash);
            self.chains[chain] = link.earlier;
        }
        self.frames.pop()
    }

    pub fn costs(&self) -> impl Iterator<Item = C> + Clone {
        self.frames.iter().map(|frame| frame.cost)
    }

    /// The trail as a path that costs `cost`.
    pub fn path(&self, cost: C) -> Path<S, A, C> {
        Path {
            states: self.frames.iter().map(|frame| frame.state.clone()).collect(),
            actions: self.frames.iter().filter_map(|frame| frame.action.clone()).collect(),
            cost,
        }
    }
}
