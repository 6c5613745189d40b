//! The loop behind IDA* and depth-first branch and bound. It keeps its own stack.

mod entered;
mod trail;

use std::cmp::Reverse;
use std::hash::Hash;
use std::mem::needs_drop;

use super::meter::STEPS_BETWEEN_CHECKS;
use super::{OutcomeOf, PathOf, Run, StepOf, list_starts, list_successors};
use crate::cost::{is_below, is_below_along, is_wall};
use crate::problem::{Outlook, Step};
use crate::store::Lookup;
use crate::{Cost, Edge, Fault, Halt, Hashed, Limit, Observer, Problem, Store};
use entered::Entered;
use trail::{Mark, Trail, trail_hash};

/// The most expansions between two looks for a loop on a trail that has had none.
const LOOP_CHECK_PERIOD: u64 = 1024;

/// Searches by IDA* if it `DEEPENS`, and otherwise by branch and bound.
pub fn depth_first<P, St, O, const DEEPENS: bool>(
    mut problem: P,
    store: &St,
    run: &mut Run<P::Cost, O>,
) -> OutcomeOf<P>
where
    P: Problem<State: Eq + Hash>,
    St: Store<P::State>,
    O: Observer<P::Cost>,
{
    let starts = match list_starts(&mut problem, &mut run.meter.ledger) {
        Ok(starts) => starts,
        Err(limit) => return run.conclude(Err(limit.into()), None),
    };
    let estimate = |state: &P::State| Outlook::Unknown.estimate(&mut problem, state, !DEEPENS);
    run.score.raise_bound(starts.iter().map(estimate).min().flatten());

    // Branch and bound sorts each state's steps by their estimates, if there are any. Otherwise they
    // can stay in a closure's iterator, unless that owns memory which the budget would miss.
    let edges =
        |problem: &mut P, state: &P::State| problem.edges(state).map(IntoIterator::into_iter);
    if P::HAS_EDGES && (DEEPENS || run.score.bound.is_none()) && !owns_memory(&edges) {
        DepthFirst::<P, St, O, _, _, DEEPENS, true>::solve(problem, store, run, &starts, edges)
    } else {
        let none =
            |_: &mut P, _: &P::State| None::<std::iter::Empty<(P::Action, P::State, P::Cost)>>;
        DepthFirst::<P, St, O, _, _, DEEPENS, false>::solve(problem, store, run, &starts, none)
    }
}

fn owns_memory<P, S, I>(_: &impl Fn(&mut P, &S) -> Option<I>) -> bool {
    needs_drop::<I>()
}

/// The most promising path that a pass left out.
#[derive(Clone, Copy)]
struct Cut<C> {
    promise: C,
    /// The cost of its last step.
    step: C,
}

/// One depth-first search. If it is `LAZY`, each state on the trail holds an iterator `I` over its
/// steps, which it gets from `edges`. If not, the steps of all are listed in `waiting`.
struct DepthFirst<'a, P: Problem, St, O, F, I, const DEEPENS: bool, const LAZY: bool> {
    problem: P,
    edges: F,
    store: &'a St,
    run: &'a mut Run<P::Cost, O>,
    trail: Trail<P::State, P::Action, P::Cost, I>,
    /// The steps not yet tried; the next one last.
    waiting: Vec<StepOf<P>>,
    entered: Entered<P::State, P::Cost>,
    incumbent: Option<PathOf<P>>,
    /// In IDA*, the highest cost plus estimate that this pass follows.
    reach: P::Cost,
    cut: Option<Cut<P::Cost>>,
    /// Whether every step is checked for leading back to the trail. That takes half of the time, and
    /// many models have no cycles, so it begins only when an occasional look finds a loop.
    avoids_loops: bool,
    next_loop_check: u64,
}

impl<'a, P, St, O, F, I, const DEEPENS: bool, const LAZY: bool>
    DepthFirst<'a, P, St, O, F, I, DEEPENS, LAZY>
where
    P: Problem<State: Eq + Hash>,
    St: Store<P::State>,
    O: Observer<P::Cost>,
    F: Fn(&mut P, &P::State) -> Option<I>,
    I: Iterator<Item: Edge<P::State, Action = P::Action, Cost = P::Cost>>,
{
    fn solve(
        problem: P,
        store: &'a St,
        run: &'a mut Run<P::Cost, O>,
        starts: &[P::State],
        edges: F,
    ) -> OutcomeOf<P> {
        let mut search = Self {
            problem,
            edges,
            store,
            // A loop that is left out for another reason would go unseen.
            avoids_loops: DEEPENS
                || run.score.limit.is_some()
                || matches!(St::LOOKUP, Lookup::Groups),
            run,
            trail: Trail::default(),
            waiting: Vec::new(),
            entered: Entered::default(),
            incumbent: None,
            reach: Cost::ZERO,
            cut: None,
            next_loop_check: 8,
        };
        let ended =
            if DEEPENS { search.deepen(starts) } else { search.pass(starts, u64::MAX).map(drop) };
        search.run.conclude(ended, search.incumbent)
    }

    /// Makes passes that reach ever further.
    ///
    /// Reaching just to the last cut takes quadratic time when each pass gains only a few states,
    /// as on a long chain or with fine-grained costs. So after a pass that fails to double the
    /// work, the next one leaps further. A leap that turns out far too big is abandoned.
    fn deepen(&mut self, starts: &[P::State]) -> Result<(), Halt> {
        self.cut = self
            .run
            .score
            .bound
            .filter(|&bound| !is_wall(bound))
            .map(|promise| Cut { promise, step: Cost::ZERO });
        let (mut leap, mut work) = (P::Cost::ZERO, 0_u64);
        while let Some(cut) = self.cut.filter(|cut| self.run.score.might_improve(Some(cut.promise)))
        {
            // A model that fails sets the flag and leaves steps out, so nothing more may be proven.
            self.run.meter.check_cancel()?;
            self.run.score.raise_bound(Some(cut.promise));
            let before = self.run.meter.stats.expanded;
            self.reach = cut.promise.checked_add(leap).unwrap_or(cut.promise);
            let allowance = if leap == Cost::ZERO { u64::MAX } else { 8 * work };
            if !self.pass(starts, before.saturating_add(allowance))? {
                (self.cut, leap) = (Some(cut), Cost::ZERO);
                continue;
            }
            let previous = std::mem::replace(&mut work, self.run.meter.stats.expanded - before);
            leap = match work < 2 * previous {
                true => leap.checked_add(leap.max(cut.step)).unwrap_or(leap),
                false => Cost::ZERO,
            };
        }
        Ok(())
    }

    /// Follows every path within reach that might beat the best so far. Returns false if it gave up
    /// because the count of expansions came to `give_up`.
    #[inline(never)]
    fn pass(&mut self, starts: &[P::State], give_up: u64) -> Result<bool, Halt> {
        self.cut = None;
        self.retreat(0);
        self.entered.clear(
            self.store,
            |state| self.problem.state_bytes(state),
            &mut self.run.meter.ledger,
        );
        for start in starts {
            if !self.run.score.might_improve(self.run.score.bound) {
                break;
            }
            self.take_first_step(start)?;
            while let Some(last) = self.trail.marks.last_mut() {
                let step = match LAZY {
                    true => last.steps.as_mut().and_then(Iterator::next).map(Edge::into_step),
                    false if self.waiting.len() > last.first_step as usize => self.waiting.pop(),
                    false => None,
                };
                let Some(Step { action, state, cost, outlook }) = step else {
                    self.leave();
                    continue;
                };
                let so_far = last.cost;
                self.run.meter.generate::<P::State, P::Action>(1, &Hashed, || &last.state)?;
                if LAZY {
                    self.keep(&state)?;
                }
                self.take_step(so_far, Step { action: Some(action), state, cost, outlook })?;
                if DEEPENS && self.run.meter.stats.expanded >= give_up {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn take_first_step(&mut self, start: &P::State) -> Result<(), Halt> {
        self.keep(start)?;
        self.take_step(
            Cost::ZERO,
            Step {
                action: None,
                state: start.clone(),
                cost: Cost::ZERO,
                outlook: Outlook::Unknown,
            },
        )
    }

    /// Puts the state after `step` on the trail and expands it, if that might lead to a better path.
    #[inline(always)]
    fn take_step(
        &mut self,
        so_far: P::Cost,
        step: Step<P::State, Option<P::Action>, P::Cost>,
    ) -> Result<(), Halt> {
        let Step { action, state, cost: step, outlook } = step;
        if DEEPENS && P::Cost::CAN_BE_NEGATIVE && step < Cost::ZERO {
            return Err(Fault::NegativeStep.into());
        }
        let hash = (DEEPENS || self.avoids_loops).then(|| trail_hash(&state));
        let Some((cost, promise)) = self.appraise(so_far, step, &state, outlook, hash)? else {
            self.release(&state);
            return Ok(());
        };
        let mut mark = Mark {
            state,
            action,
            cost,
            promise,
            steps: None,
            first_step: self.waiting.len() as u32,
        };
        if outlook.is_finished() || self.problem.is_goal(&mark.state) {
            if self.run.score.might_improve(Some(cost)) {
                let Some(returned) = self.reach_goal(mark, outlook)? else { return Ok(()) };
                mark = returned;
            }
            // Only a gain still to come makes it worth going on past a goal.
            if outlook.is_finished() || !self.run.score.might_improve(promise) {
                self.release(&mark.state);
                return Ok(());
            }
        }
        if self.run.meter.expand()? {
            self.run.report(false);
        }
        match LAZY {
            true => mark.steps = (self.edges)(&mut self.problem, &mark.state),
            false => self.list_steps(&mark.state)?,
        }
        self.trail.push(mark, hash, &mut self.run.meter.ledger)?;
        self.run
            .meter
            .hold((self.trail.marks.len() + if LAZY { 0 } else { self.waiting.len() }) as u64);
        if !DEEPENS && self.run.meter.stats.expanded >= self.next_loop_check {
            self.look_for_loop()?;
        }
        Ok(())
    }

    /// The cost and the promise after a `step` to `state`, unless the path is to be left out.
    #[expect(clippy::type_complexity, reason = "two costs, of which one is optional")]
    #[inline(always)]
    fn appraise(
        &mut self,
        so_far: P::Cost,
        step: P::Cost,
        state: &P::State,
        outlook: Outlook<P::Cost>,
        hash: Option<u32>,
    ) -> Result<Option<(P::Cost, Option<P::Cost>)>, Halt> {
        let (cost, goes_on) = (so_far.checked_add(step), !outlook.is_finished());
        if let Some(hash) = hash
            && goes_on
            && let Some(earlier) = self.trail.find(hash, state)
        {
            if !DEEPENS && !is_wall(step) {
                self.rule_out_negative_cycle(earlier.cost, cost.or(so_far.below_overflow(step)))?;
            }
            return Ok(None);
        }
        let estimate = outlook.estimate(&mut self.problem, state, !DEEPENS);
        let Some(cost) = cost else {
            return self.drop_overflow(state.clone(), so_far, step, estimate).map(|()| None);
        };
        let depth = self.trail.marks.len() as u32;
        let mut promise = None;
        if let Some(estimate) = estimate {
            let Some(floor) = cost.checked_add(estimate) else {
                return self
                    .drop_overflow(state.clone(), cost, estimate, Some(Cost::ZERO))
                    .map(|()| None);
            };
            if !self.run.score.might_improve(Some(floor)) || self.run.score.leaves_out(floor, depth)
            {
                return Ok(None);
            }
            if DEEPENS && goes_on && is_below(self.reach, floor, depth) {
                if self.cut.is_none_or(|cut| floor < cut.promise) {
                    self.cut = Some(Cut { promise: floor, step });
                }
                return Ok(None);
            }
            promise = Some(floor);
        }
        let bytes = |state: &P::State| self.problem.state_bytes(state);
        let is_outdone = goes_on
            && !self.entered.admit(
                self.store,
                state,
                (cost, depth),
                bytes,
                &mut self.run.meter.ledger,
            )?;
        Ok((!is_outdone).then_some((cost, promise)))
    }

    /// Lists the successors of `state`, with the one to try first on top.
    #[inline(always)]
    fn list_steps(&mut self, state: &P::State) -> Result<(), Halt> {
        let (first, meter) = (self.waiting.len(), &mut self.run.meter);
        list_successors(&mut self.problem, &Hashed, state, &mut self.waiting, meter)?;
        u32::try_from(self.waiting.len()).map_err(|_| Limit::Memory)?;
        let steps = &mut self.waiting[first..];
        let bytes = steps.iter().map(|step| self.problem.state_bytes(&step.state)).sum();
        meter.ledger.keep::<P::State, P::Action>(steps.len(), bytes)?;
        if steps.len() < 2 {
            return Ok(());
        }
        steps.reverse();
        if DEEPENS || P::HAS_EDGES && self.run.score.bound.is_none() {
            return Ok(());
        }
        let mut is_ranked = false;
        for (count, step) in (1..).zip(&mut *steps) {
            if let Outlook::Unknown = step.outlook {
                let estimate = step.outlook.estimate(&mut self.problem, &step.state, true);
                step.outlook = estimate.map_or(Outlook::Unknown, Outlook::Estimate);
            }
            is_ranked |= !matches!(step.outlook, Outlook::Unknown);
            if count % STEPS_BETWEEN_CHECKS == 0 {
                meter.check()?;
            }
        }
        if is_ranked {
            steps.sort_unstable_by_key(|step| match step.outlook {
                Outlook::Finished => (true, Reverse(Some(step.cost))),
                Outlook::Estimate(estimate) => (false, Reverse(step.cost.checked_add(estimate))),
                Outlook::Unknown => (false, Reverse(None)),
            });
        }
        Ok(())
    }

    /// Makes the trail to `end` the best path, if it is. Hands `end` back, unless the search has
    /// left that part of the trail.
    #[expect(clippy::type_complexity, reason = "the problem's three types")]
    #[inline(never)]
    fn reach_goal(
        &mut self,
        end: Mark<P::State, P::Action, P::Cost, I>,
        outlook: Outlook<P::Cost>,
    ) -> Result<Option<Mark<P::State, P::Action, P::Cost, I>>, Halt> {
        // The state of a finish only ends the path, so it closes no loop.
        if outlook.is_finished() && !self.look_for_loop()? {
            self.release(&end.state);
            return Ok(None);
        }
        let cost = end.cost;
        self.trail.push(end, None, &mut self.run.meter.ledger)?;
        if !outlook.is_finished() && !self.look_for_loop()? {
            return Ok(None);
        }
        let (trail, Run { score, meter, .. }) = (&self.trail, &mut *self.run);
        if score.improve(cost, trail.marks.len() as u32) {
            score.check_promise(
                trail.marks.iter().filter_map(|mark| mark.promise).max(),
                trail.costs(),
            );
            let weigh = |path: &PathOf<P>| {
                path.states.iter().map(|state| self.problem.state_bytes(state)).sum()
            };
            if let Some(old) = self.incumbent.take() {
                meter.ledger.release::<P::State, P::Action>(old.states.len(), weigh(&old));
            }
            let path = self.incumbent.insert(trail.path(cost));
            meter.ledger.keep::<P::State, P::Action>(path.states.len(), weigh(path))?;
            self.run.report(true);
        }
        // A path that costs no more than the bound ends the search.
        if !self.run.score.might_improve(self.run.score.bound) {
            self.retreat(0);
        }
        Ok(self.trail.pop())
    }

    /// Says whether the trail is free of loops. If it is not, the search backs out of the first one,
    /// and avoids loops from then on.
    #[cold]
    fn look_for_loop(&mut self) -> Result<bool, Halt> {
        let expanded = self.run.meter.stats.expanded;
        self.next_loop_check = expanded + expanded.min(LOOP_CHECK_PERIOD) + 1;
        let Some((at, earlier)) = self.trail.index_up_to_loop(&mut self.run.meter.ledger)? else {
            return Ok(true);
        };
        self.rule_out_negative_cycle(earlier, Some(self.trail.marks[at].cost))?;
        self.retreat(at);
        self.avoids_loops = true;
        Ok(false)
    }

    /// Fails if a state on the trail, which cost `earlier` there, is reached `again` for less.
    #[inline]
    fn rule_out_negative_cycle(
        &self,
        earlier: P::Cost,
        again: Option<P::Cost>,
    ) -> Result<(), Fault> {
        match again {
            Some(again) if !is_below_along(again, earlier, self.trail.costs()) => Ok(()),
            Some(_) => Err(Fault::NegativeCycle),
            None => Err(Fault::Overflow),
        }
    }

    /// Leaves out a step to `state` whose sum does not fit, which is harmless on a loop.
    #[cold]
    fn drop_overflow(
        &mut self,
        state: P::State,
        cost: P::Cost,
        more: P::Cost,
        rest: Option<P::Cost>,
    ) -> Result<(), Halt> {
        let is_loop = !self.avoids_loops
            && !is_wall(more)
            && (!self.look_for_loop()?
                || more >= Cost::ZERO && self.trail.find(trail_hash(&state), &state).is_some());
        if is_loop { Ok(()) } else { Ok(self.run.score.drop_overflow(cost, more, rest)?) }
    }

    /// Shortens the trail to `len` states.
    fn retreat(&mut self, len: usize) {
        let kept =
            self.trail.marks.get(len).map_or(self.waiting.len(), |mark| mark.first_step as usize);
        while self.waiting.len() > kept
            && let Some(step) = self.waiting.pop()
        {
            self.release(&step.state);
        }
        while self.trail.marks.len() > len {
            self.leave();
        }
    }

    /// Takes the last state off the trail.
    #[inline(always)]
    fn leave(&mut self) {
        if let Some(left) = self.trail.pop() {
            self.release(&left.state);
        }
    }

    #[inline(always)]
    fn keep(&mut self, state: &P::State) -> Result<(), Limit> {
        self.run.meter.ledger.keep::<P::State, P::Action>(1, self.problem.state_bytes(state))
    }

    #[inline(always)]
    fn release(&mut self, state: &P::State) {
        self.run.meter.ledger.release::<P::State, P::Action>(1, self.problem.state_bytes(state));
    }
}
