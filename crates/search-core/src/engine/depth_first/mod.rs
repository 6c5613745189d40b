//! The loop behind IDA* and depth-first branch and bound. It keeps its own stack.

mod entered;
mod trail;

use std::cmp::Reverse;
use std::hash::Hash;
use std::mem::needs_drop;

use super::meter::STEPS_BETWEEN_CHECKS;
use super::{OutcomeOf, PathOf, Run, StepOf, list_starts, list_successors};
use crate::cost::{is_below, is_below_along, is_impassable};
use crate::problem::{Outlook, Step};
use crate::store::Lookup;
use crate::{Cost, Edge, Fault, Halt, Hashed, Limit, Observer, Problem, Store};
use entered::Entered;
use trail::{Frame, Trail, trail_hash};

/// The most expansions between two checks for a loop, until the first loop is found.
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

/// The path with the lowest f-value among those that exceeded the threshold of an IDA* pass.
#[derive(Clone, Copy)]
struct Cutoff<C> {
    f_value: C,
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
    threshold: P::Cost,
    cutoff: Option<Cutoff<P::Cost>>,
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
            // A threshold, a cost limit or dominance can prune a loop before a check would see it.
            avoids_loops: DEEPENS
                || run.score.limit.is_some()
                || matches!(St::LOOKUP, Lookup::Groups),
            run,
            trail: Trail::default(),
            waiting: Vec::new(),
            entered: Entered::default(),
            incumbent: None,
            threshold: Cost::ZERO,
            cutoff: None,
            next_loop_check: 8,
        };
        let ended =
            if DEEPENS { search.deepen(starts) } else { search.pass(starts, u64::MAX).map(drop) };
        search.run.conclude(ended, search.incumbent)
    }

    /// IDA*: makes passes with a rising threshold.
    ///
    /// Raising it just to the last cutoff takes quadratic time when each pass gains only a few
    /// states, as on a long chain or with fine-grained costs. So after a pass that fails to double
    /// the work, the next adds a growing margin. A pass with a margin is abandoned once it has taken
    /// eight times the work of the last, and is repeated without one.
    fn deepen(&mut self, starts: &[P::State]) -> Result<(), Halt> {
        self.cutoff = self
            .run
            .score
            .bound
            .filter(|&bound| !is_impassable(bound))
            .map(|f_value| Cutoff { f_value, step: Cost::ZERO });
        let (mut margin, mut work) = (P::Cost::ZERO, 0_u64);
        while let Some(cutoff) =
            self.cutoff.filter(|cutoff| self.run.score.might_improve(Some(cutoff.f_value)))
        {
            // A model that fails sets the cancel flag and omits steps, so the bound must not rise.
            self.run.meter.check_cancel()?;
            self.run.score.raise_bound(Some(cutoff.f_value));
            let before = self.run.meter.stats.expanded;
            self.threshold = cutoff.f_value.checked_add(margin).unwrap_or(cutoff.f_value);
            let allowance = if margin == Cost::ZERO { u64::MAX } else { 8 * work };
            if !self.pass(starts, before.saturating_add(allowance))? {
                (self.cutoff, margin) = (Some(cutoff), Cost::ZERO);
                continue;
            }
            let previous = std::mem::replace(&mut work, self.run.meter.stats.expanded - before);
            margin = match work < 2 * previous {
                true => margin.checked_add(margin.max(cutoff.step)).unwrap_or(margin),
                false => Cost::ZERO,
            };
        }
        Ok(())
    }

    /// Follows every path within the threshold that might beat the best so far. Returns false if it
    /// gave up because the count of expansions came to `give_up`.
    #[inline(never)]
    fn pass(&mut self, starts: &[P::State], give_up: u64) -> Result<bool, Halt> {
        self.cutoff = None;
        self.backtrack_to(0);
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
            while let Some(last) = self.trail.frames.last_mut() {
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
        let Some((cost, f_value)) = self.evaluate(so_far, step, &state, outlook, hash)? else {
            self.release(&state);
            return Ok(());
        };
        let mut frame = Frame {
            state,
            action,
            cost,
            f_value,
            steps: None,
            first_step: self.waiting.len() as u32,
        };
        if outlook.is_finished() || self.problem.is_goal(&frame.state) {
            if self.run.score.might_improve(Some(cost)) {
                let Some(returned) = self.reach_goal(frame, outlook)? else { return Ok(()) };
                frame = returned;
            }
            // Go on past a goal only if its estimate allows for further gains.
            if outlook.is_finished() || !self.run.score.might_improve(f_value) {
                self.release(&frame.state);
                return Ok(());
            }
        }
        if self.run.meter.expand()? {
            self.run.report(false);
        }
        match LAZY {
            true => frame.steps = (self.edges)(&mut self.problem, &frame.state),
            false => self.list_steps(&frame.state)?,
        }
        self.trail.push(frame, hash, &mut self.run.meter.ledger)?;
        self.run
            .meter
            .hold((self.trail.frames.len() + if LAZY { 0 } else { self.waiting.len() }) as u64);
        if !DEEPENS && self.run.meter.stats.expanded >= self.next_loop_check {
            self.look_for_loop()?;
        }
        Ok(())
    }

    /// The cost and the f-value after a `step` to `state`, unless the path is to be left out.
    #[expect(clippy::type_complexity, reason = "two costs, of which one is optional")]
    #[inline(always)]
    fn evaluate(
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
            if !DEEPENS && !is_impassable(step) {
                self.rule_out_negative_cycle(earlier.cost, cost.or(so_far.below_overflow(step)))?;
            }
            return Ok(None);
        }
        let estimate = outlook.estimate(&mut self.problem, state, !DEEPENS);
        let Some(cost) = cost else {
            return self.drop_overflow(state.clone(), so_far, step, estimate).map(|()| None);
        };
        let depth = self.trail.frames.len() as u32;
        let mut f_value = None;
        if let Some(estimate) = estimate {
            let Some(lower_bound) = cost.checked_add(estimate) else {
                return self
                    .drop_overflow(state.clone(), cost, estimate, Some(Cost::ZERO))
                    .map(|()| None);
            };
            if !self.run.score.might_improve(Some(lower_bound))
                || self.run.score.leaves_out(lower_bound, depth)
            {
                return Ok(None);
            }
            if DEEPENS && goes_on && is_below(self.threshold, lower_bound, depth) {
                if self.cutoff.is_none_or(|cutoff| lower_bound < cutoff.f_value) {
                    self.cutoff = Some(Cutoff { f_value: lower_bound, step });
                }
                return Ok(None);
            }
            f_value = Some(lower_bound);
        }
        let bytes = |state: &P::State| self.problem.state_bytes(state);
        let is_dominated = goes_on
            && !self.entered.admit(
                self.store,
                state,
                (cost, depth),
                bytes,
                &mut self.run.meter.ledger,
            )?;
        Ok((!is_dominated).then_some((cost, f_value)))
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

    /// Makes the trail to `end` the best path, if it is. Returns `end`, unless the search has
    /// backtracked past it.
    #[expect(clippy::type_complexity, reason = "the problem's three types")]
    #[inline(never)]
    fn reach_goal(
        &mut self,
        end: Frame<P::State, P::Action, P::Cost, I>,
        outlook: Outlook<P::Cost>,
    ) -> Result<Option<Frame<P::State, P::Action, P::Cost, I>>, Halt> {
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
        if score.improve(cost, trail.frames.len() as u32) {
            score.check_estimates(
                trail.frames.iter().filter_map(|frame| frame.f_value).max(),
                trail.costs(),
            );
            let path_bytes = |path: &PathOf<P>| {
                path.states.iter().map(|state| self.problem.state_bytes(state)).sum()
            };
            if let Some(old) = self.incumbent.take() {
                meter.ledger.release::<P::State, P::Action>(old.states.len(), path_bytes(&old));
            }
            let path = self.incumbent.insert(trail.path(cost));
            meter.ledger.keep::<P::State, P::Action>(path.states.len(), path_bytes(path))?;
            self.run.report(true);
        }
        // A path that costs no more than the bound ends the search.
        if !self.run.score.might_improve(self.run.score.bound) {
            self.backtrack_to(0);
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
        self.rule_out_negative_cycle(earlier, Some(self.trail.frames[at].cost))?;
        self.backtrack_to(at);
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
            && !is_impassable(more)
            && (!self.look_for_loop()?
                || more >= Cost::ZERO && self.trail.find(trail_hash(&state), &state).is_some());
        if is_loop { Ok(()) } else { Ok(self.run.score.drop_overflow(cost, more, rest)?) }
    }

    /// Shortens the trail to `len` states.
    fn backtrack_to(&mut self, len: usize) {
        let kept = self
            .trail
            .frames
            .get(len)
            .map_or(self.waiting.len(), |frame| frame.first_step as usize);
        while self.waiting.len() > kept
            && let Some(step) = self.waiting.pop()
        {
            self.release(&step.state);
        }
        while self.trail.frames.len() > len {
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
