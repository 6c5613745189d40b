//! `statewalk generate geodes`.

use std::io::Write;

use clap::{ArgMatches, Args, FromArgMatches, value_parser};

use crate::failure::Result;
use crate::frontend::Generator;
use crate::output::written;

pub const GENERATOR: Generator = Generator { options: Generate::augment_args, write: generate };

/// Blueprints with the puzzle's range of costs
#[derive(Args)]
struct Generate {
    /// How many, up to 1,500,000
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=1_500_000))]
    count: u32,
}

fn generate(options: &ArgMatches, seed: u64, out: &mut dyn Write) -> Result<()> {
    let Generate { count } = Generate::from_arg_matches(options)?;
    written(geodes::generate(seed).take(count as usize).try_for_each(|it| writeln!(out, "{it}")))
}
