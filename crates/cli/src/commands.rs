//! From the command line to the commands, each of which is written once for every puzzle.

use std::io::Write;

use clap::{CommandFactory, FromArgMatches};

use crate::answer::Batch;
use crate::args::{Check, Cli, Command, Compare, Explain, Report, Solve};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::input::is_standard_stream;
use crate::output::{Exit, Output, written};
use crate::puzzles::{generators, open};
use crate::report::destination::Destination;
use crate::solve::Job;
use crate::{compare, explain, report, solve};

/// Does what the command line asks. A timeout counts from before the input is read.
pub fn run() -> Result<Exit> {
    let mut matches = Cli::command().get_matches();
    // The subcommands of `generate` come from the list of puzzles, so `Cli` does not hold them.
    let generate = matches.subcommand_matches("generate").cloned();
    let mut out = Output::new();
    match Cli::from_arg_matches_mut(&mut matches)?.command {
        Command::Solve(args) => solve::run(&args, &mut out)?,
        Command::Explain(args) => {
            let context = args.search.start();
            open(&args.file)?.explain(&args, &context, &mut out)?;
        }
        Command::Compare(args) => open(&args.file)?.compare(&args, &mut out)?,
        Command::Check(args) => {
            if is_standard_stream(&args.file) && is_standard_stream(&args.plan) {
                return Err(Failure::new("the input and the plan cannot both be standard input"));
            }
            let context = args.search.start();
            open(&args.file)?.check(&args, &context, &mut out)?;
        }
        Command::Report(args) => {
            let destination = Destination::open(&args.output, &args.file)?;
            let context = args.search.start();
            destination.write(&open(&args.file)?.report(&args, &context, &mut out)?, &mut out)?;
        }
        Command::Generate { seed } => {
            for (name, generator) in generators() {
                if let Some(options) = generate.as_ref().and_then(|it| it.subcommand_matches(name))
                {
                    (generator.write)(options, seed, &mut out.stdout)?;
                }
            }
        }
        Command::Completions { shell } => {
            // The generator would panic on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "statewalk", &mut script);
            written(out.stdout.write_all(&script))?;
        }
    }
    out.flush()?;
    Ok(out.end())
}

/// An input, whichever puzzle it holds. Each method calls the generic command for that puzzle.
pub trait Input {
    fn job<'a>(&self, args: &Solve, batch: &'a Batch) -> Result<(Box<dyn Job + 'a>, usize)>;
    fn explain(&self, args: &Explain, context: &Context, out: &mut Output) -> Result<()>;
    fn compare(&self, args: &Compare, out: &mut Output) -> Result<()>;
    fn check(&self, args: &Check, context: &Context, out: &mut Output) -> Result<()>;
    fn report(&self, args: &Report, context: &Context, out: &mut Output) -> Result<String>;
}

impl<P: Frontend> Input for P {
    fn job<'a>(&self, args: &Solve, batch: &'a Batch) -> Result<(Box<dyn Job + 'a>, usize)> {
        solve::job(self, args, batch)
    }

    fn explain(&self, args: &Explain, context: &Context, out: &mut Output) -> Result<()> {
        explain::run(self, args, context, out)
    }

    fn compare(&self, args: &Compare, out: &mut Output) -> Result<()> {
        compare::run(self, args, out)
    }

    fn check(&self, args: &Check, context: &Context, out: &mut Output) -> Result<()> {
        Frontend::check(self, args, context, out)
    }

    fn report(&self, args: &Report, context: &Context, out: &mut Output) -> Result<String> {
        report::page(self, args, context, out)
    }
}
