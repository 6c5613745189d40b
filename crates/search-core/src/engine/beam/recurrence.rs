//! Notices when the states of one layer come back in the next few.
//!
//! A search by layers expands a state at each depth where it occurs, so a model whose states
//! recur at many depths is better left to best-first search, which expands each once.

use std::collections::VecDeque;

use super::worker::Worker;
use crate::{Cost, Store};

/// How many later layers a sample is looked for in.
const LAYERS: usize = 4;
/// The fewest samples that allow a verdict.
const ENOUGH: u32 = 16;

#[derive(Debug)]
pub struct Recurrence<S> {
    /// One state from each recent layer, unless it has come back already.
    samples: VecDeque<Option<S>>,
    taken: u32,
    returned: u32,
}

impl<S> Default for Recurrence<S> {
    fn default() -> Self {
        Self { samples: VecDeque::new(), taken: 0, returned: 0 }
    }
}

impl<S: Clone> Recurrence<S> {
    /// Takes a sample of the parents that the `workers` are about to expand.
    pub fn sample<A, C>(&mut self, workers: &[Worker<S, A, C>]) {
        let middle = workers.iter().find_map(|worker| worker.parents.get(worker.parents.len() / 2));
        self.samples.truncate(LAYERS - 1);
        self.samples.push_front(middle.map(|parent| parent.state.clone()));
        self.taken += 1;
    }

    /// Looks for the samples in the layer that the `workers` have gathered.
    pub fn look<A, C: Cost>(&mut self, store: &impl Store<S>, workers: &[Worker<S, A, C>]) {
        for sample in &mut self.samples {
            let is_back = |state: &mut S| {
                workers.iter().any(|it| it.layer.pool.cover(store, state).is_some())
            };
            self.returned += u32::from(sample.take_if(is_back).is_some());
        }
    }

    pub fn is_common(&self) -> bool {
        self.taken >= ENOUGH && self.returned > self.taken / 4 * 3
    }
}
