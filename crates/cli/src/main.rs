//! The `statewalk` command: all file and terminal I/O, JSON and pictures.

mod answer;
mod args;
mod commands;
mod context;
mod ending;
mod failure;
mod input;
mod interrupt;
mod plan;
mod progress;
mod question;
mod report;
mod view;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = match commands::run(args::Cli::parse().command) {
        Ok(ending) => ending.report(),
        Err(failure) => failure.report(),
    };
    ExitCode::from(exit as u8)
}
