//! What is asked of an input: its parts, under the options given.

use std::collections::BTreeMap;

use puzzle_kit::PARTS;

use crate::failure::Result;
use crate::frontend::{Frontend, not_for};
use crate::puzzles::PUZZLES;
use crate::view::plural;

/// The setting that asks for a horizon of the user's own, in place of the parts.
pub const HORIZON: &str = "minutes";

/// Numbers that change a puzzle. The name is an option, a field in JSON and a line in plan text.
pub struct Setting {
    pub name: &'static str,
    /// How many numbers it takes; `None` if that depends on the input.
    pub count: Option<usize>,
    /// What the help shows as its value.
    pub example: &'static str,
    pub help: &'static str,
}

/// The numbers of some [`Setting`]s, by name.
pub type Settings = BTreeMap<&'static str, Vec<u32>>;

/// How the question differs from the puzzle's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub part: Option<u8>,
    pub settings: Settings,
}

/// Something that has one number as its answer.
#[derive(Clone)]
pub struct Question<P> {
    /// `None` for a horizon of the user's own.
    pub part: Option<u8>,
    pub puzzle: P,
}

impl<P: Frontend> Question<P> {
    /// `Part 1`, or `40 minutes`.
    pub fn title(&self) -> String {
        match self.own_horizon() {
            Some(minutes) => format!("{minutes} {}", plural("minute", minutes)),
            None => format!("Part {}", self.part.unwrap_or(1)),
        }
    }

    /// The horizon, if it is the user's own.
    pub fn own_horizon(&self) -> Option<u32> {
        self.puzzle.horizon().filter(|_| self.part.is_none())
    }

    /// The title, and the item if there is only one: `Part 1, blueprint 2`.
    pub fn full_title(&self) -> String {
        let item = self.puzzle.item_id().map(|id| format!(", {} {id}", P::ITEM));
        self.title() + &item.unwrap_or_default()
    }

    /// See [`Frontend::only`].
    pub fn only(&self, id: Option<u32>) -> Result<Self> {
        Ok(Self { part: self.part, puzzle: self.puzzle.only(id)? })
    }
}

impl Variant {
    /// Whether it says which part or which horizon is meant.
    pub fn names_question(&self) -> bool {
        self.part.is_some() || self.settings.contains_key(HORIZON)
    }

    /// The questions about `input`, of which there is at least one. Settings for other puzzles are
    /// ignored.
    pub fn questions<P: Frontend>(&self, input: &P) -> Result<Vec<Question<P>>> {
        let input = input.with_settings(&self.settings)?;
        let ask = |part: u8| input.part(part).map(|puzzle| Question { part: Some(part), puzzle });
        match self.part {
            _ if input.horizon().is_some() && self.settings.contains_key(HORIZON) => {
                Ok(vec![Question { part: None, puzzle: input }])
            }
            Some(part) => Ok(vec![ask(part)?]),
            None => Ok(PARTS.into_iter().flat_map(ask).collect()),
        }
    }

    /// [`Self::questions`] for the only input, where a setting for another puzzle is a mistake.
    pub fn sole_questions<P: Frontend>(&self, input: &P) -> Result<Vec<Question<P>>> {
        let is_foreign = |Setting { name, .. }: &Setting| {
            self.settings.contains_key(name) && P::SETTINGS.iter().all(|own| own.name != *name)
        };
        let Some(owner) = PUZZLES.iter().find(|it| it.settings.iter().any(is_foreign)) else {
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
