//! The geodes puzzle in the command.

mod check;
mod generate;
mod json;
mod packing;
mod page;
mod picture;
mod search;
pub mod written;

use geodes::{Blueprints, Scenario};
use puzzle_kit::{Algorithm, Options};
use serde::Serialize;

use crate::answer::{Answer, Piece};
use crate::args::Check;
use crate::check::StepForm;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::frontend::{Frontend, Generator};
use crate::output::Output;
use crate::question::{HORIZON, Setting, Settings};
use crate::report::{Account, Template};
use crate::view::Explanation;
use search::Runs;

const ROBOTS: &str = "robots";
const STOCK: &str = "stock";

impl Frontend for Blueprints {
    type Plans = Runs;

    const STEPS: Option<StepForm> = Some(written::FORM);
    const GENERATOR: Option<Generator> = Some(generate::GENERATOR);
    const TEMPLATE: Template = page::TEMPLATE;
    const SETTINGS: &[Setting] = &[
        Setting {
            name: HORIZON,
            count: Some(1),
            example: "N",
            help: "Geodes: the quality sum after this many minutes, up to 1,000",
        },
        Setting {
            name: ROBOTS,
            count: Some(4),
            example: "1,0,0,0",
            help: "Geodes: the starting ore, clay, obsidian and geode robots",
        },
        Setting {
            name: STOCK,
            count: Some(4),
            example: "0,0,0,0",
            help: "Geodes: the starting ore, clay, obsidian and geodes",
        },
    ];

    fn search(piece: &mut Piece<Self>, options: &Options) -> Result<()> {
        search::run(piece, options)
    }

    fn searches(&self) -> usize {
        self.counted().len()
    }

    fn join(pieces: Vec<Answer<Self>>) -> Result<Answer<Self>> {
        search::join(pieces)
    }

    fn with_settings(&self, settings: &Settings) -> Result<Self> {
        let four = |name: &str| settings.get(name)?.first_chunk().copied();
        let start = self.scenario.start();
        let minutes = settings.get(HORIZON).map_or(self.scenario.minutes(), |it| it[0]);
        let scenario = Scenario::new(minutes)?
            .with_robots(four(ROBOTS).unwrap_or(start.robots))?
            .with_stock(four(STOCK).unwrap_or(start.stock))?;
        Ok(Self { scenario, ..self.clone() })
    }

    fn unusual_settings(&self) -> Settings {
        let (start, usual) = (self.scenario.start(), Scenario::PART1.start());
        [(ROBOTS, start.robots, usual.robots), (STOCK, start.stock, usual.stock)]
            .into_iter()
            .filter(|(_, numbers, usual)| numbers != usual)
            .map(|(name, numbers, _)| (name, numbers.into()))
            .collect()
    }

    fn horizon(&self) -> Option<u32> {
        Some(self.scenario.minutes())
    }

    fn only(&self, id: Option<u32>) -> Result<Self> {
        match self.all.iter().find(|blueprint| id.is_none_or(|id| id == blueprint.id())) {
            Some(&blueprint) => Ok(self.with_only(blueprint)),
            None => Err(Failure::new(format_args!("there is no blueprint {}", id.unwrap_or(1)))),
        }
    }

    fn item_id(&self) -> Option<u32> {
        if let [only] = self.all[..] { Some(only.id()) } else { None }
    }

    fn plan_json(answer: &Answer<Self>) -> impl Serialize {
        json::PlansJson { blueprints: answer }
    }

    fn explain(answer: &Answer<Self>, algorithm: Algorithm) -> Result<Explanation> {
        picture::explain(answer, algorithm != Algorithm::Auto)
    }

    fn check(&self, args: &Check, context: &Context, out: &mut Output) -> Result<()> {
        crate::check::run(self, args, context, out, |question, orders: &Vec<_>, options, report| {
            check::judge(question, orders, args.blueprint, options, report)
        })
    }

    fn page(
        answer: &Answer<Self>,
        chosen: Option<u32>,
        context: &Context,
    ) -> Result<Account<Self>> {
        page::describe(answer, chosen, context)
    }
}
