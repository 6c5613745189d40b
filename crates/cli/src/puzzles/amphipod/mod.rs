//! The amphipod puzzle in the command.

mod check;
mod generate;
mod json;
mod page;
mod picture;
pub mod written;

use amphipod::{Burrow, Move, Plan};
use puzzle_kit::{Algorithm, Options};
use serde::Serialize;

use crate::answer::{Answer, Piece};
use crate::args::Check;
use crate::check::StepForm;
use crate::context::Context;
use crate::failure::Result;
use crate::frontend::{Frontend, Generator};
use crate::output::Output;
use crate::question::{Setting, Settings};
use crate::report::{Account, Template};
use crate::view::Explanation;

const WEIGHTS: &str = "weights";

impl Frontend for Burrow {
    type Plans = Option<Plan>;

    const STEPS: Option<StepForm> = Some(written::FORM);
    const GENERATOR: Option<Generator> = Some(generate::GENERATOR);
    const TEMPLATE: Template = page::TEMPLATE;
    const SETTINGS: &[Setting] = &[Setting {
        name: WEIGHTS,
        count: None,
        example: "1,10,100,1000",
        help: "Amphipod: the energy of a step, for each kind",
    }];

    fn search(piece: &mut Piece<Self>, options: &Options) -> Result<()> {
        piece.solve(options)
    }

    fn with_settings(&self, settings: &Settings) -> Result<Self> {
        settings.get(WEIGHTS).map_or(Ok(*self), |it| Ok(self.with_weights(it)?))
    }

    fn unusual_settings(&self) -> Settings {
        (!self.has_usual_weights()).then(|| (WEIGHTS, self.weights().into())).into_iter().collect()
    }

    fn plan_json(answer: &Answer<Self>) -> impl Serialize {
        json::to_json(moves(answer))
    }

    fn explain(answer: &Answer<Self>, _: Algorithm) -> Result<Explanation> {
        Ok(picture::explain(&answer.question.puzzle, moves(answer)))
    }

    fn check(&self, args: &Check, context: &Context, out: &mut Output) -> Result<()> {
        crate::check::run(self, args, context, out, check::judge)
    }

    fn page(answer: &Answer<Self>, _: Option<u32>, _: &Context) -> Result<Account<Self>> {
        page::describe(answer, moves(answer))
    }
}

/// The moves of the best plan found; none if there is no plan.
fn moves(answer: &Answer<Burrow>) -> &[Move] {
    answer.plans.as_ref().map_or(&[], |plan| &plan.moves)
}
