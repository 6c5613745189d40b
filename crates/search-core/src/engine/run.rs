//! What every engine keeps during one search: its meter, its score and its observer.

use super::Meter;
use super::score::Score;
use crate::{Budget, Cost, Halt, Observer, Outcome, Path, Progress};

#[derive(Debug)]
pub struct Run<C, O = ()> {
    pub meter: Meter,
    pub score: Score<C>,
    pub observer: O,
}

impl<C> Run<C> {
    /// An unobserved search that starts now.
    #[inline]
    pub fn new(budget: Budget, cost_limit: Option<C>) -> Self {
        Self { meter: Meter::new(budget), score: Score::new(cost_limit), observer: () }
    }
}

impl<C: Cost, O: Observer<C>> Run<C, O> {
    /// Starts another search, with the same settings.
    #[inline]
    pub fn restart(&mut self) {
        self.meter.start(self.observer.is_watching());
        self.score = Score::new(self.score.limit);
    }

    /// Tells the observer how things stand, and whether the best path has just `improved`.
    #[inline]
    pub fn report(&mut self, improved: bool) {
        if self.observer.is_watching() {
            let (best, bound) = (self.score.best, self.score.proven_bound());
            self.observer.observe(Progress { stats: self.meter.stats(), best, bound, improved });
        }
    }

    /// The outcome of a search that has `ended` with the path `best`.
    #[inline]
    pub fn conclude<S, A>(
        &self,
        ended: Result<(), Halt>,
        best: Option<Path<S, A, C>>,
    ) -> Outcome<S, A, C> {
        let ended = ended.and_then(|()| Ok(self.meter.check_cancel()?));
        Outcome { verdict: self.score.verdict(ended, best), stats: self.meter.stats() }
    }
}
