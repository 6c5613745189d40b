//! What the command needs of a puzzle.

use std::io::Write;

use clap::{ArgMatches, Command};
use puzzle_kit::{Algorithm, InputKind, Options, Puzzle};
use serde::Serialize;

use crate::answer::{Answer, Piece};
use crate::args::Check;
use crate::check::StepForm;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::question::{Setting, Settings};
use crate::report::{Account, Template};
use crate::view::Explanation;

/// A puzzle in the command. Only `Plans` and `search` are needed: with the other defaults a puzzle
/// has no options, is solved and compared, and has a page without a picture.
pub trait Frontend: Puzzle {
    /// The form in which its plans wait to be printed. The default value holds no plan.
    type Plans: Default + Send;

    const SETTINGS: &[Setting] = &[];
    /// Set by a puzzle that has a [`check`](Self::check).
    const STEPS: Option<StepForm> = None;
    const GENERATOR: Option<Generator> = None;
    /// The script, style and wording of its [`page`](Self::page).
    const TEMPLATE: Template = Template::PLAIN;

    /// Runs the searches of `piece` that have no proof yet, and updates its `answer` and `proven`.
    /// A puzzle that takes one search calls [`Piece::solve`].
    fn search(piece: &mut Piece<Self>, options: &Options) -> Result<()>;

    /// How many independent searches it takes. Several threads can share them.
    fn searches(&self) -> usize {
        1
    }

    /// The whole answer, from those of its `pieces` in order.
    fn join(mut pieces: Vec<Answer<Self>>) -> Result<Answer<Self>> {
        Ok(pieces.swap_remove(0))
    }

    /// The puzzle under those of the settings that are its own.
    fn with_settings(&self, _: &Settings) -> Result<Self> {
        Ok(self.clone())
    }

    /// The settings that differ from the puzzle's own, other than the horizon.
    fn unusual_settings(&self) -> Settings {
        Settings::new()
    }

    /// How long it runs, if it has a [`HORIZON`](crate::question::HORIZON).
    fn horizon(&self) -> Option<u32> {
        None
    }

    /// For a list: the same question about the item with this `id`, or else about the first.
    fn only(&self, id: Option<u32>) -> Result<Self> {
        match id {
            None => Ok(self.clone()),
            Some(_) => Err(not_for::<Self>("--blueprint is for blueprints")),
        }
    }

    /// For a list of one item: its id.
    fn item_id(&self) -> Option<u32> {
        None
    }

    /// The fields of a JSON result that hold the plans.
    fn plan_json(_: &Answer<Self>) -> impl Serialize {}

    /// The plan, for the terminal. Of a list, [`only`](Self::only) one item is shown.
    fn explain(_: &Answer<Self>, _: Algorithm) -> Result<Explanation> {
        Err(unsupported::<Self>("explain"))
    }

    /// Calls [`check::run`](crate::check::run) with its own judge of a plan.
    fn check(&self, _: &Check, _: &Context, _: &mut Output) -> Result<()> {
        Err(unsupported::<Self>("check"))
    }

    /// What the page says about one part. For a list, the item `chosen` is shown first. Any further
    /// search runs within the context.
    fn page(answer: &Answer<Self>, _chosen: Option<u32>, _: &Context) -> Result<Account<Self>> {
        let best = if Self::MAXIMISES { "most" } else { "least" };
        Account::new(answer, format!("The {best} {}.", Self::UNIT), ())
    }
}

/// A subcommand of `generate`.
pub struct Generator {
    /// Adds its description and its options.
    pub options: fn(Command) -> Command,
    /// Writes the input for those options and a seed.
    pub write: fn(&ArgMatches, u64, &mut dyn Write) -> Result<()>,
}

fn unsupported<P: Puzzle>(command: &str) -> Failure {
    Failure::new(format_args!("`{command}` does not support the {} puzzle", P::NAME))
}

/// The refusal of an option that does not apply to `P`.
pub fn not_for<P: Puzzle>(purpose: &str) -> Failure {
    let this_is = if P::IS_LIST { "these are" } else { "this is" };
    Failure::new(format_args!("{purpose}, but {this_is} {}", InputKind::of::<P>()))
}
