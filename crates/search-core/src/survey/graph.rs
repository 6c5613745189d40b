//! A problem with its states numbered and its edges written down.

use std::hash::Hash;
use std::ops::Range;

use crate::engine::{Meter, StepOf, Uncounted, list_starts, list_successors};
use crate::memory::{Arena, Ledger};
use crate::problem::{Outlook, Step};
use crate::store::{Arrival, Pool};
use crate::{Budget, Cost, Halt, Hashed, Limit, Path, Problem, Store, Successors};

pub struct Vertex<C> {
    pub is_goal: bool,
    /// Whether the problem has been asked for `estimate`.
    is_estimated: bool,
    /// The problem's estimate, if it has one, where the vertex is a start or a step came without.
    pub estimate: Option<C>,
    /// Its arcs, once it has been explored.
    pub arcs: Option<Range<u32>>,
}

pub struct Arc<A, C> {
    pub from: u32,
    pub to: u32,
    pub action: A,
    pub cost: C,
    /// The estimate for `to` that a search would use after this step.
    pub estimate: Option<C>,
}

/// The explored part of a problem. The starts are the first vertices.
pub struct Graph<S, A, C> {
    states: Pool<S, (), Uncounted>,
    pub vertices: Arena<Vertex<C>>,
    pub arcs: Arena<Arc<A, C>>,
    pub starts: u32,
}

impl<S, A, C> Graph<S, A, C> {
    #[inline]
    pub fn state(&self, vertex: u32) -> &S {
        &self.states.nodes.get(vertex).state
    }

    /// The path from `start` along `arcs`, in the problem's own terms.
    pub fn path(
        &self,
        start: u32,
        arcs: impl Iterator<Item = u32> + Clone,
        cost: C,
    ) -> Path<S, A, C>
    where
        S: Clone,
        A: Clone,
    {
        let vertices = std::iter::once(start).chain(arcs.clone().map(|id| self.arcs[id].to));
        Path {
            states: vertices.map(|vertex| self.state(vertex).clone()).collect(),
            actions: arcs.map(|id| self.arcs[id].action.clone()).collect(),
            cost,
        }
    }
}

/// Builds a [`Graph`] on demand. It is itself a problem, over the numbers of vertices.
pub struct Explorer<P: Problem> {
    problem: P,
    pub graph: Graph<P::State, P::Action, P::Cost>,
    steps: Vec<StepOf<P>>,
    /// Counts the problem's own expansions, and the graph's memory.
    pub meter: Meter,
    /// An error if the budget ran out while a search was driving.
    pub status: Result<(), Halt>,
}

impl<P: Problem<State: Eq + Hash>> Explorer<P> {
    pub fn new(mut problem: P, budget: &Budget) -> Result<Self, Halt> {
        let mut meter = Meter::new(budget.clone());
        let mut starts = list_starts(&mut problem, &mut meter.ledger)?;
        let graph = Graph {
            states: Pool::default(),
            vertices: Arena::default(),
            arcs: Arena::default(),
            starts: 0,
        };
        let mut explorer = Self { problem, graph, steps: Vec::new(), meter, status: Ok(()) };
        for state in starts.drain(..) {
            let id = explorer.number(state)?;
            explorer.ask_estimate(id);
        }
        explorer.meter.ledger.free(&mut starts);
        explorer.graph.starts = explorer.graph.vertices.len();
        Ok(explorer)
    }

    /// The budget for a search over the graph, which reports the graph's memory as its table.
    pub fn search_budget(&self) -> Budget {
        self.meter.remainder().memory(self.meter.budget.memory)
    }

    #[inline]
    fn number(&mut self, state: P::State) -> Result<u32, Halt> {
        let Graph { states, vertices, .. } = &mut self.graph;
        let place = states.place(&Hashed, Hashed.locate(&state), &state);
        if let Some(id) = place.listed {
            return Ok(id);
        }
        let vertex = Vertex {
            is_goal: self.problem.is_goal(&state),
            is_estimated: false,
            estimate: None,
            arcs: None,
        };
        vertices.push(vertex, &mut self.meter.ledger)?;
        let arrival = Arrival { state, cost: Uncounted, via: None };
        states.put(
            &Hashed,
            place,
            arrival,
            |state| self.problem.state_bytes(state),
            &mut self.meter.ledger,
        )
    }

    #[inline]
    fn ask_estimate(&mut self, id: u32) -> Option<P::Cost> {
        if !self.graph.vertices[id].is_estimated {
            let estimate = Outlook::Unknown.estimate(&mut self.problem, self.graph.state(id), true);
            let vertex = &mut self.graph.vertices[id];
            (vertex.is_estimated, vertex.estimate) = (true, estimate);
        }
        self.graph.vertices[id].estimate
    }

    /// The arcs out of a vertex, which the problem is asked for only once.
    #[inline]
    pub fn explore(&mut self, from: u32) -> Result<Range<u32>, Halt> {
        match &self.graph.vertices[from].arcs {
            Some(arcs) => Ok(arcs.clone()),
            None => {
                let mut buffer = std::mem::take(&mut self.steps);
                let arcs = self.list_arcs(from, &mut buffer);
                self.steps = buffer;
                arcs
            }
        }
    }

    fn list_arcs(&mut self, from: u32, buffer: &mut Vec<StepOf<P>>) -> Result<Range<u32>, Halt> {
        self.meter.expand()?;
        let first = self.graph.arcs.len();
        list_successors(
            &mut self.problem,
            &Hashed,
            self.graph.state(from),
            buffer,
            &mut self.meter,
        )?;
        self.meter.check_cancel()?;
        for Step { action, state, cost, outlook } in buffer.drain(..) {
            self.meter.generate::<P::State, P::Action>(1, &Hashed, || &state)?;
            let to = self.number(state)?;
            self.graph.vertices[to].is_goal |= outlook.is_finished();
            let estimate = match outlook {
                Outlook::Unknown => self.ask_estimate(to),
                given => given.estimate(&mut self.problem, self.graph.state(to), true),
            };
            self.meter.ledger.keep::<(), P::Action>(1, 0)?;
            self.graph
                .arcs
                .push(Arc { from, to, action, cost, estimate }, &mut self.meter.ledger)?;
        }
        let arcs = first..self.graph.arcs.len();
        self.graph.vertices[from].arcs = Some(arcs.clone());
        Ok(arcs)
    }

    /// Shows `visit` each arc out of a vertex, with its number, or notes in `status` why it cannot.
    #[inline(always)]
    pub fn for_each_arc(
        &mut self,
        from: u32,
        mut visit: impl FnMut(u32, &Arc<P::Action, P::Cost>),
    ) {
        match self.status.and_then(|()| self.explore(from)) {
            Ok(arcs) => arcs.for_each(|id| visit(id, &self.graph.arcs[id])),
            Err(halt) => self.status = Err(halt),
        }
    }
}

impl<P: Problem<State: Eq + Hash>> Problem for Explorer<P> {
    type State = u32;
    type Action = ();
    type Cost = P::Cost;

    fn starts(&mut self) -> impl IntoIterator<Item = u32> {
        0..self.graph.starts
    }

    fn successors(&mut self, &from: &u32, next: &mut impl Successors<u32, (), P::Cost>) {
        self.for_each_arc(from, |_, arc| {
            next.step_with_estimate((), arc.to, arc.cost, arc.estimate.unwrap_or(Cost::ZERO))
        });
    }

    fn is_goal(&mut self, &id: &u32) -> bool {
        self.graph.vertices[id].is_goal
    }

    fn estimate(&mut self, &id: &u32) -> P::Cost {
        self.ask_estimate(id).unwrap_or(Cost::ZERO)
    }

    fn table_bytes(&self) -> usize {
        self.meter.ledger.total()
    }
}

/// The arcs into each vertex.
pub struct Incoming {
    /// Arc numbers, grouped by the vertex that they lead to.
    arcs: Vec<u32>,
    /// Where each vertex's group starts.
    places: Vec<u32>,
}

impl Incoming {
    /// Lists the arcs of `graph` that `keep` accepts.
    pub fn new<S, A, C>(
        graph: &Graph<S, A, C>,
        keep: impl Fn(&Arc<A, C>) -> bool,
        ledger: &mut Ledger,
    ) -> Result<Self, Limit> {
        let kept = || (0..graph.arcs.len()).rev().filter(|&id| keep(&graph.arcs[id]));
        let mut places = ledger.filled(0, graph.vertices.len() as usize + 1)?;
        kept().for_each(|id| places[graph.arcs[id].to as usize] += 1);
        let mut total = 0;
        for place in &mut places {
            total += *place;
            *place = total;
        }
        let mut arcs = ledger.filled(0, total as usize)?;
        for id in kept() {
            let place = &mut places[graph.arcs[id].to as usize];
            *place -= 1;
            arcs[*place as usize] = id;
        }
        Ok(Self { arcs, places })
    }

    #[inline]
    pub fn to(&self, vertex: u32) -> &[u32] {
        let at = vertex as usize;
        &self.arcs[self.places[at] as usize..self.places[at + 1] as usize]
    }
}
