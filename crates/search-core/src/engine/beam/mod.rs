//! Beam search: breadth first by layers, keeping only the most promising states of each.
//!
//! ```text
//! history            parents          next layer
//! o──o──o──o───────────o ─┬──────────►  o   kept: at most `width`
//!       └──o──o────────o ─┼──────────►  o
//!             └────────o ─┴──────────►  x   dropped: the least f-value among these is the bound
//! ```
//!
//! A pass that drops nothing which might beat the best path is a proof.
//!
//! | File | Job |
//! |---|---|
//! | `layer.rs` | Gathers a layer and selects its best |
//! | `history.rs` | How the present layer was reached |
//! | `worker.rs` | Chooses parents and expands them |
//! | `admission.rs` | Decides which of their successors enter the layer |
//! | `executor.rs` | Runs the workers, on one thread or several |
//! | `parts.rs` | Makes one layer of several workers' parts |
//! | `recurrence.rs` | Notices when states come back in later layers |

mod admission;
mod executor;
mod history;
mod layer;
mod parts;
mod recurrence;
mod worker;

use std::hash::Hash;

#[cfg(feature = "rayon")]
pub use executor::Threads;
pub use executor::{Executor, OneThread};

use super::{PathOf, Run, list_starts};
use crate::store::Lookup;
use crate::{Halt, Observer, Problem, Store};
use history::History;
use recurrence::Recurrence;
use worker::{Shared, Task, Worker};

/// A store whose dense index, if it has one, is hashed. Layers are too small and short-lived to have
/// an array each.
pub struct HashIndexed<'a, St>(pub &'a St);

impl<St> Clone for HashIndexed<'_, St> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<S, St: Store<S>> Store<S> for HashIndexed<'_, St> {
    const LOOKUP: Lookup =
        if matches!(St::LOOKUP, Lookup::Array) { Lookup::Table } else { St::LOOKUP };

    #[inline(always)]
    fn key<'a>(&'a self, state: &'a S) -> impl Eq + Hash {
        self.0.key(state)
    }

    #[inline(always)]
    fn dominates(&self, state: &S, other: &S) -> bool {
        self.0.dominates(state, other)
    }

    fn heap_bytes(&self, state: &S) -> usize {
        self.0.heap_bytes(state)
    }
}

/// How far a round of work has brought a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round<C> {
    Partial,
    EndOfLayer,
    /// There was no further layer.
    Last,
    /// It found a path of this cost, but the model did not lead that way a second time.
    Unrepeatable(C),
}

/// One pass at a time, in memory that the next pass reuses.
pub struct Beam<'a, P: Problem, St> {
    store: HashIndexed<'a, St>,
    /// The most states that a layer keeps. It may be lowered during a pass.
    pub width: usize,
    /// The number of layers that this pass has begun to expand.
    pub depth: u32,
    /// The number of states in the layer that is being expanded.
    pub parents: usize,
    /// The least f-value among the states that this pass has left out for lack of width, if there
    /// are any. `Some(None)` if one of them had no estimate.
    pub dropped: Option<Option<P::Cost>>,
    history: History<P::State, P::Action, P::Cost>,
    workers: Vec<Worker<P::State, P::Action, P::Cost>>,
    recurrence: Recurrence<P::State>,
}

impl<'a, P: Problem, St: Store<P::State>> Beam<'a, P, St> {
    pub fn new(store: &'a St) -> Self {
        Self {
            store: HashIndexed(store),
            width: 1,
            depth: 0,
            parents: 0,
            dropped: None,
            history: History::default(),
            workers: Vec::new(),
            recurrence: Recurrence::default(),
        }
    }

    /// Begins a pass, with a [`History`] that `remembers` its states or not.
    pub fn start<O>(
        &mut self,
        problem: &mut P,
        executor: &mut impl Executor<P, St>,
        run: &mut Run<P::Cost, O>,
        width: usize,
        remembers: bool,
    ) -> Result<(), Halt> {
        let (store, ledger) = (&self.store, &mut run.meter.ledger);
        let bytes = |state: &P::State| problem.state_bytes(state);
        self.history.restart(store, remembers, bytes, ledger);
        self.workers.extend((self.workers.len()..executor.size(width)).map(Worker::new));
        for worker in &mut self.workers {
            worker.restart(store, bytes, ledger);
            worker.layer.open(width);
        }
        (self.width, self.depth, self.dropped) = (width, 0, None);
        self.recurrence = Recurrence::default();

        let mut starts = list_starts(problem, ledger)?;
        let (first, shared) = (
            &mut self.workers[0],
            Shared { task: Task::Expand, store, history: &self.history, pools: &[], depth: 0 },
        );
        first.score = run.score;
        for start in (0..).zip(starts.drain(..)) {
            first.admit_start(problem, &shared, start, ledger)?;
        }
        run.score.merge(&first.score);
        ledger.free(&mut starts);
        Ok(())
    }

    /// Expands some more of the present layer, or begins on the next. A better path goes into `best`.
    pub fn advance<O: Observer<P::Cost>>(
        &mut self,
        problem: &mut P,
        executor: &mut impl Executor<P, St>,
        run: &mut Run<P::Cost, O>,
        best: &mut Option<PathOf<P>>,
    ) -> Result<Round<P::Cost>, Halt> {
        self.workers.iter_mut().for_each(|worker| worker.score = run.score);
        if !self.has_work() {
            self.begin_layer(problem, executor, run)?;
            if self.parents == 0 {
                return Ok(Round::Last);
            }
        }
        parts::balance(&mut self.workers, &mut run.meter.ledger)?;
        let shared = Shared {
            task: Task::Expand,
            store: &self.store,
            history: &self.history,
            pools: &[],
            depth: self.depth,
        };
        let is_due = executor.work(problem, &mut self.workers, &shared, &mut run.meter);
        run.meter.hold(self.held());
        for worker in &mut self.workers {
            run.score.merge(&worker.score);
            let Some(ending) =
                worker.ending.take().filter(|it| run.score.might_improve(Some(it.cost)))
            else {
                continue;
            };
            let cost = ending.cost;
            let Some(trace) = self.history.trace(problem, &self.store, ending, &mut run.meter)?
            else {
                return is_due.map(|_| Round::Unrepeatable(cost));
            };
            run.score.improve(cost, self.depth);
            run.score.check_estimates(trace.max_f_value, trace.sums.iter().copied());
            *best = Some(trace.path);
            run.report(true);
        }
        if is_due? {
            run.report(false);
        }
        if self.has_work() {
            return Ok(Round::Partial);
        }
        self.recurrence.look(&self.store, &self.workers);
        Ok(Round::EndOfLayer)
    }

    fn has_work(&self) -> bool {
        self.workers.iter().any(|worker| !worker.parents.is_empty())
    }

    /// Makes the best of the layer that has been gathered the parents of the next.
    fn begin_layer<O>(
        &mut self,
        problem: &mut P,
        executor: &mut impl Executor<P, St>,
        run: &mut Run<P::Cost, O>,
    ) -> Result<(), Halt> {
        let Self { store, history, workers, depth, .. } = self;
        let shared =
            Shared { task: Task::ChooseParents, store, history, pools: &[], depth: *depth };
        if workers.iter().filter(|worker| worker.layer.len() > 0).count() > 1 {
            parts::close_duplicates(problem, executor, workers, &shared, &mut run.meter)?;
            parts::divide_width(workers, self.width);
        }
        executor.work(problem, workers, &shared, &mut run.meter)?;

        let (ledger, width) = (&mut run.meter.ledger, self.width);
        for worker in &mut *workers {
            worker.record_parents(store, history, *depth, |it| problem.state_bytes(it), ledger)?;
            self.dropped = self.dropped.into_iter().chain(worker.layer.dropped).min();
            worker.layer.open(width);
        }
        self.parents = workers.iter().map(|worker| worker.parents.len()).sum();
        *depth += u32::from(self.parents > 0);
        let moved = history.collect(self.parents as u32, ledger)?;
        workers.iter_mut().for_each(|worker| worker.first_node -= moved);
        // Every path that might still beat the best passes through a parent or a dropped state.
        let f_values = workers.iter().filter_map(|worker| worker.least_f_value);
        run.score.raise_bound(f_values.chain(self.dropped).min().flatten());
        if !history.remembers {
            self.recurrence.sample(workers);
        }
        Ok(())
    }

    /// Once a pass has ended: whether nothing that it dropped might beat the best path.
    pub fn is_proof<O>(&self, run: &Run<P::Cost, O>) -> bool {
        self.dropped.is_none_or(|f_value| !run.score.might_improve(f_value))
    }

    /// Whether this pass shows that states recur so much that layers waste most of their work. In a
    /// pass that follows a single path, a state that comes again closes a cycle.
    pub fn finds_recurrence(&self) -> bool {
        self.recurrence.is_common() || self.width == 1 && self.workers[0].has_revisited
    }

    /// The number of states that the beam holds.
    pub fn held(&self) -> u64 {
        let in_layers = self.workers.iter().map(|worker| worker.parents.len() + worker.layer.len());
        in_layers.sum::<usize>() as u64 + u64::from(self.history.states.nodes.len())
    }

    /// The number of states in the next layer so far.
    pub fn gathered(&self) -> usize {
        self.workers.iter().map(|worker| worker.layer.len()).sum()
    }

    /// About how many states in the next layer have an f-value that `accept` accepts.
    pub fn count_f_values(&self, accept: impl Fn(P::Cost) -> bool) -> usize {
        self.workers.iter().map(|worker| worker.layer.count_f_values(&accept)).sum()
    }
}
