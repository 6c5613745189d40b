//! Counting and listing every cheapest path.

use std::hash::Hash;

use super::graph::{Explorer, Graph, Incoming};
use crate::engine::{AStar, Meter};
use crate::{Budget, Cost, Fault, Halt, Path, Problem, Searcher};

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
/// # Ok::<(), search_core::Halt>(())
/// ```
#[expect(clippy::type_complexity, reason = "the problem's three types")]
pub fn optimal_paths<P: Problem<State: Eq + Hash>>(
    problem: P,
    budget: &Budget,
) -> Result<OptimalPaths<P::State, P::Action, P::Cost>, Halt> {
    let mut explorer = Explorer::new(problem, budget.memory)?;
    let mut searcher = Searcher::new().budget(budget.clone());
    let mut search = searcher.best_first(&mut explorer, AStar);
    let mut cost: Option<P::Cost> = None;
    search.start()?;
    while let Some(entry) = search.pop()? {
        if cost.is_some_and(|least| entry.priority > least) {
            break;
        }
        let reached = search.nodes().get(entry.node);
        let (vertex, so_far) = (reached.state, reached.cost);
        if search.problem().is_goal(&vertex) {
            cost = Some(cost.map_or(so_far, |least| least.min(so_far)));
        } else {
            search.expand(entry)?;
            search.problem().failure.map_or(Ok(()), Err)?;
        }
    }
    search.confirm(cost)?;

    let mut costs = vec![None; search.problem().graph.vertices.len() as usize];
    for (node, &vertex) in search.nodes().current() {
        costs[vertex as usize] = Some(search.nodes().get(node).cost);
    }
    drop(searcher);
    let graph = explorer.graph;
    let tight = Incoming::new(&graph, |arc| {
        let via = costs[arc.from as usize].and_then(|so_far| so_far.checked_add(arc.cost));
        arc.from != arc.to && via.is_some() && via == costs[arc.to as usize]
    });
    let ends = |&id: &u32| graph.vertices[id].is_goal && costs[id as usize] == cost;
    let goals = (0..graph.vertices.len()).filter(ends).filter(|_| cost.is_some()).collect();
    Ok(OptimalPaths { graph, tight, goals, cost, budget: budget.clone() })
}

/// Every cheapest path of a problem, from [`optimal_paths`].
pub struct OptimalPaths<S, A, C> {
    graph: Graph<S, A, C>,
    /// The arcs that reach their vertex at its least cost. Any chain of them from a start to one
    /// of `goals` is a cheapest path.
    tight: Incoming,
    goals: Vec<u32>,
    cost: Option<C>,
    budget: Budget,
}

/// A vertex on the way back from a goal.
struct Turn {
    vertex: u32,
    /// How many of its incoming arcs have been tried.
    tried: usize,
    /// The paths from a start to here, among those arcs.
    paths: u128,
    /// The least depth at which the way back from here met itself.
    met: usize,
}

/// A depth-first walk back from a goal along tight arcs, which never crosses itself.
struct Walk<'a, S, A, C> {
    paths: &'a OptimalPaths<S, A, C>,
    turns: Vec<Turn>,
    /// The depth of each vertex that is on the walk.
    depths: Vec<Option<usize>>,
}

impl<S, A, C> Walk<'_, S, A, C> {
    fn enter(&mut self, vertex: u32) {
        self.depths[vertex as usize] = Some(self.turns.len());
        let paths = u128::from(vertex < self.paths.graph.starts);
        self.turns.push(Turn { vertex, tried: 0, paths, met: usize::MAX });
    }

    fn leave(&mut self) -> Option<Turn> {
        self.turns.pop().inspect(|turn| self.depths[turn.vertex as usize] = None)
    }

    /// The next arc into the last vertex that does not come from the walk itself.
    fn next_arc(&mut self) -> Option<u32> {
        let turn = self.turns.last_mut()?;
        while let Some(&arc) = self.paths.tight.to(turn.vertex).get(turn.tried) {
            turn.tried += 1;
            match self.depths[self.paths.graph.arcs[arc].from as usize] {
                Some(depth) => turn.met = turn.met.min(depth),
                None => return Some(arc),
            }
        }
        None
    }

    /// The arc by which the walk went on from `turn`.
    fn arc_of(&self, turn: &Turn) -> u32 {
        self.paths.tight.to(turn.vertex)[turn.tried - 1]
    }
}

impl<S: Clone, A: Clone, C: Cost> OptimalPaths<S, A, C> {
    /// What each of the paths costs. `None` proves that there is no path.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    fn walk(&self) -> Walk<'_, S, A, C> {
        let depths = vec![None; self.graph.vertices.len() as usize];
        Walk { paths: self, turns: Vec::new(), depths }
    }

    /// How many paths there are; [`Fault::Overflow`] if more than a `u128` holds.
    ///
    /// This takes linear time, except inside a tangle of cycles that cost nothing, where it must
    /// try every way through. The budget applies to it afresh.
    pub fn count(&self) -> Result<u128, Halt> {
        let mut meter = Meter::new(&self.budget, false);
        let mut walk = self.walk();
        // A vertex's count, and whether that holds even when it is entered at no cost. A step that
        // costs something cannot lie on a tight cycle, so the walk before it makes no difference.
        let mut known: Vec<Option<(u128, bool)>> = vec![None; walk.depths.len()];
        let mut total: u128 = 0;
        for &goal in &self.goals {
            walk.enter(goal);
            loop {
                let paths = if let Some(arc) = walk.next_arc() {
                    let arc = &self.graph.arcs[arc];
                    match known[arc.from as usize] {
                        Some((paths, always)) if always || arc.cost > C::ZERO => paths,
                        _ => {
                            meter.expand()?;
                            walk.enter(arc.from);
                            continue;
                        }
                    }
                } else if let Some(Turn { vertex, paths, met, .. }) = walk.leave() {
                    let depth = walk.turns.len();
                    if met >= depth {
                        known[vertex as usize] = Some((paths, met > depth));
                    }
                    walk.turns.last_mut().into_iter().for_each(|turn| turn.met = turn.met.min(met));
                    paths
                } else {
                    break;
                };
                let sum = walk.turns.last_mut().map_or(&mut total, |turn| &mut turn.paths);
                *sum = sum.checked_add(paths).ok_or(Fault::Overflow)?;
            }
        }
        Ok(total)
    }

    /// The paths, each worked out when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Path<S, A, C>> {
        let mut walk = self.walk();
        let mut goals = self.goals.iter().copied();
        std::iter::from_fn(move || {
            loop {
                let vertex = match walk.next_arc() {
                    Some(arc) => self.graph.arcs[arc].from,
                    None if walk.leave().is_some() => continue,
                    None => goals.next()?,
                };
                walk.enter(vertex);
                if vertex < self.graph.starts {
                    let turns = walk.turns.iter().rev();
                    let state = |turn: &Turn| self.graph.vertices[turn.vertex].state.clone();
                    let action = |turn: &Turn| self.graph.arcs[walk.arc_of(turn)].action.clone();
                    return Some(Path {
                        states: turns.clone().map(state).collect(),
                        actions: turns.skip(1).map(action).collect(),
                        cost: self.cost?,
                    });
                }
            }
        })
    }
}
