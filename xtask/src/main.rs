//! The workspace's chores.

mod browser;
mod run_all;
mod solving;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask <TASK>

  run-all [FOLDER]  Solve every file under inputs/ (or FOLDER) and check its answers
  browser           Use the report pages in headless Chromium; CHROMIUM names the program";

fn main() -> ExitCode {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into()).collect();
    let result = match args.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["run-all"] => run_all::run(&root().join("inputs")),
        ["run-all", folder] => run_all::run(Path::new(folder)),
        ["browser"] => browser::run(),
        _ => Err(USAGE.into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The workspace's folder. Cargo names this package's when it runs it.
fn root() -> PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).join("..")
}
