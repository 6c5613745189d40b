//! Answering questions: cutting them into pieces of work, and putting the results together.

mod blueprints;
pub mod contest;
mod spool;

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use geodes::{Blueprint, Build, Scenario, Scoring};
use puzzle_kit::{Options, Status};
use search_core::{Limit, Stats};

use crate::context::Context;
use crate::ending::{Ending, Exit};
use crate::failure::Failure;
use crate::question::{Question, Subject};
use blueprints::Batch;
pub use blueprints::Run;
use spool::Spool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal(u64),
    Unsolvable,
    Stopped { limit: Limit, best: Option<u64>, bound: u64 },
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal(_) => "optimal",
            Self::Unsolvable => "unsolvable",
            Self::Stopped { .. } => "stopped",
        }
    }

    /// The proven answer.
    pub fn answer(self) -> Option<u64> {
        if let Self::Optimal(answer) = self { Some(answer) } else { None }
    }

    pub fn limit(self) -> Option<Limit> {
        if let Self::Stopped { limit, .. } = self { Some(limit) } else { None }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Optimal(_) => Exit::Done,
            Self::Unsolvable => Exit::Refuted,
            Self::Stopped { .. } => Exit::Stopped,
        }
    }

    /// The answer, or one word for why there is none.
    pub fn brief(self) -> String {
        self.answer().map_or(self.name().into(), |answer| answer.to_string())
    }

    /// The verdict in a solver's `status`, and its plan if it has one.
    pub fn of<P>(
        status: Status<P>,
        value: impl Fn(&P) -> u64,
    ) -> Result<(Self, Option<P>), Failure> {
        Ok(match status {
            Status::Optimal(plan) => (Self::Optimal(value(&plan)), Some(plan)),
            Status::Unsolvable => (Self::Unsolvable, None),
            Status::Stopped { limit, best, bound } => {
                (Self::Stopped { limit, best: best.as_ref().map(value), bound }, best)
            }
            Status::Failed(fault) => return Err(Failure::new(fault)),
        })
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Stopped { limit, best, bound } = self else { return f.write_str(&self.brief()) };
        match best {
            Some(best) => {
                write!(f, "stopped ({limit}); best so far {best}, and no plan can beat {bound}")
            }
            None => write!(f, "stopped ({limit}); no plan so far, and none can beat {bound}"),
        }
    }
}

/// Which of two limits to name when both stopped searches. Ctrl-C and the timeout end the whole
/// command, so they come before the memory of one search.
fn cause(one: Option<Limit>, other: Option<Limit>) -> Option<Limit> {
    let rank = |limit: &Limit| (*limit == Limit::Cancelled, *limit == Limit::Time);
    one.into_iter().chain(other).max_by_key(rank)
}

pub struct Answer {
    pub verdict: Verdict,
    pub stats: Stats,
    /// For a burrow.
    pub moves: Vec<amphipod::Move>,
    /// For blueprints, one each.
    pub runs: Vec<Run>,
    spool: Arc<Spool>,
}

impl Answer {
    /// The plan of one of its runs.
    pub fn builds(&self, run: &Run) -> Result<Vec<Build>, Failure> {
        self.spool.builds(run.slot)
    }

    /// Takes account of this answer to a `question` about `file` in the command's `ending`.
    pub fn record(&self, ending: &mut Ending, file: &Path, question: &Question) {
        let reason = || format!("{}: {}: {}", file.display(), question.title(), self.verdict);
        ending.record(self.verdict.exit(), reason);
    }
}

/// How much of the plans is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Numbers,
    Plans,
}

/// As much of a question as one thread takes on at a time.
enum Piece<'a> {
    Burrow(&'a amphipod::Burrow),
    Blueprints(&'a [Blueprint], &'a Scenario),
}

impl Question<'_> {
    fn pieces(&self) -> Vec<Piece<'_>> {
        match &self.subject {
            Subject::Burrow(burrow) => vec![Piece::Burrow(burrow)],
            Subject::Blueprints(all, scenario, _) => {
                let chunks = all.chunks((all.len() / 16).clamp(1, 256));
                chunks.map(|some| Piece::Blueprints(some, scenario)).collect()
            }
        }
    }

    pub fn answer(&self, context: &Context, detail: Detail) -> Result<Answer, Failure> {
        answer_all(context, &[*self], detail).swap_remove(0)
    }
}

impl Piece<'_> {
    fn searches(&self) -> usize {
        if let Self::Blueprints(some, _) = self { some.len() } else { 1 }
    }

    /// Solves it, and keeps what an `earlier` try has proven if this one gets less far.
    fn solve(
        &self,
        options: &Options,
        batch: &Batch,
        earlier: Option<&Answer>,
    ) -> Result<Answer, Failure> {
        match self {
            Self::Burrow(burrow) => {
                let solution = amphipod::solve(burrow, options);
                let (mut verdict, plan) = Verdict::of(solution.status, |plan| plan.energy)?;
                if let Verdict::Stopped { bound, .. } = &mut verdict
                    && let Some(Verdict::Stopped { bound: proven, .. }) =
                        earlier.map(|it| it.verdict)
                {
                    *bound = proven.max(*bound);
                }
                let plan = plan.filter(|_| batch.detail == Detail::Plans);
                Ok(Answer {
                    verdict,
                    stats: solution.stats,
                    moves: plan.map(|plan| plan.moves).unwrap_or_default(),
                    runs: Vec::new(),
                    spool: batch.spool.clone(),
                })
            }
            Self::Blueprints(some, scenario) => {
                batch.solve(some, scenario, options, earlier.map_or(&[], |it| &it.runs))
            }
        }
    }
}

/// One answer for each question, in order.
pub fn answer_all(
    context: &Context,
    questions: &[Question],
    detail: Detail,
) -> Vec<Result<Answer, Failure>> {
    let cut: Vec<Vec<Piece>> = questions.iter().map(Question::pieces).collect();
    let pieces: Vec<&Piece> = cut.iter().flatten().collect();
    context
        .indicator
        .iter()
        .for_each(|it| it.expect(pieces.iter().map(|piece| piece.searches()).sum()));

    let batch = Batch::new(context, detail);
    let solved =
        context.spread(&pieces, |piece, options, earlier: Option<Result<Answer, Failure>>| {
            let answer = piece.solve(options, &batch, earlier.and_then(Result::ok).as_ref());
            let limit = answer.as_ref().ok().and_then(|answer| answer.verdict.limit());
            context
                .indicator
                .iter()
                .filter(|_| limit.is_none())
                .for_each(|it| it.count(piece.searches()));
            (answer, limit)
        });

    let mut solved = solved.into_iter();
    let join = |(question, pieces): (&Question, &Vec<Piece>)| {
        let parts: Vec<_> = solved.by_ref().take(pieces.len()).collect();
        let mut parts = parts.into_iter().collect::<Result<Vec<Answer>, Failure>>()?;
        match question.subject {
            Subject::Burrow(_) => Ok(parts.swap_remove(0)),
            Subject::Blueprints(all, _, scoring) => join_runs(parts, all, scoring, &batch),
        }
    };
    questions.iter().zip(&cut).map(join).collect()
}

fn join_runs(
    parts: Vec<Answer>,
    blueprints: &[Blueprint],
    scoring: Scoring,
    batch: &Batch,
) -> Result<Answer, Failure> {
    let limit = parts.iter().map(|part| part.verdict.limit()).fold(None, cause);
    let stats = parts.iter().fold(Stats::default(), |sum, part| sum.then(part.stats));
    let mut runs: Vec<Run> = Vec::with_capacity(blueprints.len());
    parts.into_iter().for_each(|part| runs.extend(part.runs));
    Ok(Answer {
        verdict: blueprints::verdict(blueprints, &runs, scoring, limit)?,
        stats,
        moves: Vec::new(),
        runs,
        spool: batch.spool.clone(),
    })
}
