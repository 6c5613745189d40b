//! From the pictures of an attempt to its moves.

use super::between::{moves_between, sole_change};
use super::{Attempt, Picture};
use crate::{Burrow, Fault, Limit, Move, Options, Status};

/// The moves of an [`Attempt`], as far as they could be found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The moves, in order.
    pub moves: Vec<Move>,
    /// For each picture that was reached, the number of moves up to it.
    pub arrivals: Vec<usize>,
    /// Why the next picture was not reached, if there is a next one.
    pub interruption: Option<Interruption>,
}

/// Why a picture was not reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// It is proven that the rules do not lead to it. The text gives the reason.
    Illegal(String),
    /// The search gave up, so legal moves may or may not lead to it.
    Stopped(Limit),
    /// The search refused the model. No picture causes this.
    Failed(Fault),
}

impl Attempt {
    /// Takes the cheapest legal moves from the start to the first picture, and from each picture to
    /// the next. Every search gets the budget in `options`.
    #[must_use]
    pub fn follow(&self, options: &Options) -> Trace {
        let mut trace = Trace::default();
        let (mut burrow, mut previous) = (self.start, None);
        for picture in &self.pictures {
            match reach(&burrow, previous, picture, options) {
                Ok((moves, next)) => {
                    trace.moves.extend(moves);
                    trace.arrivals.push(trace.moves.len());
                    (burrow, previous) = (next, Some(picture));
                }
                Err(interruption) => return Trace { interruption: Some(interruption), ..trace },
            }
        }
        trace
    }
}

/// The moves from `burrow`, which the `previous` picture shows, to `picture`, and the burrow there.
fn reach(
    burrow: &Burrow,
    previous: Option<&Picture>,
    picture: &Picture,
    options: &Options,
) -> Result<(Vec<Move>, Burrow), Interruption> {
    let no_moves = |detail: Option<String>| {
        let from = previous.map_or("the input's burrow".into(), Picture::to_string);
        let detail = detail.map_or(String::new(), |detail| format!(": {detail}"));
        Interruption::Illegal(format!("no legal moves lead from {from} to {picture}{detail}"))
    };
    let target = picture.burrow(burrow).map_err(|cause| no_moves(Some(cause)))?;
    let moves = match moves_between(burrow, &target, options).status {
        Status::Optimal(plan) => plan.moves,
        Status::Unsolvable => return Err(no_moves(likely_cause(burrow, &target))),
        Status::Stopped { limit, .. } => return Err(Interruption::Stopped(limit)),
        Status::Failed(fault) => return Err(Interruption::Failed(fault)),
    };
    match (picture.caption.map(|caption| caption.step), &moves[..]) {
        (Some(said), &[shown]) if said != shown => Err(Interruption::Illegal(format!(
            "the caption of {picture} says {said} for {} energy, but it shows {shown} for {}",
            said.energy, shown.energy
        ))),
        _ => Ok((moves, target)),
    }
}

/// What is wrong with going from `burrow` to `target`, where the difference makes that plain.
fn likely_cause(burrow: &Burrow, target: &Burrow) -> Option<String> {
    if let Some((from, to)) = sole_change(burrow, target) {
        let (kind, rule) = (burrow.get(from)?, burrow.walk(from, to).err()?);
        return Some(format!("{kind} goes from {from} to {to}, but {rule}"));
    }
    let has_empty_hallway = |burrow: &Burrow| burrow.position.in_hallway().next().is_none();
    (has_empty_hallway(burrow) && has_empty_hallway(target) && !target.is_sorted())
        .then(|| "it may be the start of another burrow".into())
}
