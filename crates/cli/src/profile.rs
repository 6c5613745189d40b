//! What the command knows of a puzzle before it has read an input: its options, the form of its
//! plans, and its generator.

use std::io::Write;

use clap::{ArgMatches, Command};
use puzzle_kit::InputKind;

use crate::failure::Failure;

pub struct Profile {
    pub name: &'static str,
    pub input: InputKind,
    pub settings: &'static [Setting],
    pub steps: Option<StepForm>,
    pub generator: Option<Generator>,
}

/// Numbers that change a puzzle. The name is an option, a field in JSON and a line in plan text.
pub struct Setting {
    pub name: &'static str,
    /// How many numbers it takes; `None` if that depends on the input.
    pub count: Option<usize>,
    /// What the help shows as its value.
    pub example: &'static str,
    pub help: &'static str,
}

/// How a puzzle's steps are written. With it, `check` can tell that a plan is for another puzzle.
pub struct StepForm {
    /// For messages: "a build such as `3 clay`".
    pub example: &'static str,
    /// For messages: this plan "builds robots".
    pub effect: &'static str,
    /// The field of a JSON result that holds the steps.
    pub json_field: &'static str,
    /// Whether a line of plan text is one of these steps, even a faulty one.
    pub is_step: fn(&str) -> bool,
}

/// A subcommand of `generate`.
pub struct Generator {
    /// Adds its description and its options.
    pub options: fn(Command) -> Command,
    /// Writes the input for those options and a seed.
    pub write: fn(&ArgMatches, u64, &mut dyn Write) -> Result<(), Failure>,
}

/// A parser for an option that takes `count` numbers, such as `1,0,0,0`.
pub fn numbers(count: usize) -> impl Fn(&str) -> Result<Box<[u32]>, String> + Clone {
    move |text| {
        let all: Option<Box<[u32]>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        all.filter(|all| all.len() == count)
            .ok_or(format!("expected {count} whole numbers with commas between them"))
    }
}
