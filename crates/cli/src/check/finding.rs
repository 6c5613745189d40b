//! What `check` says about one plan, for any puzzle.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use puzzle_kit::Status;
use search_core::Limit;
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::output::Exit;
use crate::question::Question;

#[derive(Default, Serialize)]
pub struct Finding {
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    unit: &'static str,
    #[serde(skip)]
    item_name: &'static str,
    /// How to say that a plan can no longer be completed.
    #[serde(skip)]
    pub dead_end: &'static str,
    part: Option<u8>,
    /// For an item of a list, its name and id: `"blueprint": 2`.
    #[serde(flatten)]
    item: BTreeMap<&'static str, u32>,
    /// The first illegal step, if there is one. Nothing below is then filled in.
    illegal: Option<Illegal>,
    pub complete: bool,
    /// The plan's own value, in the puzzle's unit. `None` if a budget ran out before it was known.
    pub value: Option<u64>,
    pub optimum: Option<u64>,
    /// The first step after which the optimum was out of reach.
    pub mistake: Option<Mistake>,
    /// The best way to go on, if there is more to do or to gain.
    pub continuation: Option<Continuation>,
    /// Why the analysis is not whole, if a budget stopped it.
    stopped: Option<String>,
    /// What was assumed in reading the plan, and where its own figures are wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

/// Where a step stands in a plan that is not a list of steps.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minute: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

#[derive(Serialize)]
struct Illegal {
    /// Counted from 1.
    step: usize,
    text: String,
    rule: String,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
pub struct Mistake {
    /// The move, or the minute, counted from 1.
    pub step: usize,
    pub text: String,
    /// The best that could still be had afterwards; `None` at a dead end.
    pub reachable: Option<u64>,
    pub better: String,
    /// The position that the better step leads to, as lines of text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better_position: Option<String>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct Continuation {
    pub steps: Vec<String>,
    pub total: u64,
}

/// Why an analysis ended early.
pub enum Halt {
    Stopped(Limit),
    Failed(Failure),
}

/// The best plan in a solver's `status`, or `None` if there is proven to be none.
pub fn proven<P>(status: Status<P>) -> Result<Option<P>, Halt> {
    match status {
        Status::Optimal(plan) => Ok(Some(plan)),
        Status::Unsolvable => Ok(None),
        Status::Stopped { limit, .. } => Err(Halt::Stopped(limit)),
        Status::Failed(fault) => Err(Halt::Failed(fault.into())),
    }
}

/// The first of the steps 1 to `steps` after which the optimum `is_lost`, given that it is lost
/// after the last. Once lost it stays lost, so a few searches find it.
pub fn first_lost(
    steps: usize,
    mut is_lost: impl FnMut(usize) -> Result<bool, Halt>,
) -> Result<usize, Halt> {
    let (mut kept, mut lost) = (0, steps);
    while kept + 1 < lost {
        let middle = kept.midpoint(lost);
        *(if is_lost(middle)? { &mut lost } else { &mut kept }) = middle;
    }
    Ok(lost)
}

impl Finding {
    pub fn new<P: Frontend>(question: &Question<P>) -> Self {
        Self {
            title: question.full_title(),
            unit: P::UNIT,
            item_name: P::ITEM,
            dead_end: "no way to finish was left",
            part: question.part,
            item: question.puzzle.item_id().map(|id| (P::ITEM, id)).into_iter().collect(),
            ..Self::default()
        }
    }

    /// The finding that this `step`, which reads as `text`, breaks a `rule`.
    pub fn illegal(self, step: usize, text: String, rule: String, place: Place) -> Self {
        Self { illegal: Some(Illegal { step, text, rule, place }), ..self }
    }

    /// Lets `analyse` fill in as much as the budget allows.
    pub fn analysed(mut self, analyse: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Result<Self> {
        match analyse(&mut self) {
            Ok(()) => {}
            Err(Halt::Stopped(limit)) => self.stopped = Some(limit.to_string()),
            Err(Halt::Failed(failure)) => return Err(failure),
        }
        Ok(self)
    }

    /// One line on why its exit code is what it is.
    pub fn summary(&self) -> String {
        match &self.stopped {
            Some(limit) => format!("{}: the analysis stopped ({limit})", self.title),
            None => self.to_string().lines().take(1).collect(),
        }
    }

    pub fn exit(&self) -> Exit {
        match (&self.stopped, self.complete) {
            (Some(_), _) => Exit::Stopped,
            (None, true) => Exit::Done,
            (None, false) => Exit::Refuted,
        }
    }

    /// Describes a legal plan that has this `value`.
    fn write_legal(&self, value: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, unit, item_name, optimum, .. } = self;
        match self.complete {
            true => write!(f, "{title}: legal, {value} {unit}")?,
            false => write!(f, "{title}: legal but incomplete, {value} {unit} so far")?,
        }
        match (optimum, &self.stopped) {
            (Some(optimum), _) if self.complete && *optimum == value => {
                writeln!(f, ", which is optimal")?
            }
            (Some(optimum), _) => writeln!(f, "; the optimum is {optimum}")?,
            (None, None) => writeln!(f, "; the {item_name} is unsolvable")?,
            (None, Some(_)) => writeln!(f)?,
        }
        if let Some(Mistake { text, reachable, better, better_position, .. }) = &self.mistake {
            let after = reachable
                .map_or(self.dead_end.into(), |it| format!("the best still possible was {it}"));
            writeln!(
                f,
                "  The optimum was out of reach after {text}: {after}.\n  Better: {better}"
            )?;
            let mut drawn = better_position.iter().flat_map(|position| position.lines());
            drawn.try_for_each(|line| writeln!(f, "    {line}"))?;
        }
        if let Some(Continuation { steps, total }) = &self.continuation {
            writeln!(f, "  The best way to go on from its last step, for {total} {unit} in all:")?;
            steps.iter().try_for_each(|step| writeln!(f, "    {step}"))?;
        } else if !self.complete && optimum.is_some() && self.stopped.is_none() {
            writeln!(f, "  There is no way to go on: the plan has reached a dead end.")?;
        }
        Ok(())
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = &self.title;
        match (&self.illegal, self.value) {
            (Some(Illegal { step, text, rule, place }), _) => match (place.picture, place.line) {
                (Some(_), _) => writeln!(f, "{title}: illegal: {rule}")?,
                (_, Some(line)) => writeln!(f, "{title}: illegal at line {line} ({text}): {rule}")?,
                (_, None) => writeln!(f, "{title}: illegal at step {step} ({text}): {rule}")?,
            },
            (None, Some(value)) => self.write_legal(value, f)?,
            (None, None) => writeln!(f, "{title}: undecided")?,
        }
        self.remarks.iter().try_for_each(|remark| writeln!(f, "  {remark}"))?;
        self.stopped
            .iter()
            .try_for_each(|limit| writeln!(f, "  The analysis stopped here ({limit})."))
    }
}
