//! The `statewalk` command: all file and terminal I/O, JSON and pictures.

mod answer;
mod args;
mod commands;
mod context;
mod failure;
mod input;
mod plan;
mod progress;
mod question;
mod report;
mod view;

use std::process::ExitCode;

use clap::Parser;

use failure::{Exit, Failure};

fn main() -> ExitCode {
    let exit = match commands::run(args::Cli::parse().command) {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::Done,
        Err(failure) => failure.report(),
    };
    ExitCode::from(exit as u8)
}
