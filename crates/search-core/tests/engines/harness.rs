//! A graph as a problem, and a way to run it through everything.

use std::cmp::Reverse;
use std::fmt::Debug;
use std::hash::Hash;

use search_core::{Budget, Cost, Dominance, Outcome, Path, Problem, Searcher, Store};
use search_core::{Observer, Successors, problem};

/// A cost that every engine can take.
pub trait AnyCost: Cost + Debug + Send + Sync {
    /// Each engine is compiled anew for each cost and store, which takes long. So for most costs,
    /// `solve` stands in for `par_solve`, and the hashed store for the others.
    const GETS_EVERYTHING: bool = false;
}

impl AnyCost for i32 {
    const GETS_EVERYTHING: bool = true;
}
impl AnyCost for u8 {}
impl AnyCost for u32 {}
impl AnyCost for i64 {}
impl AnyCost for (u8, u8) {}
impl AnyCost for [u16; 3] {}
impl AnyCost for (u32, Reverse<u32>) {}
impl AnyCost for Reverse<u8> {}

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
    /// One for each town, or none at all.
    pub estimates: Vec<C>,
    pub cost_limit: Option<C>,
    /// Whether estimates come with the steps instead of on demand.
    pub eager: bool,
    /// Whether each edge into a goal is a finish, and a path can end in no other way.
    pub finishes: bool,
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
            cost_limit: None,
            eager: false,
            finishes: false,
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
            if self.finishes && self.goals.contains(&to) {
                next.finish(edge, Town(to), cost);
            } else if self.eager && !self.estimates.is_empty() {
                next.step_with_estimate(edge, Town(to), cost, self.estimates[to]);
            } else {
                next.step(edge, Town(to), cost);
            }
        }
    }

    fn is_goal(&mut self, town: &Town) -> bool {
        self.goal_tested.push(town.0);
        !self.finishes && self.goals.contains(&town.0)
    }

    fn estimate(&mut self, town: &Town) -> C {
        let mut without = problem([], |_: &()| None::<((), C)>, |_| false);
        self.estimates.get(town.0).copied().unwrap_or_else(|| without.estimate(&()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Dijkstra,
    AStar,
    BranchAndBound,
    IdaStar,
    DepthFirst,
    Solve,
    #[cfg(feature = "rayon")]
    ParSolve,
}

impl Engine {
    pub const SOLVERS: &[Engine] = &[
        Engine::Solve,
        #[cfg(feature = "rayon")]
        Engine::ParSolve,
    ];

    pub fn all() -> impl Iterator<Item = Engine> + Clone {
        let others = [Self::Dijkstra, Self::AStar, Self::BranchAndBound];
        let others = others.into_iter().chain([Self::IdaStar, Self::DepthFirst]);
        others.chain(Self::SOLVERS.iter().copied())
    }

    pub fn is_depth_first(self) -> bool {
        matches!(self, Self::IdaStar | Self::DepthFirst)
    }

    pub fn allows_gains(self) -> bool {
        !matches!(self, Self::Dijkstra | Self::AStar | Self::IdaStar)
    }

    pub fn run<S, A, C, P>(
        self,
        searcher: &mut Searcher<S, A, C, impl Store<S> + Sync, impl Observer<C>>,
        problem: &mut P,
    ) -> Outcome<S, A, C>
    where
        S: Clone + Eq + Hash + Send + Sync,
        A: Clone + Send + Sync,
        C: AnyCost,
        P: Problem<State = S, Action = A, Cost = C> + Clone + Send,
    {
        match self {
            Self::Dijkstra => searcher.dijkstra(problem),
            Self::AStar => searcher.astar(problem),
            Self::BranchAndBound => searcher.branch_and_bound(problem),
            Self::IdaStar => searcher.ida_star(problem),
            Self::DepthFirst => searcher.depth_first(problem),
            #[cfg(feature = "rayon")]
            Self::ParSolve if C::GETS_EVERYTHING => searcher.par_solve(problem.clone()),
            _ => searcher.solve(problem),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    Hashed,
    Dense,
    Pareto,
    Tree,
    /// A dense index that is too large for the budget. Best-first search cannot start, so `solve` has
    /// to answer even a small problem with its beams, which hash their states.
    Oversized,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup(pub Engine, pub Memory);

impl Setup {
    pub fn all() -> impl Iterator<Item = Setup> {
        let stores = [Memory::Hashed, Memory::Dense, Memory::Pareto, Memory::Tree];
        Engine::all().flat_map(move |engine| stores.map(|store| Setup(engine, store)))
    }

    /// The solvers, left to their beams.
    pub fn beams() -> impl Iterator<Item = Setup> {
        Engine::SOLVERS.iter().map(|&engine| Setup(engine, Memory::Oversized))
    }

    /// Those that end on a graph with cycles.
    pub fn for_cycles() -> impl Iterator<Item = Setup> {
        Self::all().filter(|setup| setup.1 != Memory::Tree || setup.0.is_depth_first())
    }

    /// Those that suit a large graph with cycles.
    pub fn remembering() -> impl Iterator<Item = Setup> {
        Self::for_cycles().filter(|it| !it.0.is_depth_first())
    }

    pub fn allows_gains(self) -> bool {
        self.0.allows_gains()
    }

    pub fn run<C: AnyCost>(self, graph: &mut Graph<C>) -> Outcome<Town, usize, C> {
        self.run_within(graph, Budget::default())
    }

    pub fn run_within<C: AnyCost>(
        self,
        graph: &mut Graph<C>,
        budget: Budget,
    ) -> Outcome<Town, usize, C> {
        let len = if self.1 == Memory::Oversized { Budget::DEFAULT_MEMORY } else { graph.len };
        let outcome = match self.1 {
            Memory::Dense | Memory::Oversized if C::GETS_EVERYTHING => {
                self.twice(Searcher::dense(len, |it: &Town| it.0).budget(budget), graph)
            }
            Memory::Pareto if C::GETS_EVERYTHING => {
                self.twice(Searcher::pareto().budget(budget), graph)
            }
            Memory::Tree if C::GETS_EVERYTHING => {
                self.twice(Searcher::tree().budget(budget), graph)
            }
            _ => self.twice(Searcher::new().budget(budget), graph),
        };
        if let Some(path) = outcome.best() {
            graph.check_path(path);
            assert!(graph.starts.contains(&path.states[0].0));
        }
        outcome
    }

    /// A used searcher must behave like a new one.
    fn twice<C: AnyCost>(
        self,
        mut searcher: Searcher<Town, usize, C, impl Store<Town> + Sync>,
        graph: &mut Graph<C>,
    ) -> Outcome<Town, usize, C> {
        if let Some(limit) = graph.cost_limit {
            searcher = searcher.cost_limit(limit);
        }
        let [first, second] = [(); 2].map(|()| {
            graph.expanded.clear();
            graph.goal_tested.clear();
            self.0.run(&mut searcher, graph)
        });
        assert_eq!(first.verdict, second.verdict, "{self:?}");
        second
    }
}

/// A problem of closures over numbers. They are all of one type, so that the engines are compiled once.
pub fn numbers(
    successors: &(dyn Fn(i32) -> Box<dyn Iterator<Item = (i32, i32)>> + Sync),
    goal: i32,
) -> impl Problem<State = i32, Action = (), Cost = i32> + Clone + Send {
    problem([0], |&n| successors(n), move |&n| n == goal)
}
