//! Tests an estimate against the true costs.

use std::hash::Hash;

use super::graph::{Explorer, Graph, Incoming};
use crate::engine::{Bounded, Meter};
use crate::store::{NodeId, Nodes};
use crate::{Budget, Cost, Halt, Path, Problem, Searcher, problem};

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
/// let witness = check_estimate(hopping, &Budget::default())?.overestimate.unwrap();
/// assert_eq!((witness.state, witness.estimate, witness.path.cost), (6, 3, 2));
/// assert_eq!(witness.path.states, [6, 9]);
/// # Ok::<(), search_core::Halt>(())
/// ```
#[expect(clippy::type_complexity, reason = "the problem's three types")]
pub fn check_estimate<P: Problem<State: Eq + Hash>>(
    problem: P,
    budget: &Budget,
) -> Result<EstimateReport<P::State, P::Action, P::Cost>, Halt> {
    // Half of the memory is for the graph, and half for the search back from its goals.
    let mut explorer = Explorer::new(problem, budget.memory / 2)?;
    let mut meter = Meter::new(budget, false);
    let mut next = 0;
    while next < explorer.graph.vertices.len() {
        meter.expand()?;
        explorer.explore(next)?;
        next += 1;
    }
    let graph = explorer.graph;
    let incoming = Incoming::new(&graph, |_| true);
    let highest = |vertex: u32| {
        let given = incoming.to(vertex).iter().map(|&arc| graph.arcs[arc].estimate);
        given.chain(graph.vertices[vertex].estimate).fold(None, |most, it| most.max(Some(it)))
    };
    let estimates: Vec<P::Cost> = (0..next).filter_map(highest).collect();

    let spent = incoming.bytes() + size_of_val(estimates.as_slice());
    let budget = meter.remainder();
    let budget = budget.clone().memory((budget.memory / 2).saturating_sub(spent));
    Ok(EstimateReport {
        states: estimates.len(),
        overestimate: overestimate(&graph, &incoming, &estimates, budget)?,
        inconsistency: inconsistency(&graph, &estimates),
    })
}

/// Searches backwards from all goals. Each node is a real path to a goal, so the first that beats
/// its state's estimate proves that estimate too high; the search goes on to find its true cost.
fn overestimate<S: Clone, A: Clone, C: Cost>(
    graph: &Graph<S, A, C>,
    incoming: &Incoming,
    estimates: &[C],
    budget: Budget,
) -> Result<Option<Overestimate<S, A, C>>, Halt> {
    let goals = (0..graph.vertices.len()).filter(|&id| graph.vertices[id].is_goal);
    let back = |&to: &u32| {
        incoming.to(to).iter().map(|&id| (id, graph.arcs[id].from, graph.arcs[id].cost))
    };
    let mut searcher = Searcher::dense(estimates.len(), |&id: &u32| id as usize).budget(budget);
    let mut search = searcher.best_first(problem(goals, back, |_| false), Bounded);
    let mut witness: Option<(u32, NodeId)> = None;
    search.start()?;
    while let Some(entry) = search.pop()? {
        let vertex = search.nodes().get(entry.node).state;
        let too_high = estimates[vertex as usize] > entry.priority;
        if too_high && witness.is_none_or(|(first, _)| first == vertex) {
            witness = Some((vertex, entry.node));
        }
        search.expand(entry)?;
    }
    if witness.is_none() {
        search.confirm(estimates.iter().copied().max())?;
    }
    Ok(witness.map(|(vertex, node)| Overestimate {
        state: graph.vertices[vertex].state.clone(),
        estimate: estimates[vertex as usize],
        path: forwards(graph, search.nodes(), node),
    }))
}

/// The path of a backward search, turned round and in the problem's own terms.
fn forwards<S: Clone, A: Clone, C: Cost>(
    graph: &Graph<S, A, C>,
    nodes: &Nodes<u32, u32, C>,
    end: NodeId,
) -> Path<S, A, C> {
    let Path { states, actions, cost } = nodes.path_to(end);
    Path {
        states: states.iter().rev().map(|&id| graph.vertices[id].state.clone()).collect(),
        actions: actions.iter().rev().map(|&id| graph.arcs[id].action.clone()).collect(),
        cost,
    }
}

fn inconsistency<S: Clone, A: Clone, C: Cost>(
    graph: &Graph<S, A, C>,
    estimates: &[C],
) -> Option<Inconsistency<S, A, C>> {
    let arc = graph.arcs.iter().find(|arc| {
        arc.cost.checked_add(arc.estimate).is_some_and(|sum| estimates[arc.from as usize] > sum)
    })?;
    Some(Inconsistency {
        states: [arc.from, arc.to].map(|id| graph.vertices[id].state.clone()),
        estimates: [estimates[arc.from as usize], arc.estimate],
        action: arc.action.clone(),
        cost: arc.cost,
    })
}
