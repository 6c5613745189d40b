//! The puzzles that the command knows, and what it needs of each. Only this folder uses their crates.

mod amphipod;
mod geodes;

use std::path::Path;

use puzzle_kit::{Algorithm, InputKind, ParseError, Puzzle};
use serde::Serialize;

use crate::answer::{Answer, Searchable};
use crate::check::Checker;
use crate::context::Context;
use crate::failure::Failure;
use crate::input;
use crate::profile::{Generator, Profile, StepForm};
use crate::question::{Configurable, Question};
use crate::report::{Account, Sample, Template};
use crate::view::Explanation;

/// How a puzzle's plans are shown and checked, and its inputs generated. All of it is optional:
/// with the defaults a puzzle is solved and compared, and its page has no picture.
pub trait Frontend: Configurable + Searchable {
    /// Set by a puzzle that has a [`check`](Self::check).
    const STEPS: Option<StepForm> = None;
    const GENERATOR: Option<Generator> = None;
    /// The script, style and wording of its [`page`](Self::page).
    const TEMPLATE: Template = Template::PLAIN;

    /// The fields of a JSON result that hold the plans.
    fn plan_json<'a>(&'a self, _answer: &'a Answer<Self>) -> impl Serialize {}

    /// The steps as plan text, one a line.
    fn plan_text(&self, _answer: &Answer<Self>) -> Result<String, Failure> {
        Err(unsupported::<Self>("explain"))
    }

    /// The plan as pictures for the terminal, to go under a `heading`.
    fn explain(
        &self,
        _answer: &Answer<Self>,
        _heading: String,
        _algorithm: Algorithm,
    ) -> Result<Explanation, Failure> {
        Err(unsupported::<Self>("explain"))
    }

    /// Passes itself to [`Checker::check`], if it is [`Checkable`](crate::check::Checkable).
    fn check(self, _checker: &mut Checker) -> Result<(), Failure> {
        Err(unsupported::<Self>("check"))
    }

    /// What the page says about one part, and the puzzle on which it compares the algorithms. For a
    /// list, the item `chosen` is shown first. Any further search runs within `context`.
    fn page(
        question: &Question<Self>,
        answer: &Answer<Self>,
        _chosen: Option<u32>,
        _context: &Context,
    ) -> Result<(Account<impl Serialize>, Sample<Self>), Failure> {
        let asks =
            format!("The {} {}.", if Self::MAXIMISES { "most" } else { "least" }, Self::UNIT);
        let (puzzle, optimum) = (question.puzzle.clone(), answer.status.optimal().copied());
        let account = Account { asks, unit: Self::UNIT, notes: Vec::new(), picture: () };
        Ok((account, Sample { puzzle, optimum }))
    }
}

fn unsupported<P: Puzzle>(command: &str) -> Failure {
    Failure::new(format_args!("`{command}` does not support the {} puzzle", P::NAME))
}

/// Something to do with an input, whichever puzzle it holds.
pub trait Action {
    type Output;

    fn run<P: Frontend>(self, input: P) -> Result<Self::Output, Failure>;
}

/// Defines [`PUZZLES`], and an [`Input`] with one variant for each.
macro_rules! list_puzzles {
    ($($folder:ident::$puzzle:ident),+) => {
        pub const PUZZLES: &[Profile] = &[$(profile::<::$folder::$puzzle>()),+];

        enum Input {
            $($puzzle(::$folder::$puzzle)),+
        }

        const PARSERS: &[(InputKind, Parser)] = &[$((
            InputKind::of::<::$folder::$puzzle>(),
            |text| Puzzle::parse(text).map(Input::$puzzle),
        )),+];

        impl Input {
            fn pass_to<A: Action>(self, action: A) -> Result<A::Output, Failure> {
                match self {
                    $(Self::$puzzle(input) => action.run(input)),+
                }
            }
        }
    };
}

list_puzzles!(amphipod::Burrow, geodes::Blueprints);

type Parser = fn(&str) -> Result<Input, ParseError>;

const fn profile<P: Frontend>() -> Profile {
    Profile {
        name: P::NAME,
        input: InputKind::of::<P>(),
        settings: P::SETTINGS,
        steps: P::STEPS,
        generator: P::GENERATOR,
    }
}

/// Reads the file at `path`, and runs `action` on the puzzle in it. The text is freed first.
pub fn open<A: Action>(path: &Path, action: A) -> Result<A::Output, Failure> {
    let parse = |text: &str| {
        let parser = puzzle_kit::recognise(text, PARSERS, |&(kind, _)| kind);
        parser.and_then(|(_, parse)| parse(text)).map_err(|error| Failure::at(&error, text))
    };
    input::read(path, parse)?.pass_to(action)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use puzzle_kit::testing::{damaged, repeatable};

    use super::*;
    use crate::check::{Checkable, Request, Steps, read_plans};
    use crate::question::Variant;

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
    fn assert_plans_or_refusal<P: Checkable>(input: &str, source: &str) {
        let (file, variant) = (Path::new("burrow-clean.txt"), &Variant::default());
        let request = Request { puzzles: PUZZLES, file, variant, only: None };
        match read_plans(&P::parse(input).unwrap(), source, &request) {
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
            assert_plans_or_refusal::<::amphipod::Burrow>(burrow, &source);
            assert_plans_or_refusal::<::geodes::Blueprints>(blueprints, &source);
        }
    }
}
