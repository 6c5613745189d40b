//! The puzzles that the command knows. Only this folder uses their crates.

mod amphipod;
mod geodes;

use std::path::Path;

use puzzle_kit::{InputKind, ParseError};

use crate::check::StepForm;
use crate::commands::Input;
use crate::failure::{Failure, Result};
use crate::frontend::{Frontend, Generator};
use crate::input;
use crate::question::Setting;

pub const PUZZLES: &[Listed] = &[listed::<::amphipod::Burrow>(), listed::<::geodes::Blueprints>()];

/// What is known of a puzzle before an input has been read.
pub struct Listed {
    pub name: &'static str,
    pub input: InputKind,
    pub settings: &'static [Setting],
    pub steps: Option<StepForm>,
    generator: Option<Generator>,
    parse: fn(&str) -> Result<Box<dyn Input>, ParseError>,
}

const fn listed<P: Frontend>() -> Listed {
    Listed {
        name: P::NAME,
        input: InputKind::of::<P>(),
        settings: P::SETTINGS,
        steps: P::STEPS,
        generator: P::GENERATOR,
        parse: |text| Ok(Box::new(P::parse(text)?)),
    }
}

/// The settings of every puzzle.
pub fn settings() -> impl Iterator<Item = &'static Setting> {
    PUZZLES.iter().flat_map(|puzzle| puzzle.settings)
}

/// Every generator, with the name of its puzzle.
pub fn generators() -> impl Iterator<Item = (&'static str, &'static Generator)> {
    PUZZLES.iter().filter_map(|puzzle| Some((puzzle.name, puzzle.generator.as_ref()?)))
}

/// The puzzle in the file at `path`.
pub fn open(path: &Path) -> Result<Box<dyn Input>> {
    input::read(path, |text| {
        let puzzle = puzzle_kit::recognise(text, PUZZLES, |puzzle| puzzle.input);
        puzzle.and_then(|puzzle| (puzzle.parse)(text)).map_err(|error| Failure::at(&error, text))
    })
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use proptest::prelude::*;
    use puzzle_kit::Puzzle;
    use puzzle_kit::testing::{damaged, repeatable};

    use crate::args::{Cli, Command};
    use crate::check::{Steps, read_plans};

    const SAMPLES: &[&str] = &[
        "part 2\nweights 1,2,3,4\nB 2,7 -> 1,4 # é\nc [2, 5] to [2, 7] 400\n",
        "minutes 9\nrobots 1,0,0,0\nstock 0,0,0,0\nblueprint 1\nminute 3: clay\n5 ore\n",
        "Notes\n> ```json\n> {\"results\": [\n> {\"part\": 1}]}\n> ```\n```\npart 1\n3 clay\n```",
        include_str!("../../tests/stored/format-1.jsonl"),
        include_str!("../../tests/plans/explain-burrow.txt"),
        include_str!("../../tests/plans/explain-blueprint.txt"),
    ];

    /// Asserts that `source` is refused with a harmless message, or holds a plan. Only JSON and
    /// plan text can state a plan without steps.
    fn assert_plans_or_refusal<S: Steps>(input: &str, source: &str) {
        let cli = Cli::parse_from(["statewalk", "check", "burrow-clean.txt", "-"]);
        let Command::Check(args) = cli.command else { unreachable!() };
        match read_plans::<S>(&S::Puzzle::parse(input).unwrap(), source, &args) {
            Ok(claims) => {
                let has_steps =
                    claims.iter().any(|it| !it.steps.is_empty() || it.foreign.is_some());
                let says_so =
                    ["\"results\"", "part", "minutes"].iter().any(|it| source.contains(it));
                assert!(!claims.is_empty() && (has_steps || says_so));
            }
            Err(failure) => assert!(!failure.to_string().contains(char::is_control), "{failure}"),
        }
    }

    proptest! {
        #![proptest_config(repeatable(2000))]

        #[test]
        fn a_damaged_plan_is_read_or_refused(
            source in damaged(prop::sample::select(SAMPLES).prop_map(String::from)),
        ) {
            let burrow = include_str!("../../tests/plans/burrow.txt");
            let blueprints = include_str!("../../tests/plans/blueprints.txt");
            assert_plans_or_refusal::<super::amphipod::written::Written>(burrow, &source);
            assert_plans_or_refusal::<Vec<super::geodes::written::BuildOrder>>(blueprints, &source);
        }
    }
}
