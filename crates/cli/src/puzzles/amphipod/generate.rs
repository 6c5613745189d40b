//! `statewalk generate amphipod`.

use std::io::Write;

use amphipod::Shape;
use clap::{ArgMatches, Args, FromArgMatches};

use crate::args::numbers;
use crate::failure::Result;
use crate::frontend::Generator;
use crate::output::written;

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

fn generate(options: &ArgMatches, seed: u64, out: &mut dyn Write) -> Result<()> {
    let Generate { rooms, depth, ends } = Generate::from_arg_matches(options)?;
    let shape = Shape::new(rooms, depth, [0, 1].map(|side| ends[side] as usize));
    written(write!(out, "{}", amphipod::generate(shape?, seed)))
}
