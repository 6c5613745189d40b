//! Watching a search while it runs.

use crate::Stats;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress<C> {
    /// The work so far.
    pub stats: Stats,
    /// The cost of the best path so far.
    pub best: Option<C>,
    /// No path costs less than this.
    pub bound: Option<C>,
    /// Whether this report announces a new best path.
    pub improved: bool,
}

impl<C> Progress<C> {
    /// The same report in other units.
    pub fn map<T>(self, convert: impl Fn(C) -> T) -> Progress<T> {
        let Self { stats, best, bound, improved } = self;
        Progress { stats, best: best.map(&convert), bound: bound.map(&convert), improved }
    }
}

/// Hears of each new best path, and of the progress about once a millisecond.
///
/// A closure that takes a [`Progress`] is an observer, and `()` and `None` are absent ones.
pub trait Observer<C> {
    /// Receives one report.
    fn observe(&mut self, progress: Progress<C>);

    /// Whether reports are wanted. If not, the search does not read the clock for them.
    fn is_watching(&self) -> bool {
        true
    }
}

impl<C> Observer<C> for () {
    fn observe(&mut self, _: Progress<C>) {}

    fn is_watching(&self) -> bool {
        false
    }
}

impl<C, O: Observer<C>> Observer<C> for Option<O> {
    fn observe(&mut self, progress: Progress<C>) {
        if let Some(observer) = self {
            observer.observe(progress);
        }
    }

    fn is_watching(&self) -> bool {
        self.as_ref().is_some_and(O::is_watching)
    }
}

impl<C, F: FnMut(Progress<C>)> Observer<C> for F {
    fn observe(&mut self, progress: Progress<C>) {
        self(progress);
    }
}
