//! Tests an estimate against the true costs.

use std::hash::Hash;

use super::graph::{Explorer, Graph, Incoming};
use crate::cost::is_below_along;
use crate::engine::{BestFirst, Bounded, Flood, Frontier, Run};
use crate::store::{NodeId, Nodes, Numbered};
use crate::{Budget, Cost, Fault, Halt, Path, Problem, problem};

/// What [`check_estimate`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EstimateReport<S, A, C> {
    /// How many states were checked: all that can be reached.
    pub states: usize,
    /// A state whose estimate is too high, if there is one. It is among the nearest to a goal.
    pub overestimate: Option<Overestimate<S, A, C>>,
    /// A step along which the estimate falls by more than the step costs, if there is one.
    pub inconsistency: Option<Inconsistency<S, A, C>>,
}

impl<S, A, C> EstimateReport<S, A, C> {
    /// Whether no estimate is too high, so that the searches are exact.
    pub fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Whether, as well, A* never has to expand a state twice.
    pub fn is_consistent(&self) -> bool {
        self.is_admissible() && self.inconsistency.is_none()
    }
}

/// Proof that an estimate is too high.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overestimate<S, A, C> {
    /// Where it is too high.
    pub state: S,
    /// What the estimate says there.
    pub estimate: C,
    /// A cheapest path from `state` to a goal. Its cost is the true cost.
    pub path: Path<S, A, C>,
}

/// Proof that an estimate is inconsistent: `estimates[0] > cost + estimates[1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inconsistency<S, A, C> {
    /// The states before and after the step.
    pub states: [S; 2],
    /// Their estimates.
    pub estimates: [C; 2],
    /// The step.
    pub action: A,
    /// Its cost.
    pub cost: C,
}

/// Explores a small problem completely, and checks each estimate against the true cost to a goal.
///
/// ```
/// use search_core::{Budget, check_estimate, problem};
///
/// // A jump of three costs 2, so the distance that remains is not a safe estimate.
/// let moves = |&n: &u32| [(n + 1, 1), (n + 3, 2)].into_iter().filter(|&(to, _)| to <= 9);
/// let hopping = problem([0], moves, |&n| n == 9).with_estimate(|&n| 9 - n);
///
/// let found = check_estimate(hopping, &Budget::default())?.overestimate.unwrap();
/// assert_eq!((found.state, found.estimate, found.path.cost), (6, 3, 2));
/// assert_eq!(found.path.states, [6, 9]);
/// # Ok::<(), search_core::Halt>(())
/// ```
///
/// # Errors
///
/// If the budget runs out first, a cycle that leads to a goal has a negative cost, or a sum that
/// matters does not fit.
#[expect(clippy::type_complexity, reason = "the problem's three types")]
pub fn check_estimate<P: Problem<State: Eq + Hash>>(
    problem: P,
    budget: &Budget,
) -> Result<EstimateReport<P::State, P::Action, P::Cost>, Halt> {
    let mut explorer = Explorer::new(problem, budget)?;
    let mut next = 0;
    while next < explorer.graph.vertices.len() {
        explorer.explore(next)?;
        next += 1;
    }
    let Explorer { graph, mut meter, .. } = explorer;
    meter.check_cancel()?;
    let incoming = Incoming::new(&graph, |_| true, &mut meter.ledger)?;
    // A vertex may get a different estimate with each step into it, and the highest matters.
    let mut estimates = meter.ledger.filled(None, next as usize)?;
    for (vertex, highest) in (0..).zip(&mut estimates) {
        let given = incoming.to(vertex).iter().map(|&arc| graph.arcs[arc].estimate);
        *highest = given.fold(graph.vertices[vertex].estimate, Option::max);
    }

    let checker = Checker { graph: &graph, estimates: &estimates, budget: meter.remainder() };
    let overestimate = match checker.search_backwards(&incoming) {
        Err(Halt::Failed(Fault::Overflow)) => {
            Some(checker.search_forwards()?.ok_or(Fault::Overflow)?)
        }
        found => found?,
    };
    Ok(EstimateReport {
        states: estimates.len(),
        overestimate,
        inconsistency: checker.inconsistency(),
    })
}

struct Checker<'a, S, A, C> {
    graph: &'a Graph<S, A, C>,
    estimates: &'a [Option<C>],
    budget: Budget,
}

impl<S: Clone, A: Clone, C: Cost> Checker<'_, S, A, C> {
    /// Finds the true cost of every vertex by one search from all goals.
    fn search_backwards(&self, incoming: &Incoming) -> Result<Option<Overestimate<S, A, C>>, Halt> {
        let Graph { vertices, arcs, .. } = self.graph;
        let goals = (0..vertices.len()).filter(|&id| vertices[id].is_goal);
        let back = |&to: &u32| incoming.to(to).iter().map(|&id| (id, arcs[id].from, arcs[id].cost));
        let (problem, store) = (&mut problem(goals, back, |_| false), &Numbered);
        let (frontier, run) = (&mut Frontier::default(), &mut Run::new(self.budget.clone(), None));
        if arcs.iter().any(|arc| arc.cost < C::ZERO) {
            BestFirst { problem, store, frontier, run, strategy: Bounded }.run_to_end()?;
        } else {
            BestFirst { problem, store, frontier, run, strategy: Flood }.run_to_end()?;
        }

        let nodes = &frontier.pool.nodes;
        let too_high = nodes.current().filter(|&(id, node)| self.is_beaten(node.state, nodes, id));
        let Some((id, node)) = too_high.min_by_key(|(_, node)| node.cost) else {
            return Ok(run
                .score
                .rule_out_overflow(self.estimates.iter().copied().max().flatten().or(Some(C::ZERO)))
                .map(|()| None)?);
        };
        Ok(self.overestimate(node.state, nodes.path_to(id).actions.into_iter().rev(), node.cost))
    }

    /// With gains and losses, a path's sums can fit in the order of travel but not backwards. Then
    /// each vertex needs a search of its own.
    fn search_forwards(&self) -> Result<Option<Overestimate<S, A, C>>, Halt> {
        let Graph { vertices, arcs, .. } = self.graph;
        let (frontier, run) = (&mut Frontier::default(), &mut Run::new(self.budget.clone(), None));
        let on = |&from: &u32| {
            vertices[from]
                .arcs
                .clone()
                .into_iter()
                .flatten()
                .map(|id| (id, arcs[id].to, arcs[id].cost))
        };
        for vertex in 0..vertices.len() {
            run.restart();
            let problem = &mut problem([vertex], on, |&id| vertices[id].is_goal);
            match (BestFirst { problem, store: &Numbered, frontier, run, strategy: Bounded })
                .run_to_end()
            {
                Ok(()) | Err(Halt::Failed(Fault::Overflow)) => {}
                Err(halt) => return Err(halt),
            }
            let nodes = &frontier.pool.nodes;
            if let Some(end) = frontier.incumbent.filter(|&end| self.is_beaten(vertex, nodes, end))
            {
                return Ok(self.overestimate(
                    vertex,
                    nodes.path_to(end).actions.into_iter(),
                    nodes.get(end).cost,
                ));
            }
        }
        Ok(None)
    }

    /// Whether the path that a search has to `end` costs less than the estimate of `vertex`.
    fn is_beaten(&self, vertex: u32, nodes: &Nodes<u32, u32, C>, end: NodeId) -> bool {
        let is_lower =
            |estimate: C| is_below_along(nodes.get(end).cost, estimate, nodes.costs_to(end));
        self.estimates[vertex as usize].is_some_and(is_lower)
    }

    fn overestimate(
        &self,
        vertex: u32,
        arcs: impl Iterator<Item = u32> + Clone,
        cost: C,
    ) -> Option<Overestimate<S, A, C>> {
        let (state, estimate) =
            (self.graph.state(vertex).clone(), self.estimates[vertex as usize]?);
        Some(Overestimate { state, estimate, path: self.graph.path(vertex, arcs, cost) })
    }

    fn inconsistency(&self) -> Option<Inconsistency<S, A, C>> {
        self.graph.arcs.iter().find_map(|arc| {
            let estimates = [self.estimates[arc.from as usize]?, arc.estimate?];
            let sum = arc.cost.checked_add(estimates[1])?;
            is_below_along(sum, estimates[0], [arc.cost, estimates[1]].into_iter()).then(|| {
                Inconsistency {
                    states: [arc.from, arc.to].map(|id| self.graph.state(id).clone()),
                    estimates,
                    action: arc.action.clone(),
                    cost: arc.cost,
                }
            })
        })
    }
}
