//! The geodes puzzle in the command.

mod check;
mod options;
mod packing;
mod page;
mod picture;
mod plan;
mod recorded;
mod search;

use geodes::Blueprints;
use puzzle_kit::Algorithm;
use serde::Serialize;

use super::Frontend;
use crate::answer::Answer;
use crate::check::Checker;
use crate::context::Context;
use crate::failure::Failure;
use crate::profile::{Generator, StepForm};
use crate::question::Question;
use crate::report::{Account, Sample, Template};
use crate::view::Explanation;

impl Frontend for Blueprints {
    const STEPS: Option<StepForm> = Some(plan::FORM);
    const GENERATOR: Option<Generator> = Some(options::GENERATOR);
    const TEMPLATE: Template = page::TEMPLATE;

    fn plan_json<'a>(&'a self, answer: &'a Answer<Self>) -> impl Serialize {
        plan::to_json(self, &answer.plans)
    }

    fn plan_text(&self, answer: &Answer<Self>) -> Result<String, Failure> {
        plan::to_text(self, &answer.plans)
    }

    fn explain(
        &self,
        answer: &Answer<Self>,
        heading: String,
        algorithm: Algorithm,
    ) -> Result<Explanation, Failure> {
        let (builds, with_loss) = (answer.plans.builds(0)?, algorithm != Algorithm::Auto);
        picture::explain(heading, &self.all[0], &self.scenario, &builds, with_loss)
    }

    fn check(self, checker: &mut Checker) -> Result<(), Failure> {
        checker.check(self)
    }

    fn page(
        question: &Question<Self>,
        answer: &Answer<Self>,
        chosen: Option<u32>,
        context: &Context,
    ) -> Result<(Account<impl Serialize>, Sample<Self>), Failure> {
        page::describe(question, &answer.plans, chosen, context)
    }
}
