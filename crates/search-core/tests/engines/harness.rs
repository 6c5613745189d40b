//! A graph as a problem, and a way to run it through everything.

use std::fmt::Debug;

use search_core::{Budget, Cost, Dominance, Outcome, Path, Problem, Searcher, Store, Successors};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Town(pub usize);

impl Dominance for Town {
    type Group = usize;

    fn group(&self) -> usize {
        self.0 / 3
    }

    fn dominates(&self, other: &Self) -> bool {
        self == other
    }
}

/// An action is the number of an edge.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub len: usize,
    pub edges: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
    /// Whether estimates come with the steps instead of on demand.
    pub eager: bool,
    pub expanded: Vec<usize>,
    pub goal_tested: Vec<usize>,
}

impl<C: Cost + Debug> Graph<C> {
    /// From town 0.
    pub fn new(edges: &[(usize, usize, C)], goals: &[usize]) -> Self {
        let towns = edges.iter().flat_map(|&(a, b, _)| [a, b]).chain(goals.iter().copied());
        let len = towns.max().unwrap_or(0) + 1;
        let mut edges = edges.to_vec();
        edges.sort_by_key(|edge| edge.0);
        Self {
            len,
            edges,
            starts: vec![0],
            goals: goals.to_vec(),
            estimates: vec![C::ZERO; len],
            eager: false,
            expanded: vec![],
            goal_tested: vec![],
        }
    }

    pub fn estimating(self, estimates: &[C]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    /// Asserts that the path follows edges to a goal and costs what it says.
    pub fn check_path(&self, path: &Path<Town, usize, C>) {
        assert_eq!(path.states.len(), path.actions.len() + 1);
        assert!(self.goals.contains(&path.states.last().unwrap().0));
        let mut total = C::ZERO;
        for (pair, &edge) in path.states.windows(2).zip(&path.actions) {
            let (from, to, cost) = self.edges[edge];
            assert_eq!([Town(from), Town(to)], pair);
            total = total.checked_add(cost).unwrap();
        }
        assert_eq!(total, path.cost);
    }
}

impl<C: Cost> Problem for Graph<C> {
    type State = Town;
    type Action = usize;
    type Cost = C;

    fn starts(&mut self) -> impl IntoIterator<Item = Town> {
        self.starts.iter().copied().map(Town)
    }

    fn successors(&mut self, town: &Town, next: &mut impl Successors<Town, usize, C>) {
        self.expanded.push(town.0);
        let first = self.edges.partition_point(|edge| edge.0 < town.0);
        let out = self.edges[first..].iter().take_while(|edge| edge.0 == town.0);
        for (edge, &(_, to, cost)) in (first..).zip(out) {
            if self.eager {
                next.step_with_estimate(edge, Town(to), cost, self.estimates[to]);
            } else {
                next.step(edge, Town(to), cost);
            }
        }
    }

    fn is_goal(&mut self, town: &Town) -> bool {
        self.goal_tested.push(town.0);
        self.goals.contains(&town.0)
    }

    fn estimate(&mut self, town: &Town) -> C {
        self.estimates[town.0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Dijkstra,
    AStar,
    BranchAndBound,
    IdaStar,
    DepthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    Hashed,
    Dense,
    Pareto,
    Tree,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup(pub Engine, pub Memory);

impl Setup {
    pub fn all() -> impl Iterator<Item = Setup> {
        let stores = [Memory::Hashed, Memory::Dense, Memory::Pareto, Memory::Tree];
        [Engine::Dijkstra, Engine::AStar, Engine::BranchAndBound]
            .into_iter()
            .flat_map(move |engine| stores.map(|store| Setup(engine, store)))
            .chain([Engine::IdaStar, Engine::DepthFirst].map(|it| Setup(it, Memory::Hashed)))
    }

    /// Those that end on a graph with cycles.
    pub fn for_cycles() -> impl Iterator<Item = Setup> {
        Self::all().filter(|setup| setup.1 != Memory::Tree)
    }

    /// Those that expand each state once.
    pub fn remembering() -> impl Iterator<Item = Setup> {
        Self::for_cycles().filter(|it| !matches!(it.0, Engine::IdaStar | Engine::DepthFirst))
    }

    pub fn allows_gains(self) -> bool {
        matches!(self.0, Engine::BranchAndBound | Engine::DepthFirst)
    }

    pub fn run<C: Cost + Debug>(self, graph: &mut Graph<C>) -> Outcome<Town, usize, C> {
        self.run_within(graph, Budget::default())
    }

    pub fn run_within<C: Cost + Debug>(
        self,
        graph: &mut Graph<C>,
        budget: Budget,
    ) -> Outcome<Town, usize, C> {
        let len = graph.len;
        let outcome = match self.1 {
            Memory::Hashed => self.twice(Searcher::new().budget(budget), graph),
            Memory::Dense => {
                self.twice(Searcher::dense(len, |it: &Town| it.0).budget(budget), graph)
            }
            Memory::Pareto => self.twice(Searcher::pareto().budget(budget), graph),
            Memory::Tree => self.twice(Searcher::tree().budget(budget), graph),
        };
        if let Some(path) = outcome.best() {
            graph.check_path(path);
            assert!(graph.starts.contains(&path.states[0].0));
        }
        outcome
    }

    /// A used searcher must behave like a new one.
    fn twice<C: Cost + Debug>(
        self,
        mut searcher: Searcher<Town, usize, C, impl Store<Town>>,
        graph: &mut Graph<C>,
    ) -> Outcome<Town, usize, C> {
        let [first, second] = [(); 2].map(|()| {
            graph.expanded.clear();
            graph.goal_tested.clear();
            match self.0 {
                Engine::Dijkstra => searcher.dijkstra(&mut *graph),
                Engine::AStar => searcher.astar(&mut *graph),
                Engine::BranchAndBound => searcher.branch_and_bound(&mut *graph),
                Engine::IdaStar => searcher.ida_star(&mut *graph),
                Engine::DepthFirst => searcher.depth_first(&mut *graph),
            }
        });
        assert_eq!(first.verdict, second.verdict, "{self:?}");
        second
    }
}
