//! A problem with its states numbered and its edges written down.

use std::hash::Hash;
use std::ops::Range;

use crate::memory::{Arena, Ledger};
use crate::problem::{Outlook, Step};
use crate::store::{Table, hash_of};
use crate::{Limit, Problem, Successors};

pub struct Vertex<S, C> {
    pub state: S,
    pub is_goal: bool,
    /// The problem's estimate, where the vertex is a start or a step came without one.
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
    pub estimate: C,
}

/// The explored part of a problem. The starts are the first vertices.
pub struct Graph<S, A, C> {
    pub vertices: Arena<Vertex<S, C>>,
    pub arcs: Arena<Arc<A, C>>,
    pub starts: u32,
}

/// Builds a [`Graph`] on demand. It is itself a problem, over the numbers of vertices and arcs.
pub struct Explorer<P: Problem> {
    problem: P,
    pub graph: Graph<P::State, P::Action, P::Cost>,
    table: Table,
    steps: Vec<Step<P::State, P::Action, P::Cost>>,
    ledger: Ledger,
    state_bytes: usize,
    /// Set if the memory ran out while a search was driving.
    pub failure: Option<Limit>,
}

impl<P: Problem<State: Eq + Hash>> Explorer<P> {
    pub fn new(mut problem: P, memory: usize) -> Result<Self, Limit> {
        let starts: Vec<P::State> = problem.starts().into_iter().collect();
        let mut explorer = Self {
            problem,
            graph: Graph { vertices: Arena::default(), arcs: Arena::default(), starts: 0 },
            table: Table::default(),
            steps: Vec::new(),
            ledger: Ledger::default(),
            state_bytes: 0,
            failure: None,
        };
        explorer.ledger.open(memory);
        for state in starts {
            let id = explorer.number(state)?;
            explorer.estimate(&id);
        }
        explorer.graph.starts = explorer.graph.vertices.len();
        Ok(explorer)
    }

    fn number(&mut self, state: P::State) -> Result<u32, Limit> {
        let vertices = &mut self.graph.vertices;
        let hash = hash_of(&state);
        if let Some(id) = self.table.find(hash, |id| vertices[id].state == state) {
            return Ok(id);
        }
        self.state_bytes += self.problem.state_bytes(&state);
        self.ledger.declare(self.state_bytes + self.problem.table_bytes())?;
        let is_goal = self.problem.is_goal(&state);
        let vertex = Vertex { state, is_goal, estimate: None, arcs: None };
        let id = vertices.push(vertex, &mut self.ledger)?;
        let everything = || vertices.iter().map(|vertex| hash_of(&vertex.state)).zip(0..);
        self.table.insert(hash, id, &mut self.ledger, everything)?;
        Ok(id)
    }

    /// The arcs out of a vertex, which the problem is asked for only once.
    pub fn explore(&mut self, from: u32) -> Result<Range<u32>, Limit> {
        if let Some(arcs) = &self.graph.vertices[from].arcs {
            return Ok(arcs.clone());
        }
        let first = self.graph.arcs.len();
        let mut steps = std::mem::take(&mut self.steps);
        self.problem.successors(&self.graph.vertices[from].state, &mut steps);
        for Step { action, state, cost, outlook } in steps.drain(..) {
            let to = self.number(state)?;
            self.graph.vertices[to].is_goal |= matches!(outlook, Outlook::Finished);
            let estimate = outlook.or_ask(|| self.estimate(&to));
            self.graph.arcs.push(Arc { from, to, action, cost, estimate }, &mut self.ledger)?;
        }
        self.steps = steps;
        let arcs = first..self.graph.arcs.len();
        self.graph.vertices[from].arcs = Some(arcs.clone());
        Ok(arcs)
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
        match self.explore(from) {
            Ok(arcs) => arcs.map(|id| &self.graph.arcs[id]).for_each(|arc| {
                next.step_with_estimate((), arc.to, arc.cost, arc.estimate);
            }),
            Err(limit) => self.failure = Some(limit),
        }
    }

    fn is_goal(&mut self, &id: &u32) -> bool {
        self.graph.vertices[id].is_goal
    }

    fn estimate(&mut self, &id: &u32) -> P::Cost {
        let Vertex { state, estimate, .. } = &mut self.graph.vertices[id];
        *estimate.get_or_insert_with(|| self.problem.estimate(state))
    }

    fn table_bytes(&self) -> usize {
        self.ledger.peak()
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
    pub fn new<S, A, C>(graph: &Graph<S, A, C>, keep: impl Fn(&Arc<A, C>) -> bool) -> Self {
        let kept = || (0..graph.arcs.len()).rev().filter(|&id| keep(&graph.arcs[id]));
        let mut places = vec![0; graph.vertices.len() as usize + 1];
        kept().for_each(|id| places[graph.arcs[id].to as usize] += 1);
        let mut total = 0;
        for place in &mut places {
            total += *place;
            *place = total;
        }
        let mut arcs = vec![0; total as usize];
        for id in kept() {
            let place = &mut places[graph.arcs[id].to as usize];
            *place -= 1;
            arcs[*place as usize] = id;
        }
        Self { arcs, places }
    }

    pub fn to(&self, vertex: u32) -> &[u32] {
        let at = vertex as usize;
        &self.arcs[self.places[at] as usize..self.places[at + 1] as usize]
    }

    pub fn bytes(&self) -> usize {
        (self.arcs.len() + self.places.len()) * size_of::<u32>()
    }
}
