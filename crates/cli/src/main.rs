//! The `statewalk` command: all file and terminal I/O, JSON and pictures.

mod answer;
mod args;
mod check;
mod commands;
mod compare;
mod context;
mod explain;
mod failure;
mod file_name;
mod frontend;
mod input;
mod interrupt;
mod json;
mod output;
mod progress;
mod puzzles;
mod question;
mod report;
mod solve;
mod view;

use std::process::ExitCode;

fn main() -> ExitCode {
    let exit = commands::run().unwrap_or_else(|failure| failure.report());
    ExitCode::from(exit as u8)
}
