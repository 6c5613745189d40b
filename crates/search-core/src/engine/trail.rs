//! The path that a depth-first search is on.

use crate::memory::Ledger;
use crate::{Cost, Limit, Path};

const END: u32 = u32::MAX;
const FIRST_CHAINS: usize = 256;

/// A state on the trail, or waiting for its turn to be.
pub struct Visit<S, A, C> {
    pub state: S,
    /// `None` for a start.
    pub action: Option<A>,
    pub cost: C,
    /// The cost plus the estimate.
    pub promise: C,
    /// How many states come before it.
    pub depth: usize,
}

struct Mark<S, A, C> {
    visit: Visit<S, A, C>,
    hash: u64,
    /// The nearest earlier mark in the same hash chain.
    earlier: u32,
}

/// A stack of visits that can tell in constant time whether a state is on it.
pub struct Trail<S, A, C> {
    marks: Vec<Mark<S, A, C>>,
    /// The latest mark of each hash chain. Marks leave in reverse order, so unlinking is trivial.
    chains: Vec<u32>,
}

impl<S, A, C> Default for Trail<S, A, C> {
    fn default() -> Self {
        Self { marks: Vec::new(), chains: Vec::new() }
    }
}

impl<S: Clone + Eq, A: Clone, C: Cost> Trail<S, A, C> {
    pub fn len(&self) -> usize {
        self.marks.len()
    }

    #[inline]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & self.chains.len().wrapping_sub(1)
    }

    #[inline]
    pub fn contains(&self, hash: u64, state: &S) -> bool {
        let mut at = self.chains.get(self.chain(hash)).copied().unwrap_or(END);
        while let Some(mark) = self.marks.get(at as usize) {
            if mark.hash == hash && mark.visit.state == *state {
                return true;
            }
            at = mark.earlier;
        }
        false
    }

    #[inline]
    pub fn push(
        &mut self,
        hash: u64,
        visit: Visit<S, A, C>,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        if self.marks.len() * 4 >= self.chains.len() {
            self.rechain(ledger)?;
        }
        let chain = self.chain(hash);
        ledger.push(&mut self.marks, Mark { visit, hash, earlier: self.chains[chain] })?;
        self.chains[chain] = self.marks.len() as u32 - 1;
        Ok(())
    }

    #[cold]
    fn rechain(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        let len = (self.chains.len() * 2).max(FIRST_CHAINS);
        let more = len - self.chains.len();
        ledger.reserve(&mut self.chains, more)?;
        self.chains.clear();
        self.chains.resize(len, END);
        for (mark, at) in self.marks.iter_mut().zip(0..) {
            mark.earlier = std::mem::replace(&mut self.chains[mark.hash as usize % len], at);
        }
        Ok(())
    }

    /// Takes the last visit off, if there are more than `len`.
    #[inline]
    pub fn pop_beyond(&mut self, len: usize) -> Option<Visit<S, A, C>> {
        if self.marks.len() <= len {
            return None;
        }
        let mark = self.marks.pop()?;
        let chain = self.chain(mark.hash);
        self.chains[chain] = mark.earlier;
        Some(mark.visit)
    }

    /// The trail, continued to `end`.
    pub fn path_to(&self, end: &Visit<S, A, C>) -> Path<S, A, C> {
        let visits = || self.marks.iter().map(|mark| &mark.visit).chain([end]);
        Path {
            states: visits().map(|visit| visit.state.clone()).collect(),
            actions: visits().filter_map(|visit| visit.action.clone()).collect(),
            cost: end.cost,
        }
    }
}
