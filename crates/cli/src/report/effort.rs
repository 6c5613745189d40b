//! Runs every algorithm for the page, and records how its bound moves.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use puzzle_kit::{Algorithm, Options, Status};
use search_core::Progress;
use serde::Serialize;

use super::{Account, Outcome};
use crate::context::{Context, Limits};
use crate::failure::Result;
use crate::frontend::Frontend;

/// The time that each algorithm gets, if the command's timeout leaves that much.
const TIME_EACH: Duration = Duration::from_millis(400);

#[derive(Serialize)]
pub struct Efforts {
    /// The item of a list that was searched: `blueprint 2`.
    item: Option<String>,
    unit: &'static str,
    maximises: bool,
    state: &'static str,
    seconds_each: f64,
    optimum: Option<u64>,
    searches: Vec<Search>,
}

#[derive(Serialize)]
struct Search {
    algorithm: &'static str,
    description: &'static str,
    result: Outcome,
    expanded: u64,
    stored: u64,
    memory: String,
    time: String,
    /// Pairs of the states expanded and the bound at that point.
    bounds: Vec<(u64, u64)>,
}

impl Efforts {
    /// Searches the sample of `account` under `limits`, in the time that the `command` has left.
    pub fn measure<P: Frontend>(
        account: &Account<P>,
        command: &Context,
        limits: Limits,
    ) -> Result<Self> {
        let (puzzle, mut optimum) = account.sample.clone();
        let count = Algorithm::ALL.len() as u32;
        let time_each = command.time_left(TIME_EACH * count) / count;
        let mut searches = Vec::new();
        for (algorithm, description) in Algorithm::ALL.into_iter().zip(P::TEMPLATE.searches) {
            let trace = Mutex::new(Trace::default());
            let observer = |progress: Progress<u64>| {
                trace.lock().unwrap_or_else(PoisonError::into_inner).record(progress);
            };
            let context = Context::new(algorithm, Limits { timeout: Some(time_each), ..limits });
            let start = Instant::now();
            let solved = context.alone(|options| {
                puzzle.solve(&Options { observer: Some(&observer), ..options.clone() })
            });
            let (time, solution) = (start.elapsed(), solved?);
            let (stats, status) = (solution.stats, solution.status.map(|plan| P::value(&plan)));
            let mut bounds = trace.into_inner().unwrap_or_else(PoisonError::into_inner).points;
            match status {
                Status::Optimal(answer) => {
                    optimum = Some(answer);
                    bounds.push((stats.expanded, answer));
                }
                Status::Failed(fault) => return Err(fault.into()),
                // The last bound reported held to the end.
                _ => bounds.extend(bounds.last().map(|&(_, bound)| (stats.expanded, bound))),
            }
            searches.push(Search {
                algorithm: algorithm.name(),
                description,
                result: status.into(),
                expanded: stats.expanded,
                stored: stats.stored,
                memory: ByteSize(stats.peak_bytes as u64).to_string(),
                time: format!("{time:.1?}"),
                bounds,
            });
        }
        Ok(Self {
            item: puzzle.item_id().map(|id| format!("{} {id}", P::ITEM)),
            unit: P::UNIT,
            maximises: P::MAXIMISES,
            state: P::TEMPLATE.state,
            seconds_each: time_each.as_secs_f64(),
            optimum,
            searches,
        })
    }
}

/// The bounds that one solve has reported, thinned for a logarithmic axis.
#[derive(Default)]
struct Trace {
    points: Vec<(u64, u64)>,
    /// A solve may run several searches, and each counts from 0. These are the states expanded by
    /// those that have ended, and by the current one.
    earlier: u64,
    current: u64,
}

impl Trace {
    /// Keeps a report if the work has grown by a tenth since the last one kept.
    fn record(&mut self, Progress { stats, bound, .. }: Progress<u64>) {
        if stats.expanded < self.current {
            self.earlier += self.current;
        }
        self.current = stats.expanded;
        let expanded = self.earlier + self.current;
        if self.points.last().is_none_or(|&(last, _)| expanded > last + last / 10) {
            self.points.extend(bound.map(|bound| (expanded, bound)));
        }
    }
}
