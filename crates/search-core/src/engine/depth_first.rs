//! The loop behind IDA* and depth-first branch and bound. It keeps its own stack.

use std::cmp::Reverse;
use std::hash::Hash;

use super::Meter;
use super::score::Score;
use super::trail::{Trail, Visit};
use crate::memory::Ledger;
use crate::problem::{Outlook, Step};
use crate::store::hash_of;
use crate::{Budget, Cost, Fault, Halt, Observer, Outcome, Path, Problem, Stats};

/// The memory of a depth-first search, kept from one search to the next.
pub struct Backlog<S, A, C> {
    trail: Trail<S, A, C>,
    /// The siblings not yet tried at every depth, each with its hash; the next one last.
    waiting: Vec<(u64, Visit<S, A, C>)>,
    steps: Vec<Step<S, A, C>>,
    ledger: Ledger,
}

impl<S, A, C> Default for Backlog<S, A, C> {
    fn default() -> Self {
        Self {
            trail: Trail::default(),
            waiting: Vec::new(),
            steps: Vec::new(),
            ledger: Ledger::default(),
        }
    }
}

/// The least promising paths that a pass follows.
#[derive(Clone, Copy)]
enum Reach<C> {
    Nothing,
    UpTo(C),
    Everything,
}

/// The most promising path that a pass left out.
#[derive(Clone, Copy)]
struct Cut<C> {
    promise: C,
    /// The cost of its last step.
    step: C,
}

/// One depth-first search.
pub struct DepthFirst<'a, P: Problem, O> {
    problem: P,
    backlog: &'a mut Backlog<P::State, P::Action, P::Cost>,
    observer: &'a mut O,
    meter: Meter<'a>,
    score: Score<P::Cost>,
    incumbent: Option<Path<P::State, P::Action, P::Cost>>,
    reach: Reach<P::Cost>,
    cut: Option<Cut<P::Cost>>,
    /// No path costs less than this, so one that costs this much ends the search.
    floor: Option<P::Cost>,
    /// The heap memory that the states in the backlog own.
    state_bytes: usize,
}

impl<'a, P, O> DepthFirst<'a, P, O>
where
    P: Problem<State: Eq + Hash>,
    O: Observer<P::Cost>,
{
    pub fn new(
        problem: P,
        backlog: &'a mut Backlog<P::State, P::Action, P::Cost>,
        budget: &'a Budget,
        observer: &'a mut O,
    ) -> Self {
        backlog.ledger.open(budget.memory);
        Self {
            problem,
            backlog,
            meter: Meter::new(budget, observer.is_watching()),
            observer,
            score: Score::new(),
            incumbent: None,
            reach: Reach::Nothing,
            cut: None,
            floor: None,
            state_bytes: 0,
        }
    }

    pub fn branch_and_bound(mut self) -> Outcome<P::State, P::Action, P::Cost> {
        let ended = self.pass(Reach::Nothing, u64::MAX).and_then(|_| {
            self.floor = self.cut.map(|cut| cut.promise);
            self.pass(Reach::Everything, u64::MAX).map(drop)
        });
        self.conclude(ended)
    }

    pub fn ida_star(mut self) -> Outcome<P::State, P::Action, P::Cost> {
        let ended = self.deepen();
        self.conclude(ended)
    }

    fn conclude(mut self, ended: Result<(), Halt>) -> Outcome<P::State, P::Action, P::Cost> {
        let stats = self.stats();
        Outcome { verdict: self.score.verdict(ended, self.incumbent.take()), stats }
    }

    /// Makes passes that reach ever further.
    ///
    /// Reaching just to the last cut takes quadratic time when each pass gains only a few states,
    /// as on a long chain or with fine-grained costs. So after a pass that fails to double the
    /// work, the next one leaps further. A leap that turns out far too big is abandoned.
    fn deepen(&mut self) -> Result<(), Halt> {
        self.pass(Reach::Nothing, u64::MAX)?;
        let (mut leap, mut work) = (P::Cost::ZERO, 0_u64);
        while let Some(cut) = self.cut.filter(|cut| self.score.beaten_by(cut.promise)) {
            self.floor = Some(cut.promise);
            let before = self.meter.stats.expanded;
            let reach = Reach::UpTo(cut.promise.checked_add(leap).unwrap_or(cut.promise));
            let allowance = if leap == Cost::ZERO { u64::MAX } else { 8 * work };
            if !self.pass(reach, before.saturating_add(allowance))? {
                (self.cut, leap) = (Some(cut), Cost::ZERO);
                continue;
            }
            let previous = std::mem::replace(&mut work, self.meter.stats.expanded - before);
            leap = match work < 2 * previous {
                true => leap.checked_add(leap.max(cut.step)).unwrap_or(leap),
                false => Cost::ZERO,
            };
        }
        Ok(())
    }

    /// Follows every path within `reach` that might beat the best so far. Returns false if it gave
    /// up because the count of expansions came to `give_up`.
    fn pass(&mut self, reach: Reach<P::Cost>, give_up: u64) -> Result<bool, Halt> {
        (self.reach, self.cut) = (reach, None);
        self.floor.into_iter().for_each(|floor| self.score.raise_bound(floor));
        self.start()?;
        while let Some((hash, visit)) = self.backlog.waiting.pop() {
            while let Some(left) = self.backlog.trail.pop_beyond(visit.depth) {
                self.state_bytes -= self.problem.state_bytes(&left.state);
            }
            if self.score.beaten_by(visit.promise) && self.problem.is_goal(&visit.state) {
                self.offer(&visit);
            }
            if self.floor.is_some_and(|floor| !self.score.beaten_by(floor)) {
                break;
            }
            if self.meter.stats.expanded >= give_up {
                return Ok(false);
            }
            if self.score.beaten_by(visit.promise) {
                self.expand(hash, visit)?;
            } else {
                self.state_bytes -= self.problem.state_bytes(&visit.state);
            }
        }
        Ok(true)
    }

    fn start(&mut self) -> Result<(), Halt> {
        let Backlog { trail, waiting, ledger, .. } = &mut *self.backlog;
        while trail.pop_beyond(0).is_some() {}
        waiting.clear();
        for state in self.problem.starts() {
            let zero = P::Cost::ZERO;
            let visit = Visit { state, action: None, cost: zero, promise: zero, depth: 0 };
            ledger.push(waiting, (hash_of(&visit.state), visit))?;
        }
        self.state_bytes = 0;
        let mut starts = std::mem::take(waiting);
        starts.retain_mut(|(_, visit)| {
            visit.promise = self.problem.estimate(&visit.state);
            self.is_followed(visit, Cost::ZERO)
        });
        self.backlog.waiting = starts;
        Ok(())
    }

    #[inline]
    fn expand(
        &mut self,
        hash: u64,
        visit: Visit<P::State, P::Action, P::Cost>,
    ) -> Result<(), Halt> {
        if self.meter.expand()? {
            self.report(false);
        }
        let Backlog { trail, waiting, steps, ledger } = &mut *self.backlog;
        let (so_far, siblings) = (visit.cost, waiting.len());
        let mut steps = std::mem::take(steps);
        self.problem.successors(&visit.state, &mut steps);
        trail.push(hash, visit, ledger)?;
        ledger.declare(self.state_bytes + self.problem.table_bytes())?;

        self.meter.stats.generated += steps.len() as u64;
        for step in steps.drain(..).rev() {
            self.take(so_far, step)?;
        }
        self.backlog.steps = steps;
        let Backlog { trail, waiting, .. } = &mut *self.backlog;
        if let Reach::Everything = self.reach {
            waiting[siblings..].sort_unstable_by_key(|(_, visit)| Reverse(visit.promise));
        }
        let stored = &mut self.meter.stats.stored;
        *stored = (*stored).max((trail.len() + waiting.len()) as u64);
        Ok(())
    }

    #[inline]
    fn take(
        &mut self,
        so_far: P::Cost,
        step: Step<P::State, P::Action, P::Cost>,
    ) -> Result<(), Halt> {
        let Step { action, state, cost: step, outlook } = step;
        if step < Cost::ZERO && !matches!(self.reach, Reach::Everything) {
            return Err(Fault::NegativeStep.into());
        }
        let hash = hash_of(&state);
        let finished = matches!(outlook, Outlook::Finished);
        if !finished && self.backlog.trail.contains(hash, &state) {
            return Ok(());
        }
        let rest = outlook.or_ask(|| self.problem.estimate(&state));
        let Some(cost) = so_far.checked_add(step) else {
            return Ok(self.score.drop_overflow(so_far, step, rest)?);
        };
        let Some(promise) = cost.checked_add(rest) else {
            return Ok(self.score.drop_overflow(cost, rest, Cost::ZERO)?);
        };
        let depth = self.backlog.trail.len();
        let visit = Visit { state, action: Some(action), cost, promise, depth };
        if finished {
            self.offer(&visit);
        } else if self.is_followed(&visit, step) {
            self.backlog.ledger.push(&mut self.backlog.waiting, (hash, visit))?;
        }
        Ok(())
    }

    /// Whether this pass goes on to `visit`. If so its memory is counted; if not it may be the cut.
    #[inline]
    fn is_followed(&mut self, visit: &Visit<P::State, P::Action, P::Cost>, step: P::Cost) -> bool {
        let promise = visit.promise;
        let followed = match self.reach {
            Reach::Nothing => false,
            Reach::UpTo(most) => promise <= most,
            Reach::Everything => true,
        };
        if followed {
            self.state_bytes += self.problem.state_bytes(&visit.state);
        } else if self.cut.is_none_or(|cut| promise < cut.promise) {
            self.cut = Some(Cut { promise, step });
        }
        followed
    }

    /// Makes the trail to `end` the best path so far, if it is.
    fn offer(&mut self, end: &Visit<P::State, P::Action, P::Cost>) {
        if self.score.improve(end.cost) {
            self.incumbent = Some(self.backlog.trail.path_to(end));
            self.report(true);
        }
    }

    fn report(&mut self, improved: bool) {
        self.observer.observe(self.score.progress(self.stats(), improved));
    }

    fn stats(&self) -> Stats {
        Stats { peak_bytes: self.backlog.ledger.peak(), ..self.meter.stats }
    }
}
