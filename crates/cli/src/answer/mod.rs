//! Answering questions: cutting them into pieces of work, and putting the results together.

mod batch;
pub mod spool;

use std::ops::Range;

use puzzle_kit::{Options, Puzzle, Status};
use search_core::{Limit, Stats};

use crate::context::{Context, Task};
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::question::Question;
pub use batch::{Batch, Detail};

/// A question is cut into at least this many pieces, if it has as many searches.
const MIN_PIECES: usize = 16;
const MAX_SEARCHES_PER_PIECE: usize = 256;

/// What is known of a question, or of one piece of it.
pub struct Answer<P: Frontend> {
    pub question: Question<P>,
    /// Never [`Status::Failed`], which becomes a [`Failure`].
    pub status: Status<u64>,
    pub stats: Stats,
    pub plans: P::Plans,
}

/// As much of a question as one thread takes on at a time.
pub struct Piece<'a, P: Frontend> {
    /// Which of the question's searches it has.
    pub searches: Range<usize>,
    /// How many of those have ended with a proof. It counts only while the answer is stopped.
    pub proven: usize,
    pub batch: &'a Batch<'a>,
    /// The best that its runs have found. Before the first it is stopped, with no plan.
    pub answer: Answer<P>,
    failure: Option<Failure>,
}

impl<'a, P: Frontend> Piece<'a, P> {
    fn new(question: Question<P>, searches: Range<usize>, batch: &'a Batch) -> Self {
        let bound = if P::MAXIMISES { u64::MAX } else { 0 };
        let status = Status::Stopped { limit: Limit::Time, best: None, bound };
        let answer =
            Answer { question, status, stats: Stats::default(), plans: Default::default() };
        Self { searches, proven: 0, batch, answer, failure: None }
    }
}

impl<P: Frontend<Plans = Option<<P as Puzzle>::Plan>>> Piece<'_, P> {
    /// Calls [`Puzzle::solve`] once, and keeps whatever was better in an earlier run.
    pub fn solve(&mut self, options: &Options) -> Result<()> {
        let answer = &mut self.answer;
        let solution = answer.question.puzzle.solve(options)?;
        let mut plan = None;
        let mut status = solution.status.map(|found| P::value(plan.insert(found)));
        if let Status::Failed(fault) = status {
            return Err(fault.into());
        }
        if let Status::Stopped { best, bound, .. } = &mut status
            && let Status::Stopped { best: earlier_best, bound: earlier_bound, .. } = answer.status
        {
            let beats = |one: u64, other: u64| if P::MAXIMISES { one > other } else { one < other };
            if beats(*bound, earlier_bound) {
                *bound = earlier_bound;
            }
            if earlier_best.is_some_and(|earlier| best.is_none_or(|best| beats(earlier, best))) {
                (*best, plan) = (earlier_best, answer.plans.take());
            }
        }
        (answer.status, answer.stats) = (status, solution.stats);
        answer.plans = plan.filter(|_| self.batch.detail == Detail::Plans);
        Ok(())
    }
}

impl<P: Frontend> Task for Piece<'_, P> {
    fn unproven(&self) -> usize {
        match (&self.failure, self.answer.status.limit()) {
            (None, Some(_)) => self.searches.len() - self.proven,
            _ => 0,
        }
    }

    fn run(&mut self, options: &Options) -> Option<Limit> {
        self.failure = P::search(self, options).err();
        self.answer.status.limit().filter(|_| self.failure.is_none())
    }
}

/// The pieces of each question about one input.
pub struct Work<'a, P: Frontend>(Vec<Vec<Piece<'a, P>>>);

impl<'a, P: Frontend> Work<'a, P> {
    pub fn new(questions: &[Question<P>], batch: &'a Batch) -> Self {
        let cut = |question: &Question<P>| {
            let all = question.puzzle.searches();
            let size = (all / MIN_PIECES).clamp(1, MAX_SEARCHES_PER_PIECE);
            let piece = |first| Piece::new(question.clone(), first..all.min(first + size), batch);
            (0..all).step_by(size).map(piece).collect()
        };
        Self(questions.iter().map(cut).collect())
    }

    /// Its pieces, for [`Context::spread`].
    pub fn tasks(&mut self) -> impl Iterator<Item = &mut dyn Task> {
        self.0.iter_mut().flatten().map(|piece| piece as &mut dyn Task)
    }

    /// One answer for each question, once every task has run.
    pub fn finish(self) -> Result<Vec<Answer<P>>> {
        let answer = |piece: Piece<P>| piece.failure.map_or(Ok(piece.answer), Err);
        let join =
            |all: Vec<Piece<P>>| P::join(all.into_iter().map(answer).collect::<Result<_>>()?);
        self.0.into_iter().map(join).collect()
    }
}

/// One answer for each question, in order.
pub fn answer_all<P: Frontend>(
    context: &Context,
    questions: &[Question<P>],
    detail: Detail,
) -> Result<Vec<Answer<P>>> {
    let batch = Batch::new(context, detail);
    let mut work = Work::new(questions, &batch);
    context.spread(work.tasks().collect());
    work.finish()
}
