//! The one type through which every engine is run.

use std::hash::Hash;

use crate::engine::{AStar, Backlog, BestFirst, Bounded, DepthFirst, Dijkstra, Frontier};
use crate::engine::{Flood, Strategy, Weighted};
use crate::queue::Entry;
use crate::{Budget, Cost, Dense, Fault, Halt, Hashed, Observer, Outcome, Pareto, Problem};
use crate::{Progress, Scale, Stats, Store, Tree, Verdict};

/// Runs searches over states `S`, actions `A` and costs `C`.
///
/// The constructor chooses how states are recognised, [`budget`](Self::budget) and
/// [`observer`](Self::observer) are optional, and the method chooses the engine. A searcher keeps
/// its memory, so a second search of the same size allocates only the path that it returns.
///
/// ```
/// use std::time::Duration;
/// use search_core::{Budget, Searcher, problem};
///
/// let mut searcher = Searcher::new().budget(Budget::default().timeout(Duration::from_secs(5)));
/// for (target, steps) in [(10, 4), (100, 8)] {
///     let reach = problem([1], |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == target);
///     assert_eq!(searcher.dijkstra(reach).cost(), Some(steps));
/// }
/// ```
#[must_use]
pub struct Searcher<S, A, C, St = Hashed, O = ()> {
    frontier: Frontier<S, A, C, St>,
    backlog: Backlog<S, A, C>,
    budget: Budget,
    observer: O,
}

impl<S, A, C: Cost> Searcher<S, A, C> {
    /// A searcher that recognises equal states by hashing them.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S, A, C: Cost, St: Default> Default for Searcher<S, A, C, St> {
    fn default() -> Self {
        Self::with_store(St::default())
    }
}

impl<S, A, C: Cost, F: Fn(&S) -> usize> Searcher<S, A, C, Dense<F>> {
    /// A searcher for states that `index` numbers from 0 to `len - 1`, such as the cells of a grid.
    /// It spends four bytes on every number, and hashes nothing.
    pub fn dense(len: usize, index: F) -> Self {
        Self::with_store(Dense::new(len, index))
    }
}

impl<S, A, C: Cost> Searcher<S, A, C, Pareto> {
    /// A searcher that drops each state which another [dominates](crate::Dominance) at no higher
    /// cost.
    pub fn pareto() -> Self {
        Self::default()
    }
}

impl<S, A, C: Cost> Searcher<S, A, C, Tree> {
    /// A searcher that does not look for repeated states.
    pub fn tree() -> Self {
        Self::default()
    }
}

impl<S, A, C: Cost, St> Searcher<S, A, C, St> {
    fn with_store(store: St) -> Self {
        Self {
            frontier: Frontier::new(store),
            backlog: Backlog::default(),
            budget: Budget::default(),
            observer: (),
        }
    }
}

impl<S, A, C, St, O> Searcher<S, A, C, St, O> {
    /// Limits every later search.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Calls `observer` with each new best path, and with the progress about once a millisecond.
    pub fn observer<F: FnMut(Progress<C>)>(self, observer: F) -> Searcher<S, A, C, St, F> {
        self.observed_by(observer)
    }

    /// [`observer`](Self::observer), for one that is not a closure.
    pub fn observed_by<N: Observer<C>>(self, observer: N) -> Searcher<S, A, C, St, N> {
        let Self { frontier, backlog, budget, .. } = self;
        Searcher { frontier, backlog, budget, observer }
    }
}

/// The best-first engines, which remember the states that they have seen.
impl<S: Clone, A: Clone, C: Cost, St: Store<S>, O: Observer<C>> Searcher<S, A, C, St, O> {
    /// Dijkstra's algorithm. It ignores estimates, and no step may be negative.
    pub fn dijkstra<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.best_first(problem, Dijkstra).solve()
    }

    /// A*. Estimates must never be too high, but need not be consistent. No step may be negative.
    pub fn astar<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.best_first(problem, AStar).solve()
    }

    /// A* that trusts its estimates `weight` times as much. It is often far quicker, and its path
    /// costs at most `weight` times the least: the verdict is [`Verdict::Within`].
    pub fn weighted_astar<P>(&mut self, problem: P, weight: f64) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        C: Scale,
    {
        let Some(strategy) = Weighted::new(weight) else {
            return Outcome { verdict: Verdict::Failed(Fault::BadWeight), stats: Stats::default() };
        };
        let Outcome { verdict, stats } = self.best_first(problem, strategy).solve();
        let verdict = match verdict {
            Verdict::Optimal(path) if weight > 1.0 => Verdict::Within { path, factor: weight },
            other => other,
        };
        Outcome { verdict, stats }
    }

    /// Best-first branch and bound: A* for steps that may be negative, as gains are under
    /// [`Reverse`](std::cmp::Reverse). The estimate must allow for every gain still to come.
    pub fn branch_and_bound<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.best_first(problem, Bounded).solve()
    }

    /// Every reachable state with its least cost, nearest first. It searches only as far as it is
    /// asked to, and ignores goals and estimates. An error is the last item.
    ///
    /// ```
    /// use search_core::{Searcher, problem};
    ///
    /// let endless = problem([1], |&n| [(n * 2, 2), (n * 3, 3)], |_| false);
    /// let nearest: Result<Vec<_>, _> = Searcher::new().distances(endless).take(4).collect();
    /// assert_eq!(nearest, Ok(vec![(1, 0), (2, 2), (3, 3), (4, 4)]));
    /// ```
    pub fn distances<P>(&mut self, problem: P) -> impl Iterator<Item = Result<(S, C), Halt>>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let mut search = self.best_first(problem, Flood);
        let mut last: Option<Entry<C>> = None;
        let mut advance = move || {
            match last {
                None => search.start()?,
                Some(entry) => search.expand(entry)?,
            }
            last = search.pop()?;
            let reached = last.map(|entry| search.nodes().get(entry.node));
            search.confirm(reached.map(|node| node.cost))?;
            Ok(reached.map(|node| (node.state.clone(), node.cost)))
        };
        let mut ended = false;
        std::iter::from_fn(move || {
            let item = if ended { None } else { advance().transpose() };
            ended = !matches!(item, Some(Ok(_)));
            item
        })
    }

    #[inline]
    pub(crate) fn best_first<P, K>(&mut self, problem: P, strategy: K) -> BestFirst<'_, P, St, O, K>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        K: Strategy<C>,
    {
        BestFirst::new(problem, strategy, &mut self.frontier, &self.budget, &mut self.observer)
    }
}

/// The depth-first engines, for spaces that do not fit in memory. They remember only the path that
/// they are on, whatever the searcher's store, and never use the call stack.
impl<S: Clone + Eq + Hash, A: Clone, C: Cost, St, O: Observer<C>> Searcher<S, A, C, St, O> {
    /// Iterative-deepening A*. Estimates must never be too high, and no step may be negative.
    pub fn ida_star<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        DepthFirst::new(problem, &mut self.backlog, &self.budget, &mut self.observer).ida_star()
    }

    /// Depth-first branch and bound, for paths of limited length. It finds good paths early, and
    /// steps may be negative, as for [`branch_and_bound`](Self::branch_and_bound).
    pub fn depth_first<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        DepthFirst::new(problem, &mut self.backlog, &self.budget, &mut self.observer)
            .branch_and_bound()
    }
}
