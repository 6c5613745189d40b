//! The one type through which every engine is run.

use std::fmt;
use std::hash::Hash;

use crate::engine::{AStar, BestFirst, Bounded, Dijkstra, Executor, Flood};
use crate::engine::{Frontier, OneThread, Run, Strategy, Weighted, depth_first, solve};
use crate::memory::Usage;
use crate::{Budget, Cost, Dense, Fault, Halt, Hashed, Limit, Observer, Outcome, Pareto, Problem};
use crate::{Progress, Reached, Scale, Stats, Store, Tree, Verdict};

/// Runs searches over states `S`, actions `A` and costs `C`.
///
/// The constructor chooses how states are recognised; [`budget`](Self::budget),
/// [`cost_limit`](Self::cost_limit) and [`observer`](Self::observer) are optional; and the method
/// chooses the engine. A searcher keeps its memory, so a second best-first search of the same size
/// allocates little but the path that it returns.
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
    store: St,
    run: Run<C, O>,
    frontier: Frontier<S, A, C>,
    /// Whether the frontier may be used again. It may not after a search that ended in mid-step, by a
    /// fault, a lack of memory or a panic.
    is_reusable: bool,
}

/// A [dense](Searcher::dense) searcher whose type can be written down, as a struct's field needs.
///
/// ```
/// use search_core::DenseSearcher;
///
/// struct Map {
///     routes: DenseSearcher<(usize, usize), (), u32>,
/// }
///
/// let (width, height) = (40, 30);
/// let routes = DenseSearcher::dense(width * height, Box::new(move |&(x, y)| y * width + x));
/// let map = Map { routes };
/// ```
pub type DenseSearcher<S, A, C> = Searcher<S, A, C, Dense<Box<dyn Fn(&S) -> usize + Send + Sync>>>;

impl<S, A, C: Cost> Searcher<S, A, C> {
    /// A searcher that recognises equal states by hashing them.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S, A, C: Cost, St: Default> Default for Searcher<S, A, C, St> {
    #[inline]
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
    #[inline]
    fn with_store(store: St) -> Self {
        let run = Run::new(Budget::default(), None);
        Self { store, run, frontier: Frontier::default(), is_reusable: true }
    }
}

impl<S, A, C, St, O> Searcher<S, A, C, St, O> {
    /// Limits every later search.
    #[inline]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.run.meter.budget = budget;
        self
    }

    /// Leaves out every path that costs more than `limit`. A search that then finds no goal, and has
    /// left something out, is stopped by [`Limit::Cost`]. For
    /// [`explore`](Self::explore) and [`distances`](Self::distances) it is a radius.
    ///
    /// ```
    /// use search_core::{Limit, Searcher, Verdict, problem};
    ///
    /// let walk = |goal| problem([0], |&n: &u32| [(n + 1, 10)], move |&n| n == goal);
    /// let mut searcher = Searcher::new().cost_limit(30);
    /// assert_eq!(searcher.dijkstra(walk(3)).cost(), Some(30));
    /// assert_eq!(
    ///     searcher.dijkstra(walk(4)).verdict,
    ///     Verdict::Stopped { limit: Limit::Cost, best: None, bound: Some(40) },
    /// );
    /// ```
    pub fn cost_limit(mut self, limit: C) -> Self {
        self.run.score.limit = Some(limit);
        self
    }

    /// What the last search has left of the budget, for a job of several searches: the same deadline,
    /// and fewer expansions.
    pub fn remaining_budget(&self) -> Budget {
        let meter = &self.run.meter;
        let expansions = meter.budget.expansions.saturating_sub(meter.stats.expanded);
        meter.remainder().expansions(expansions).memory(meter.budget.memory)
    }

    /// Calls `observer` with each new best path, and with the progress about once a millisecond.
    pub fn observer<F: FnMut(Progress<C>)>(self, observer: F) -> Searcher<S, A, C, St, F> {
        self.observed_by(observer)
    }

    /// [`observer`](Self::observer), for one that is not a closure.
    #[inline]
    pub fn observed_by<N: Observer<C>>(self, observer: N) -> Searcher<S, A, C, St, N> {
        let Self { store, run: Run { meter, score, .. }, frontier, is_reusable } = self;
        Searcher { store, run: Run { meter, score, observer }, frontier, is_reusable }
    }
}

impl<S, A, C: fmt::Debug, St: fmt::Debug, O> fmt::Debug for Searcher<S, A, C, St, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("store", &self.store)
            .field("budget", &self.run.meter.budget)
            .field("cost_limit", &self.run.score.limit)
            .finish_non_exhaustive()
    }
}

impl<S: Clone, A: Clone, C: Cost, St: Store<S>, O: Observer<C>> Searcher<S, A, C, St, O> {
    /// Finds a good path at once, improves on it, and proves the best. It takes any problem and needs
    /// no tuning: steps may be gains, and there need be no estimate.
    ///
    /// With a timeout, or once a wider search would not fit in memory, it ends as
    /// [`Verdict::Stopped`] with its best path and a bound. An observer hears of each improvement.
    ///
    /// It makes ever wider beam searches, each of which keeps only the most promising states at each
    /// depth, until one drops nothing that could win. Small problems, and those whose states recur at
    /// many depths, go mostly to best-first search.
    pub fn solve<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.solve_with(problem, OneThread)
    }

    /// [`solve`](Self::solve) on rayon's threads, within the same budget. Each thread gets a clone of
    /// the problem, so a state must mean the same to every clone.
    ///
    /// The threads share each wide layer of the beam. They do not
    /// start for a small problem, and do not help best-first search. The proven cost does not depend
    /// on their number, though the path may.
    #[cfg(feature = "rayon")]
    pub fn par_solve<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C> + Clone + Send,
        S: Send + Sync,
        A: Send + Sync,
        C: Send + Sync,
        St: Sync,
    {
        self.solve_with(problem, crate::engine::Threads(Vec::new()))
    }

    /// Dijkstra's algorithm. It ignores estimates, and no step may be negative.
    #[inline]
    pub fn dijkstra<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.best_first(problem, Dijkstra)
    }

    /// A*. Estimates must never be too high, but need not be consistent. No step may be negative.
    #[inline]
    pub fn astar<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.best_first(problem, AStar)
    }

    /// A* that trusts its estimates `weight` times as much. It is often far quicker, and its path
    /// costs at most `weight` times the least. The verdict is [`Verdict::Within`], so read the path
    /// with [`best`](Outcome::best).
    pub fn weighted_astar<P>(&mut self, problem: P, weight: f64) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        C: Scale,
    {
        let Some(strategy) = Weighted::new(weight) else {
            return Outcome { verdict: Verdict::Failed(Fault::BadWeight), stats: Stats::default() };
        };
        let Outcome { verdict, stats } = self.best_first(problem, strategy);
        let verdict = match verdict {
            Verdict::Optimal(path) if weight > 1.0 => Verdict::Within { path, factor: weight },
            other => other,
        };
        Outcome { verdict, stats }
    }

    /// Best-first branch and bound: A* for steps that may be negative, as gains are under
    /// [`Reverse`](std::cmp::Reverse). An estimate must allow for every gain still to come. With
    /// none, this is the Bellman-Ford algorithm.
    #[inline]
    pub fn branch_and_bound<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.best_first(problem, Bounded)
    }

    /// Finds the cheapest way to every state that can be reached, or to those within the
    /// [cost limit](Self::cost_limit). It ignores goals and estimates, and no step may be negative.
    ///
    /// ```
    /// use search_core::{Searcher, problem};
    ///
    /// // The goal, 8, is behind a wall. How near can we get?
    /// let steps = |&n: &i32| [(n - 1, 1), (n + 1, 1)].into_iter().filter(|&(to, _)| to != 6);
    /// let reached = Searcher::new().cost_limit(20).explore(problem([3], steps, |_| false))?;
    /// assert_eq!(reached.cost_to(&8), None);
    ///
    /// let (nearest, _) = reached.iter().min_by_key(|&(&n, cost)| (n.abs_diff(8), cost)).unwrap();
    /// assert_eq!(reached.path_to(nearest).unwrap().states, [3, 4, 5]);
    /// # Ok::<(), search_core::Halt>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the budget runs out first, a step is negative, or a sum does not fit.
    pub fn explore<P>(&mut self, mut problem: P) -> Result<Reached<S, A, C, St>, Halt>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.prepare();
        let Self { store, run, frontier, .. } = self;
        let mut search = BestFirst { problem: &mut problem, store, frontier, run, strategy: Flood };
        let mut farthest = None;
        search.start()?;
        while let Some(visit) = search.pop()? {
            farthest = farthest.max(visit.priority);
            search.expand(visit)?;
        }
        search.count_states();
        run.score.rule_out_overflow(None)?;
        let pool = std::mem::take(&mut frontier.pool);
        let mut reached =
            Reached { pool, store: store.clone(), stats: run.meter.stats(), len: 0, farthest };
        reached.len = reached.iter().count();
        Ok(reached)
    }

    /// [`explore`](Self::explore) as a lazy iterator of states and their least costs, nearest first.
    /// It searches only as far as it is asked to, and an error is its last item. It has memory of its
    /// own, and no observer.
    ///
    /// ```
    /// use search_core::{Searcher, problem};
    ///
    /// let endless = problem([1], |&n| [(n * 2, 2), (n * 3, 3)], |_| false);
    /// let distances = Searcher::new().distances(endless);
    /// let nearest: Result<Vec<_>, _> = distances.take(4).collect();
    /// assert_eq!(nearest, Ok(vec![(1, 0), (2, 2), (3, 3), (4, 4)]));
    /// ```
    pub fn distances<P>(
        &mut self,
        mut problem: P,
    ) -> impl Iterator<Item = Result<(S, C), Halt>> + use<P, S, A, C, St, O>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.free();
        let (store, mut frontier) = (self.store.clone(), Frontier::default());
        let mut run = Run::new(self.run.meter.budget.clone(), self.run.score.limit);
        let mut last = None;
        let mut advance = move || {
            let (problem, store, frontier, run) = (&mut problem, &store, &mut frontier, &mut run);
            let mut search = BestFirst { problem, store, frontier, run, strategy: Flood };
            match last {
                None => search.start()?,
                Some(visit) => search.expand(visit)?,
            }
            last = search.pop()?;
            let reached = last.map(|visit| frontier.pool.nodes.get(visit.node));
            run.score.rule_out_overflow(reached.map(|node| node.cost))?;
            Ok(reached.map(|node| (node.state.clone(), node.cost)))
        };
        let mut ended = false;
        std::iter::from_fn(move || {
            let item = if ended { None } else { advance().transpose() };
            ended = !matches!(item, Some(Ok(_)));
            item
        })
    }

    fn solve_with<P>(&mut self, problem: P, executor: impl Executor<P, St>) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.prepare();
        let outcome = solve(problem, &self.store, &mut self.frontier, &mut self.run, executor);
        self.keep(outcome)
    }

    #[inline]
    fn best_first<P>(&mut self, mut problem: P, strategy: impl Strategy<C>) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.prepare();
        let Self { store, run, frontier, .. } = self;
        let outcome = BestFirst { problem: &mut problem, store, frontier, run, strategy }.solve();
        self.keep(outcome)
    }

    /// Starts the clock. The last search's memory is reused only if it leaves most of the budget free,
    /// since this search may need other tables.
    #[inline]
    fn prepare(&mut self) {
        let meter = &self.run.meter;
        if !self.is_reusable || meter.ledger.usage.buffers > meter.budget.memory / 4 {
            self.free();
        }
        self.is_reusable = false;
        self.run.restart();
    }

    #[inline]
    fn keep(&mut self, outcome: Outcome<S, A, C>) -> Outcome<S, A, C> {
        self.is_reusable = !matches!(
            outcome.verdict,
            Verdict::Stopped { limit: Limit::Memory, .. } | Verdict::Failed(_)
        );
        outcome
    }

    #[cold]
    fn free(&mut self) {
        (self.frontier, self.run.meter.ledger.usage) = (Frontier::default(), Usage::default());
    }
}

/// The depth-first engines, for spaces that do not fit in memory. They never use the call stack, and
/// remember only the path that they are on. The exception is a [`pareto`](Searcher::pareto) searcher,
/// which uses up to half of the memory budget to skip the states that an earlier one dominates.
impl<S: Clone + Eq + Hash, A: Clone, C: Cost, St: Store<S>, O: Observer<C>>
    Searcher<S, A, C, St, O>
{
    /// Iterative-deepening A*. Estimates must never be too high, and no step may be negative.
    pub fn ida_star<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.descend::<P, true>(problem)
    }

    /// Depth-first branch and bound, for paths of limited length. It finds good paths early, and
    /// steps may be negative, as for [`branch_and_bound`](Self::branch_and_bound).
    ///
    /// A cycle that gains is a fault. For the longest path that visits no place twice, keep the places
    /// visited in the state.
    pub fn depth_first<P>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.descend::<P, false>(problem)
    }

    fn descend<P, const DEEPENS: bool>(&mut self, problem: P) -> Outcome<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.free();
        self.prepare();
        depth_first::<P, St, O, DEEPENS>(problem, &self.store, &mut self.run)
    }
}
