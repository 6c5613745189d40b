//! `--weights`, and the options of `generate amphipod`.

use std::io::Write;

use amphipod::{Burrow, Shape};
use clap::{ArgMatches, Args, FromArgMatches};

use crate::failure::{Failure, written};
use crate::profile::{Generator, Setting, numbers};
use crate::question::{Configurable, Settings};

pub const WEIGHTS: &str = "weights";

impl Configurable for Burrow {
    const SETTINGS: &[Setting] = &[Setting {
        name: WEIGHTS,
        count: None,
        example: "1,10,100,1000",
        help: "Amphipod: the energy of a step, for each kind",
    }];

    fn with_settings(self, settings: &Settings) -> Result<Self, Failure> {
        settings.get(WEIGHTS).map_or(Ok(self), |it| self.with_weights(it).map_err(Failure::new))
    }

    fn unusual_settings(&self) -> Settings {
        (!self.has_usual_weights()).then(|| (WEIGHTS, self.weights().into())).into_iter().collect()
    }
}

pub const GENERATOR: Generator = Generator { options: Generate::augment_args, write: generate };

/// A solvable burrow
#[derive(Args)]
struct Generate {
    /// 2 to 6
    #[arg(long, default_value_t = 4)]
    rooms: usize,
    /// 1 to 8
    #[arg(long, default_value_t = 2)]
    depth: usize,
    /// The hallway cells past the outer doors, 1 to 3 each
    #[arg(long, default_value = "2,2", value_name = "LEFT,RIGHT", value_parser = numbers(2))]
    ends: Box<[u32]>,
}

fn generate(options: &ArgMatches, seed: u64, out: &mut dyn Write) -> Result<(), Failure> {
    let Generate { rooms, depth, ends } =
        Generate::from_arg_matches(options).map_err(Failure::new)?;
    let shape = Shape::new(rooms, depth, [0, 1].map(|side| ends[side] as usize));
    written(write!(out, "{}", amphipod::generate(shape.map_err(Failure::new)?, seed)))
}
