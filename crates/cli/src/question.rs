//! What is asked of an input: its parts, under the options given.

use std::collections::BTreeMap;

use puzzle_kit::{InputKind, PARTS, Puzzle};

use crate::failure::Failure;
use crate::profile::{Profile, Setting};

/// The setting that asks for a horizon of the user's own, in place of the parts.
pub const HORIZON: &str = "minutes";

/// The numbers of some [`Setting`]s, by name.
pub type Settings = BTreeMap<&'static str, Vec<u32>>;

/// How the question differs from the puzzle's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub part: Option<u8>,
    pub settings: Settings,
}

/// How options change a puzzle. The defaults suit one that has no options.
pub trait Configurable: Puzzle {
    const SETTINGS: &[Setting] = &[];

    /// The puzzle under those of `settings` that are its own.
    fn with_settings(self, _settings: &Settings) -> Result<Self, Failure> {
        Ok(self)
    }

    /// The settings that differ from the puzzle's own, other than the [`HORIZON`].
    fn unusual_settings(&self) -> Settings {
        Settings::new()
    }

    /// How long it runs, if it has a [`HORIZON`].
    fn horizon(&self) -> Option<u32> {
        None
    }

    /// For a list: the same question about the item with this `id`, or else about the first.
    fn only(&self, id: Option<u32>) -> Result<Self, Failure> {
        match id {
            None => Ok(self.clone()),
            Some(_) => Err(not_for::<Self>("--blueprint is for blueprints")),
        }
    }

    /// For a list of one item: its id.
    fn item_id(&self) -> Option<u32> {
        None
    }
}

/// Something that has one number as its answer.
#[derive(Clone)]
pub struct Question<P> {
    /// `None` for a horizon of the user's own.
    pub part: Option<u8>,
    pub puzzle: P,
}

impl<P: Configurable> Question<P> {
    /// `Part 1`, or `40 minutes`.
    pub fn title(&self) -> String {
        match (self.part, self.puzzle.horizon()) {
            (None, Some(horizon)) => format!("{horizon} {HORIZON}"),
            (part, _) => format!("Part {}", part.unwrap_or(1)),
        }
    }

    /// The title, and the item if there is only one: `Part 1, blueprint 2`.
    pub fn full_title(&self) -> String {
        let item = self.puzzle.item_id().map(|id| format!(", {} {id}", P::ITEM));
        self.title() + &item.unwrap_or_default()
    }

    /// See [`Configurable::only`].
    pub fn only(&self, id: Option<u32>) -> Result<Self, Failure> {
        Ok(Self { part: self.part, puzzle: self.puzzle.only(id)? })
    }
}

impl Variant {
    /// The questions about `input`, of which there is at least one. Settings for other puzzles are
    /// ignored.
    pub fn questions<P: Configurable>(&self, input: P) -> Result<Vec<Question<P>>, Failure> {
        let input = input.with_settings(&self.settings)?;
        let ask = |part: u8| Ok(Question { part: Some(part), puzzle: input.part(part)? });
        match self.part {
            _ if input.horizon().is_some() && self.settings.contains_key(HORIZON) => {
                Ok(vec![Question { part: None, puzzle: input }])
            }
            Some(part) => Ok(vec![ask(part).map_err(Failure::new::<P::Error>)?]),
            None => Ok(PARTS.into_iter().flat_map(ask).collect()),
        }
    }

    /// [`Self::questions`] for the only input, where a setting for another of the `puzzles` is a
    /// mistake.
    pub fn sole_questions<P: Configurable>(
        &self,
        input: P,
        puzzles: &[Profile],
    ) -> Result<Vec<Question<P>>, Failure> {
        let is_foreign = |Setting { name, .. }: &Setting| {
            self.settings.contains_key(name) && P::SETTINGS.iter().all(|own| own.name != *name)
        };
        let Some(owner) = puzzles.iter().find(|it| it.settings.iter().any(is_foreign)) else {
            return self.questions(input);
        };
        let names: Vec<&str> = owner.settings.iter().map(|setting| setting.name).collect();
        let names = match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => names.concat(),
        };
        Err(not_for::<P>(&format!("{names} are for {}", owner.input)))
    }
}

/// The refusal of an option that does not apply to `P`.
fn not_for<P: Puzzle>(purpose: &str) -> Failure {
    let this_is = if P::IS_LIST { "these are" } else { "this is" };
    Failure::new(format_args!("{purpose}, but {this_is} {}", InputKind::of::<P>()))
}
