//! A priority queue that needs only comparisons, and sorts no more than it must.

use std::cmp::Reverse;

use super::Entry;
use crate::memory::Ledger;
use crate::{Cost, Limit};

/// The most entries that are sorted rather than split.
const MAX_SORTED: usize = 12;
/// How far down the top pile an entry may be inserted.
const MAX_INSERTION_DEPTH: usize = MAX_SORTED;
/// The entries that a split handles at a time.
const BATCH: usize = 32;
/// A pile with room for more entries than this gives back the memory that it does not need.
const LARGE: usize = 2048;

/// Quicksort, put off until an entry is wanted. Pivots cut the entries into piles, and only the
/// best pile is sorted:
///
/// ```text
/// piles   [57 93 41 60]   [25 38 31]   [19 14 17]   top [9 7 4]  ──► 4 leaves first
/// pivots               40           20           11
/// ```
///
/// An entry joins the end of its pile. When the top runs out, the next pile is split until a small
/// one is left. Entries that never leave are hardly touched, and a good successor passes straight
/// through the top.
#[derive(Debug)]
pub struct Quickheap<C> {
    /// In descending order. The entries of `piles[i]` are above `pivots[i]`, and all later ones are
    /// not.
    pivots: Vec<C>,
    /// One for each pivot. Any further piles are empty, and stay so that their buffers can be
    /// reused.
    piles: Vec<Pile<C>>,
    top: Pile<C>,
    is_sorted: bool,
    /// Whether equal priorities leave deepest first.
    by_depth: bool,
    /// How many entries have been sorted.
    sorted_count: usize,
}

#[derive(Debug)]
struct Pile<C> {
    entries: Vec<Entry<C>>,
    /// The length of a prefix of `entries` that all have the pile's worst priority. A split skips
    /// it, so that many ties are not read again each time that a better entry comes.
    ties: usize,
}

impl<C> Default for Pile<C> {
    fn default() -> Self {
        Self { entries: Vec::new(), ties: 0 }
    }
}

impl<C> Default for Quickheap<C> {
    fn default() -> Self {
        Self {
            pivots: Vec::new(),
            piles: Vec::new(),
            top: Pile::default(),
            is_sorted: true,
            by_depth: true,
            sorted_count: 0,
        }
    }
}

impl<C: Cost> Quickheap<C> {
    #[inline]
    pub fn clear(&mut self, by_depth: bool) {
        for pile in self.piles[..self.pivots.len()].iter_mut().chain([&mut self.top]) {
            pile.entries.clear();
            pile.ties = 0;
        }
        self.pivots.clear();
        (self.is_sorted, self.by_depth, self.sorted_count) = (true, by_depth, 0);
    }

    #[inline]
    pub fn sorted_count(&self) -> usize {
        self.sorted_count
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry<C>> {
        self.piles.iter().chain([&self.top]).flat_map(|pile| &pile.entries)
    }

    pub fn retain(&mut self, keep: impl Fn(&Entry<C>) -> bool) {
        for pile in self.piles.iter_mut().chain([&mut self.top]) {
            pile.entries.retain(&keep);
            pile.ties = 0;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>, ledger: &mut Ledger) -> Result<(), Limit> {
        if self.pivots.last().is_some_and(|&pivot| entry.priority > pivot) {
            let pile = self.pivots.partition_point(|&pivot| pivot >= entry.priority);
            return ledger.push(&mut self.piles[pile].entries, entry);
        }
        let Pile { entries, ties } = &mut self.top;
        let mut at = entries.len();
        ledger.push(entries, entry)?;
        let lowest = at.saturating_sub(MAX_INSERTION_DEPTH);
        if lowest > 0 && entries[lowest].priority < entry.priority {
            self.is_sorted = false;
        } else {
            while at > lowest && entries[at - 1].leaves_before(&entry) {
                entries[at] = entries[at - 1];
                at -= 1;
            }
            entries[at] = entry;
        }
        *ties = at.min(*ties);
        Ok(())
    }

    /// The entries that are sorted, with the next to leave last. They include every one that ties
    /// with it. If there are none, [`Self::settle`] may find more.
    #[inline(always)]
    pub fn ready(&self) -> &[Entry<C>] {
        if self.is_sorted { &self.top.entries } else { &[] }
    }

    /// Takes the last of the [ready](Self::ready) entries.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<C>> {
        self.top.entries.pop()
    }

    /// Lets `fill` add entries in any order, once this is empty.
    #[inline]
    pub fn refill(
        &mut self,
        fill: impl FnOnce(&mut Vec<Entry<C>>) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.top.ties = 0;
        fill(&mut self.top.entries)
    }

    /// Makes the best entries [ready](Self::ready), and says whether there are any.
    pub fn settle(&mut self, ledger: &mut Ledger) -> Result<bool, Limit> {
        while self.top.entries.is_empty() {
            if self.pivots.pop().is_none() {
                return Ok(false);
            }
            if self.top.entries.capacity() > LARGE {
                ledger.free(&mut self.top.entries);
            }
            self.top.ties = 0;
            std::mem::swap(&mut self.top, &mut self.piles[self.pivots.len()]);
        }
        let fresh = self.top.entries.len() - self.top.ties;
        while self.top.entries.len() > MAX_SORTED.max(self.top.ties) {
            self.split(ledger)?;
        }
        self.sort(fresh);
        Ok(true)
    }

    /// Leaves only the better entries on top, unless they all tie.
    fn split(&mut self, ledger: &mut Ledger) -> Result<(), Limit> {
        let Pile { entries, ties } = &mut self.top;
        let len = entries.len();
        let mut samples = [0, len / 2, len - 1].map(|at| entries[at].priority);
        samples.sort_unstable();
        if samples[0] < samples[2] && *ties <= len / 2 {
            return self.partition(samples[usize::from(samples[1] < samples[2])], ledger);
        }
        let common = samples[2];
        let mut others =
            entries[*ties..].iter().map(|entry| entry.priority).filter(|&it| it != common);
        match others.next().map(|first| others.fold(first, C::max)) {
            Some(highest) if highest > common => self.partition(common, ledger),
            next => self.split_off_ties(common, next, ledger),
        }
    }

    /// Splits the top into the entries with its `worst` priority and the rest, which have `next` at
    /// worst.
    fn split_off_ties(
        &mut self,
        worst: C,
        next: Option<C>,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        if self.pivots.last() != Some(&worst) {
            // An empty pile takes whatever comes that is worse still.
            self.add_pivot(worst, ledger)?;
        }
        let ties = match next {
            Some(next) => {
                self.partition(next, ledger)?;
                &mut self.piles[self.pivots.len() - 1]
            }
            None => &mut self.top,
        };
        ties.ties = ties.entries.len();
        Ok(())
    }

    /// Makes a pile of the top's entries that are above `pivot`.
    fn partition(&mut self, pivot: C, ledger: &mut Ledger) -> Result<(), Limit> {
        self.add_pivot(pivot, ledger)?;
        let (worse, better) = (&mut self.top.entries, &mut self.piles[self.pivots.len() - 1]);
        let (mut kept, mut moving) = (self.top.ties, [worse[0]; BATCH]);
        for first in (kept..worse.len()).step_by(BATCH) {
            // Each entry is written to both places, so that nothing branches on the comparison.
            let mut moved = 0;
            for at in first..worse.len().min(first + BATCH) {
                let entry = worse[at];
                (worse[kept], moving[moved % BATCH]) = (entry, entry);
                let stays = entry.priority > pivot;
                (kept, moved) = (kept + usize::from(stays), moved + usize::from(!stays));
            }
            ledger.reserve(&mut better.entries, moved)?;
            better.entries.extend_from_slice(&moving[..moved]);
        }
        worse.truncate(kept);
        if worse.capacity() > LARGE.max(kept + kept / 2) {
            ledger.shrink(worse);
        }
        std::mem::swap(better, &mut self.top);
        Ok(())
    }

    fn add_pivot(&mut self, pivot: C, ledger: &mut Ledger) -> Result<(), Limit> {
        if self.piles.len() == self.pivots.len() {
            ledger.push(&mut self.piles, Pile::default())?;
        }
        ledger.push(&mut self.pivots, pivot)
    }

    /// Sorts the top, of which at most `fresh` entries have not been sorted before.
    fn sort(&mut self, fresh: usize) {
        let Pile { entries, ties } = &mut self.top;
        let (all_tie, fresh) = (*ties == entries.len(), fresh.min(entries.len()));
        let unsorted = if all_tie { entries.len() - fresh } else { 0 };
        self.sorted_count += fresh;
        // The order among equal priorities saves work only at the very end of a search. For a pile
        // under a 32nd of the work so far, sorting by depth costs more than it can save.
        if self.by_depth && fresh * 32 >= self.sorted_count {
            entries[unsorted..]
                .sort_unstable_by_key(|entry| (Reverse(entry.priority), entry.depth));
        } else if !all_tie {
            entries.sort_unstable_by_key(|entry| Reverse(entry.priority));
        }
        self.is_sorted = true;
    }
}
