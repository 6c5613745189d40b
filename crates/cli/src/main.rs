//! The `statewalk` command: all file and terminal I/O, JSON and pictures.

mod answer;
mod args;
mod check;
mod commands;
mod context;
mod ending;
mod failure;
mod file_name;
mod input;
mod interrupt;
mod json;
mod profile;
mod progress;
mod puzzles;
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
