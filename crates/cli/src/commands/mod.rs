//! The commands, each written once for every puzzle.

mod check;
mod compare;
mod explain;
mod report;
mod solve;

use std::io::{self, BufWriter, Write};

use clap::CommandFactory;

use crate::args::{Cli, Command, Generate};
use crate::ending::Ending;
use crate::failure::{Failure, written};

pub fn run(command: Command) -> Result<Ending, Failure> {
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout());
    let ending = match command {
        Command::Solve(args) => solve::run(&args, out),
        Command::Explain(args) => explain::run(&args),
        Command::Compare(args) => compare::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Report(args) => report::run(&args, out),
        Command::Generate(Generate { seed, puzzle }) => {
            (puzzle.generator.write)(&puzzle.options, seed, out).map(|()| Ending::default())
        }
        Command::Completions { shell } => {
            // The generator would panic on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "statewalk", &mut script);
            written(out.write_all(&script))?;
            Ok(Ending::default())
        }
    }?;
    written(out.flush())?;
    Ok(ending)
}
