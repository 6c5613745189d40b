//! How to solve.

use std::fmt;

use search_core::{Budget, Observer, Progress};

/// Which search answers the puzzle. All three are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// The tuned solver.
    #[default]
    Auto,
    /// A* on the textbook formulation.
    AStar,
    /// Dijkstra's algorithm on the textbook formulation.
    Dijkstra,
}

impl Algorithm {
    /// Every algorithm, fastest first.
    pub const ALL: [Self; 3] = [Self::Auto, Self::AStar, Self::Dijkstra];

    /// `auto`, `astar` or `dijkstra`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::AStar => "astar",
            Self::Dijkstra => "dijkstra",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The algorithm, its budget and its observer.
#[derive(Clone, Default)]
pub struct Options<'a> {
    /// Which search to run.
    pub algorithm: Algorithm,
    /// When to give up.
    pub budget: Budget,
    /// Receives reports of progress, in the puzzle's own unit: energy or geodes.
    pub observer: Option<&'a (dyn Fn(Progress<u64>) + Sync)>,
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("algorithm", &self.algorithm)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

impl<'a> Options<'a> {
    /// The observer, for a search whose costs `convert` turns into the puzzle's unit.
    pub fn relay<F>(&self, convert: F) -> Relay<'a, F> {
        Relay { observer: self.observer, convert, base: 0 }
    }
}

impl From<Algorithm> for Options<'_> {
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm, ..Self::default() }
    }
}

/// Passes a search's reports on to [`Options::observer`].
#[derive(Clone, Copy)]
#[must_use]
pub struct Relay<'a, F> {
    observer: Option<&'a (dyn Fn(Progress<u64>) + Sync)>,
    convert: F,
    base: u64,
}

impl<F> Relay<'_, F> {
    /// Adds `base` to every value, for a search that counts only what comes on top of it.
    pub fn above(self, base: u64) -> Self {
        Self { base, ..self }
    }
}

impl<F> fmt::Debug for Relay<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relay").field("base", &self.base).finish_non_exhaustive()
    }
}

impl<C, F: Fn(C) -> u64> Observer<C> for Relay<'_, F> {
    fn observe(&mut self, progress: Progress<C>) {
        if let Some(observer) = self.observer {
            observer(progress.map(|cost| self.base + (self.convert)(cost)));
        }
    }

    fn is_watching(&self) -> bool {
        self.observer.is_some()
    }
}
