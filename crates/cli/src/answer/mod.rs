//! Answering questions: cutting them into pieces of work, and putting the results together.

mod batch;
pub mod spool;

use std::ops::Range;

use puzzle_kit::{Options, Puzzle, Status};
use search_core::{Limit, Stats};

use crate::context::{Context, Task};
use crate::failure::Failure;
use crate::question::Question;
pub use batch::{Batch, Detail};

/// A question is cut into at least this many pieces, if it has as many searches.
const MIN_PIECES: usize = 16;
const MAX_SEARCHES_PER_PIECE: usize = 256;

/// What is known of a question, or of one piece of it.
pub struct Answer<P: Searchable> {
    /// Never [`Status::Failed`], which becomes a [`Failure`].
    pub status: Status<u64>,
    pub stats: Stats,
    pub plans: P::Plans,
}

/// How a puzzle's work is shared between threads. A puzzle that takes one search implements
/// [`SingleSearch`] instead.
pub trait Searchable: Puzzle {
    /// The form in which its plans wait to be printed.
    type Plans: Send;

    /// How many independent searches it takes.
    fn searches(&self) -> usize;

    /// How many of the searches behind a stopped `answer` have no proof.
    fn unproven(_answer: &Answer<Self>) -> usize {
        1
    }

    /// Runs `some` of the searches, and keeps whatever was better in the `earlier` answer to them.
    fn search(
        &self,
        some: Range<usize>,
        batch: &Batch,
        options: &Options,
        earlier: Option<Answer<Self>>,
    ) -> Result<Answer<Self>, Failure>;

    /// The whole answer, from those of its `pieces` in order.
    fn join(&self, pieces: Vec<Answer<Self>>) -> Result<Answer<Self>, Failure>;
}

/// Marks a puzzle that one call of [`Puzzle::solve`] answers.
pub trait SingleSearch: Puzzle {}

impl<P: SingleSearch> Searchable for P {
    type Plans = Option<P::Plan>;

    fn searches(&self) -> usize {
        1
    }

    fn search(
        &self,
        _: Range<usize>,
        batch: &Batch,
        options: &Options,
        earlier: Option<Answer<P>>,
    ) -> Result<Answer<P>, Failure> {
        let solution = self.solve(options).map_err(Failure::new)?;
        let mut plans = None;
        let mut status = solution.status.map(|plan| P::value(plans.insert(plan)));
        if let Status::Failed(fault) = status {
            return Err(Failure::new(fault));
        }
        if let Status::Stopped { best, bound, .. } = &mut status
            && let Some(earlier) = earlier
            && let Status::Stopped { best: earlier_best, bound: earlier_bound, .. } = earlier.status
        {
            let beats = |one: u64, other: u64| if P::MAXIMISES { one > other } else { one < other };
            if beats(*bound, earlier_bound) {
                *bound = earlier_bound;
            }
            if earlier_best.is_some_and(|earlier| best.is_none_or(|best| beats(earlier, best))) {
                (*best, plans) = (earlier_best, earlier.plans);
            }
        }
        let plans = plans.filter(|_| batch.detail == Detail::Plans);
        Ok(Answer { status, stats: solution.stats, plans })
    }

    fn join(&self, mut pieces: Vec<Answer<P>>) -> Result<Answer<P>, Failure> {
        Ok(pieces.swap_remove(0))
    }
}

/// The work on one question.
pub struct Work<'a, P: Searchable> {
    pieces: Vec<Piece<'a, P>>,
}

/// As much of a question as one thread takes on at a time.
struct Piece<'a, P: Searchable> {
    puzzle: P,
    searches: Range<usize>,
    batch: &'a Batch<'a>,
    /// The result of the latest run.
    answer: Option<Result<Answer<P>, Failure>>,
}

impl<'a, P: Searchable> Work<'a, P> {
    pub fn new(puzzle: &P, batch: &'a Batch) -> Self {
        let all = puzzle.searches();
        let size = (all / MIN_PIECES).clamp(1, MAX_SEARCHES_PER_PIECE);
        let piece = |first: usize| Piece {
            puzzle: puzzle.clone(),
            searches: first..all.min(first + size),
            batch,
            answer: None,
        };
        Self { pieces: (0..all).step_by(size).map(piece).collect() }
    }

    /// Its pieces, for [`Context::spread`].
    pub fn tasks(&mut self) -> impl Iterator<Item = &mut dyn Task> {
        self.pieces.iter_mut().map(|piece| piece as &mut dyn Task)
    }

    /// The answer to `puzzle`, once every task has run.
    pub fn finish(self, puzzle: &P) -> Result<Answer<P>, Failure> {
        puzzle.join(self.pieces.into_iter().filter_map(|it| it.answer).collect::<Result<_, _>>()?)
    }
}

impl<P: Searchable> Task for Piece<'_, P> {
    fn unproven(&self) -> usize {
        match &self.answer {
            None => self.searches.len(),
            Some(Ok(answer)) if answer.status.limit().is_some() => P::unproven(answer),
            Some(_) => 0,
        }
    }

    fn run(&mut self, options: &Options) -> Option<Limit> {
        let earlier = self.answer.take().and_then(Result::ok);
        let answer = self.puzzle.search(self.searches.clone(), self.batch, options, earlier);
        self.answer.insert(answer).as_ref().ok()?.status.limit()
    }
}

/// One answer for each question, in order.
pub fn answer_all<P: Searchable>(
    context: &Context,
    questions: &[Question<P>],
    detail: Detail,
) -> Result<Vec<Answer<P>>, Failure> {
    let batch = Batch::new(context, detail);
    let mut work: Vec<Work<P>> = questions.iter().map(|it| Work::new(&it.puzzle, &batch)).collect();
    context.spread(work.iter_mut().flat_map(Work::tasks).collect());
    work.into_iter().zip(questions).map(|(work, it)| work.finish(&it.puzzle)).collect()
}
