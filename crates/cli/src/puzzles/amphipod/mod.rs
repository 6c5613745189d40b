//! The amphipod puzzle in the command.

mod check;
mod drawn;
mod options;
mod page;
mod picture;
mod plan;

use amphipod::{Burrow, Move};
use puzzle_kit::Algorithm;
use serde::Serialize;

use super::Frontend;
use crate::answer::{Answer, SingleSearch};
use crate::check::Checker;
use crate::context::Context;
use crate::failure::Failure;
use crate::profile::{Generator, StepForm};
use crate::question::Question;
use crate::report::{Account, Sample, Template};
use crate::view::Explanation;

impl SingleSearch for Burrow {}

impl Frontend for Burrow {
    const STEPS: Option<StepForm> = Some(plan::FORM);
    const GENERATOR: Option<Generator> = Some(options::GENERATOR);
    const TEMPLATE: Template = page::TEMPLATE;

    fn plan_json<'a>(&'a self, answer: &'a Answer<Self>) -> impl Serialize {
        plan::to_json(moves(answer))
    }

    fn plan_text(&self, answer: &Answer<Self>) -> Result<String, Failure> {
        Ok(moves(answer).iter().map(|step| format!("{step}\n")).collect())
    }

    fn explain(
        &self,
        answer: &Answer<Self>,
        heading: String,
        _: Algorithm,
    ) -> Result<Explanation, Failure> {
        Ok(picture::explain(heading, self, moves(answer)))
    }

    fn check(self, checker: &mut Checker) -> Result<(), Failure> {
        checker.check(self)
    }

    fn page(
        question: &Question<Self>,
        answer: &Answer<Self>,
        _: Option<u32>,
        _: &Context,
    ) -> Result<(Account<impl Serialize>, Sample<Self>), Failure> {
        let sample = Sample { puzzle: question.puzzle, optimum: answer.status.optimal().copied() };
        Ok((page::describe(question, answer.status, moves(answer)), sample))
    }
}

/// The moves of the best plan found; none if there is no plan.
fn moves(answer: &Answer<Burrow>) -> &[Move] {
    answer.plans.as_ref().map_or(&[], |plan| &plan.moves)
}
