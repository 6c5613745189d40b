//! `--minutes`, `--robots`, `--stock` and `--blueprint`, and the options of `generate geodes`.

use std::io::Write;

use clap::{ArgMatches, Args, FromArgMatches, value_parser};
use geodes::{Blueprints, Scenario};

use crate::failure::{Failure, written};
use crate::profile::{Generator, Setting};
use crate::question::{Configurable, HORIZON, Settings};

pub const ROBOTS: &str = "robots";
pub const STOCK: &str = "stock";

impl Configurable for Blueprints {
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

    fn with_settings(self, settings: &Settings) -> Result<Self, Failure> {
        let four = |name: &str| settings.get(name)?.first_chunk().copied();
        let start = self.scenario.start();
        let minutes = settings.get(HORIZON).map_or(self.scenario.minutes(), |it| it[0]);
        let scenario = Scenario::new(minutes)
            .and_then(|it| it.with_robots(four(ROBOTS).unwrap_or(start.robots)))
            .and_then(|it| it.with_stock(four(STOCK).unwrap_or(start.stock)));
        Ok(Self { scenario: scenario.map_err(Failure::new)?, ..self })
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

    fn only(&self, id: Option<u32>) -> Result<Self, Failure> {
        match self.all.iter().find(|blueprint| id.is_none_or(|id| id == blueprint.id())) {
            Some(&blueprint) => Ok(self.with_only(blueprint)),
            None => Err(Failure::new(format_args!("there is no blueprint {}", id.unwrap_or(1)))),
        }
    }

    fn item_id(&self) -> Option<u32> {
        if let [only] = self.all[..] { Some(only.id()) } else { None }
    }
}

pub const GENERATOR: Generator = Generator { options: Generate::augment_args, write: generate };

/// Blueprints with the puzzle's range of costs
#[derive(Args)]
struct Generate {
    /// How many, up to 1,500,000
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=1_500_000))]
    count: u32,
}

fn generate(options: &ArgMatches, seed: u64, out: &mut dyn Write) -> Result<(), Failure> {
    let Generate { count } = Generate::from_arg_matches(options).map_err(Failure::new)?;
    written(geodes::generate(seed).take(count as usize).try_for_each(|it| writeln!(out, "{it}")))
}
