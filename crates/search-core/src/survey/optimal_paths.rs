//! Counting and listing every cheapest path.

use std::fmt;
use std::hash::Hash;

use super::graph::{Arc, Explorer, Graph, Incoming};
use super::walk::{self, Frame, Walk};
use crate::cost::is_below;
use crate::engine::{AStar, BestFirst, Frontier, Meter, Run};
use crate::store::Numbered;
use crate::{Budget, Cost, Fault, Halt, Path, Problem};

/// Finds every cheapest path, to [count](OptimalPaths::count) or [list](OptimalPaths::iter) them.
///
/// A path ends at the first goal on it and visits no state twice, so there are finitely many even
/// with cycles that cost nothing. Two steps between the same states make two paths. Estimates are
/// used as by A*.
///
/// ```
/// use search_core::{Budget, optimal_paths, problem};
///
/// let moves = |&(x, y): &(u8, u8)| [((x + 1, y), 1), ((x, y + 1), 1)];
/// let paths = optimal_paths(problem([(0, 0)], moves, |&at| at == (20, 20)), &Budget::default())?;
/// assert_eq!(paths.cost(), Some(40));
/// assert_eq!(paths.count()?, 137_846_528_820);
/// assert_eq!(paths.iter().next().unwrap().states.len(), 41);
/// assert_eq!(paths.states().count(), 21 * 21);
/// # Ok::<(), search_core::Halt>(())
/// ```
///
/// # Errors
///
/// If the budget runs out first, a step is negative, a sum does not fit, or a path contradicts its
/// estimates.
#[expect(clippy::type_complexity, reason = "the problem's three types")]
pub fn optimal_paths<P: Problem<State: Eq + Hash>>(
    problem: P,
    budget: &Budget,
) -> Result<OptimalPaths<P::State, P::Action, P::Cost>, Halt> {
    let mut explorer = Explorer::new(problem, budget)?;
    let Survey { least, cost, steps } = survey(&mut explorer)?;
    let Explorer { graph, mut meter, .. } = explorer;
    let ledger = &mut meter.ledger;
    ledger.take(size_of_val(least.as_slice()))?;

    let is_tight = |arc: &Arc<P::Action, P::Cost>| {
        let via = least[arc.from as usize].and_then(|so_far| so_far.checked_add(arc.cost));
        arc.from != arc.to
            && via
                .zip(least[arc.to as usize])
                .is_some_and(|(via, least)| !is_below(least, via, steps))
    };
    let tight = Incoming::new(&graph, is_tight, ledger)?;
    let mut goals = Vec::new();
    for id in (0..graph.vertices.len()).filter(|&id| graph.vertices[id].is_goal) {
        if cost.zip(least[id as usize]).is_some_and(|(cost, own)| !is_below(cost, own, steps)) {
            ledger.push(&mut goals, id)?;
        }
    }
    ledger.take(least.len() * walk::BYTES_PER_VERTEX)?;
    let budget = budget.clone().memory(meter.remainder().memory);
    Ok(OptimalPaths { graph, least, tight, goals, cost, steps, budget })
}

/// What A* finds out by going on until nothing can tie with the best path.
struct Survey<C> {
    /// The least cost of each vertex that might be on a cheapest path.
    least: Vec<Option<C>>,
    cost: Option<C>,
    /// The most steps to any of them.
    steps: u32,
}

fn survey<P: Problem<State: Eq + Hash>>(
    explorer: &mut Explorer<P>,
) -> Result<Survey<P::Cost>, Halt> {
    let (frontier, run) = (&mut Frontier::default(), &mut Run::new(explorer.search_budget(), None));
    let mut search =
        BestFirst { problem: explorer, store: &Numbered, frontier, run, strategy: AStar };
    let (mut cost, mut steps) = (None, 0);
    search.start()?;
    while let Some(visit) = search.pop()? {
        steps = visit.depth.max(steps);
        if cost.zip(visit.priority).is_some_and(|(cost, priority)| is_below(cost, priority, steps))
        {
            break;
        }
        let reached = search.frontier.pool.nodes.get(visit.node);
        let (vertex, so_far) = (reached.state, reached.cost);
        if !search.problem.is_goal(&vertex) {
            search.expand(visit)?;
            search.problem.status?;
        } else if search
            .run
            .score
            .bound
            .max(visit.priority)
            .is_some_and(|bound| is_below(so_far, bound, steps))
        {
            return Err(Fault::Overestimate.into());
        } else {
            cost = Some(cost.map_or(so_far, |cost: P::Cost| cost.min(so_far)));
        }
    }
    run.meter.check_cancel()?;
    run.score.rule_out_overflow(cost)?;

    let mut least = run.meter.ledger.filled(None, explorer.graph.vertices.len() as usize)?;
    for (_, node) in frontier.pool.nodes.current() {
        least[node.state as usize] = Some(node.cost);
    }
    Ok(Survey { least, cost, steps })
}

/// Every cheapest path of a problem, from [`optimal_paths`].
pub struct OptimalPaths<S, A, C> {
    pub(super) graph: Graph<S, A, C>,
    least: Vec<Option<C>>,
    /// The arcs that reach their vertex at its least cost. Any chain of them from a start to one
    /// of `goals` is a cheapest path.
    pub(super) tight: Incoming,
    goals: Vec<u32>,
    cost: Option<C>,
    steps: u32,
    /// With the memory that the above leave free.
    budget: Budget,
}

impl<S, A, C: fmt::Debug> fmt::Debug for OptimalPaths<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptimalPaths").field("cost", &self.cost).finish_non_exhaustive()
    }
}

impl<S: Clone, A: Clone, C: Cost> OptimalPaths<S, A, C> {
    /// What each of the paths costs. `None` proves that there is no path.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// Each state that is on some cheapest path, once, in time linear in the graph.
    ///
    /// A state on a detour that costs nothing counts too, even where the detour must come back
    /// through a state that it has passed.
    pub fn states(&self) -> impl Iterator<Item = &S> {
        let mut is_seen = vec![false; self.least.len()];
        let mut pending = self.goals.clone();
        pending.iter().for_each(|&goal| is_seen[goal as usize] = true);
        std::iter::from_fn(move || {
            let vertex = pending.pop()?;
            let earlier = self.tight.to(vertex).iter().map(|&arc| self.graph.arcs[arc].from);
            pending.extend(
                earlier.filter(|&from| !std::mem::replace(&mut is_seen[from as usize], true)),
            );
            Some(self.graph.state(vertex))
        })
    }

    /// How many paths there are.
    ///
    /// This takes linear time, except inside a tangle of cycles that cost nothing, where it must
    /// follow each way through. The budget's time and expansions apply to it afresh.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or [`Fault::Overflow`] if there are more than a `u128` holds.
    pub fn count(&self) -> Result<u128, Halt> {
        /// When the count of a vertex may be used again.
        #[derive(Clone, Copy, PartialEq)]
        enum Holds {
            Never,
            /// After a step that costs something, which no cycle among cheapest ways has.
            AfterPaidStep,
            Always,
        }

        let mut meter = Meter::new(self.budget.clone());
        let mut counts = meter.ledger.filled(0_u128, self.least.len())?;
        let mut holds = meter.ledger.filled(Holds::Never, self.least.len())?;
        // The paths so far to each vertex on the walk, after those to all goals.
        let mut sums = vec![0_u128];
        let mut walk = Walk::new(self);
        let mut goals = self.goals.iter();
        loop {
            let (vertex, is_free) = match walk.next_arc() {
                Some(arc) => (self.graph.arcs[arc].from, self.is_free(arc)),
                None => match walk.leave() {
                    Some(Frame { vertex, met, .. }) => {
                        let (paths, depth) = (sums.pop().unwrap_or(0), walk.frames.len() as u32);
                        if met >= depth {
                            counts[vertex as usize] = paths;
                            holds[vertex as usize] =
                                if met > depth { Holds::Always } else { Holds::AfterPaidStep };
                        }
                        add_to_last(&mut sums, paths)?;
                        continue;
                    }
                    None => match goals.next() {
                        Some(&goal) => (goal, false),
                        None => return Ok(sums[0]),
                    },
                },
            };
            if holds[vertex as usize] == Holds::Always
                || holds[vertex as usize] == Holds::AfterPaidStep && !is_free
            {
                add_to_last(&mut sums, counts[vertex as usize])?;
                walk.frames.last_mut().into_iter().for_each(|frame| frame.reaches_start = true);
            } else {
                meter.expand()?;
                walk.enter(vertex, is_free);
                meter.ledger.push(&mut sums, u128::from(vertex < self.graph.starts))?;
            }
        }
    }

    /// The paths, each worked out when it is asked for, in time polynomial in the graph.
    pub fn iter(&self) -> impl Iterator<Item = Path<S, A, C>> {
        let mut walk = Walk::new(self);
        let mut goals = self.goals.iter().copied();
        std::iter::from_fn(move || {
            loop {
                let (vertex, is_free) = match walk.next_arc() {
                    Some(arc) => (self.graph.arcs[arc].from, self.is_free(arc)),
                    None if walk.leave().is_some() => continue,
                    None => (goals.next()?, false),
                };
                walk.enter(vertex, is_free);
                if vertex < self.graph.starts {
                    return Some(self.graph.path(vertex, walk.arcs(), self.cost?));
                }
            }
        })
    }

    fn is_free(&self, arc: u32) -> bool {
        let Arc { from, to, .. } = self.graph.arcs[arc];
        self.least[from as usize]
            .zip(self.least[to as usize])
            .is_none_or(|(from, to)| !is_below(from, to, self.steps))
    }
}

fn add_to_last(sums: &mut [u128], paths: u128) -> Result<(), Fault> {
    sums.last_mut().into_iter().try_for_each(|sum| {
        *sum = sum.checked_add(paths).ok_or(Fault::Overflow)?;
        Ok(())
    })
}
