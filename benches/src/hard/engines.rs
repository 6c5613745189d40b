//! A [`Model`] in the form that each library takes.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use rpid::solvers::{self, CabsParameters, SearchParameters};
use search_core::{Budget, Dominance, Problem, Searcher, Store, Successors};

use super::Model;

/// A way to search a hard problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// `search-core`'s `solve`.
    Solve,
    /// `search-core`'s `par_solve`.
    ParSolve,
    /// `rpid`'s A*.
    AStar,
    /// `rpid`'s complete anytime beam search.
    Cabs,
    /// The same on as many threads as rayon has.
    ParallelCabs,
}

impl Engine {
    /// The cost of the best path, and whether it is proven.
    pub(super) fn run<M: Model>(self, model: &M, limit: Option<Duration>) -> (Option<i32>, bool) {
        let peer = Peer(model.clone());
        let parameters = SearchParameters {
            quiet: true,
            time_limit: limit.map(|it| it.as_secs_f64()),
            ..Default::default()
        };
        let solution = match self {
            Self::Solve | Self::ParSolve if M::HAS_DOMINANCE => {
                return self.solve(Searcher::pareto(), model, limit);
            }
            Self::Solve | Self::ParSolve => return self.solve(Searcher::new(), model, limit),
            Self::AStar => solvers::create_astar(peer, parameters).search(),
            Self::Cabs => {
                solvers::create_cabs(peer, parameters, CabsParameters::default()).search()
            }
            Self::ParallelCabs => solvers::create_parallel_cabs(
                peer,
                parameters,
                CabsParameters::default(),
                rayon::current_num_threads(),
            )
            .search(),
        };
        (solution.cost, solution.is_optimal)
    }

    fn solve<M: Model>(
        self,
        searcher: Searcher<State<M>, usize, i32, impl Store<State<M>> + Sync>,
        model: &M,
        limit: Option<Duration>,
    ) -> (Option<i32>, bool) {
        let mut searcher =
            searcher.budget(limit.into_iter().fold(Budget::default(), Budget::timeout));
        let outcome = if self == Self::Solve {
            searcher.solve(Ours(model))
        } else {
            searcher.par_solve(Ours(model))
        };
        (outcome.best().map(|path| path.cost), outcome.cost().is_some())
    }
}

#[derive(Clone)]
struct Ours<'a, M>(&'a M);

#[derive(Clone)]
struct State<M: Model>(M::State);

impl<M: Model> PartialEq for State<M> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<M: Model> Eq for State<M> {}

impl<M: Model> Hash for State<M> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<M: Model> Dominance for State<M> {
    type Group = M::Key;

    fn group(&self) -> M::Key {
        M::key(&self.0)
    }

    fn borrowed_group(&self) -> impl Eq + Hash {
        M::borrowed_key(&self.0)
    }

    fn dominates(&self, other: &Self) -> bool {
        M::dominates(&self.0, &other.0)
    }
}

impl<M: Model> Problem for Ours<'_, M> {
    type State = State<M>;
    type Action = usize;
    type Cost = i32;

    fn starts(&mut self) -> impl IntoIterator<Item = State<M>> {
        [State(self.0.start())]
    }

    fn successors(&mut self, state: &State<M>, next: &mut impl Successors<State<M>, usize, i32>) {
        for (state, cost, action) in self.0.successors(&state.0) {
            next.step(action, State(state), cost);
        }
    }

    fn is_goal(&mut self, state: &State<M>) -> bool {
        self.0.is_goal(&state.0)
    }

    fn estimate(&mut self, state: &State<M>) -> i32 {
        self.0.estimate(&state.0)
    }
}

#[derive(Clone)]
struct Peer<M>(M);

impl<M: Model> rpid::Dp for Peer<M> {
    type State = M::State;
    type CostType = i32;
    type Label = usize;

    fn get_target(&self) -> M::State {
        self.0.start()
    }

    fn get_successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::State, i32, usize)> {
        self.0.successors(state)
    }

    fn get_base_cost(&self, state: &M::State) -> Option<i32> {
        self.0.is_goal(state).then_some(0)
    }
}

impl<M: Model> rpid::Dominance for Peer<M> {
    type State = M::State;
    type Key = M::Key;

    fn get_key(&self, state: &M::State) -> M::Key {
        M::key(state)
    }

    fn compare(&self, one: &M::State, other: &M::State) -> Option<Ordering> {
        match (M::dominates(one, other), M::dominates(other, one)) {
            (false, false) => None,
            (above, below) => Some(above.cmp(&below)),
        }
    }
}

impl<M: Model> rpid::Bound for Peer<M> {
    type State = M::State;
    type CostType = i32;

    fn get_dual_bound(&self, state: &M::State) -> Option<i32> {
        Some(self.0.estimate(state))
    }
}
