//! What is asked of a puzzle: its parts, under the options given.

use std::collections::BTreeMap;

use amphipod::Burrow;
use geodes::{Blueprint, Scenario, Scoring};

use crate::args::Variant;
use crate::failure::Failure;
use crate::input::Puzzle;

/// Something that has one number as its answer.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// `None` for a horizon of the user's own.
    pub part: Option<u8>,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Burrow(Burrow),
    Blueprints(&'a [Blueprint], Scenario, Scoring),
}

impl Variant {
    /// The questions about `puzzle`. Options for the other puzzle are ignored.
    pub fn questions<'a>(&self, puzzle: &'a Puzzle) -> Result<Vec<Question<'a>>, Failure> {
        let parts = [1, 2].into_iter().filter(|&part| self.part.is_none_or(|only| only == part));
        match puzzle {
            Puzzle::Amphipod(drawn) => {
                let drawn =
                    drawn.with_weights(self.weights.as_deref().unwrap_or(drawn.weights()))?;
                let ask = |part: u8| {
                    let burrow = if part == 1 { drawn } else { drawn.unfold()? };
                    Ok(Question { part: Some(part), subject: Subject::Burrow(burrow) })
                };
                parts.map(ask).filter(|asked| asked.is_ok() || self.part.is_some()).collect()
            }
            Puzzle::Geodes(blueprints) => {
                let ask = |part: Option<u8>, scenario: Scenario, scoring: Scoring| {
                    let usual = scenario.start();
                    let scenario = scenario.with_robots(self.robots.unwrap_or(usual.robots))?;
                    let scenario = scenario.with_stock(self.stock.unwrap_or(usual.stock))?;
                    Ok(Question {
                        part,
                        subject: Subject::Blueprints(
                            scoring.counted(blueprints),
                            scenario,
                            scoring,
                        ),
                    })
                };
                let usual = |part: u8| match part {
                    1 => ask(Some(1), Scenario::PART1, Scoring::QualitySum),
                    _ => ask(Some(2), Scenario::PART2, Scoring::Product),
                };
                match self.minutes {
                    Some(minutes) => {
                        Ok(vec![ask(None, Scenario::new(minutes)?, Scoring::QualitySum)?])
                    }
                    None => parts.map(usual).collect(),
                }
            }
        }
    }

    /// [`Self::questions`] for the only input, where an option for the other puzzle is a mistake.
    pub fn sole_questions<'a>(&self, puzzle: &'a Puzzle) -> Result<Vec<Question<'a>>, Failure> {
        match puzzle {
            Puzzle::Amphipod(_)
                if self.minutes.is_some() || self.robots.or(self.stock).is_some() =>
            {
                Err(Failure::new(
                    "minutes, robots and stock are for blueprints, but this is a burrow",
                ))
            }
            Puzzle::Geodes(_) if self.weights.is_some() => {
                Err(Failure::new("weights are for a burrow, but these are blueprints"))
            }
            _ => self.questions(puzzle),
        }
    }
}

impl<'a> Question<'a> {
    /// `Part 1`, or `40 minutes`.
    pub fn title(&self) -> String {
        match (self.part, self.subject) {
            (None, Subject::Blueprints(_, scenario, _)) => {
                format!("{} minutes", scenario.minutes())
            }
            (part, _) => format!("Part {}", part.unwrap_or(1)),
        }
    }

    pub fn puzzle(&self) -> &'static str {
        if self.scenario().is_some() { "geodes" } else { "amphipod" }
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        if let Subject::Blueprints(_, scenario, _) = &self.subject { Some(scenario) } else { None }
    }

    /// The weights, robots and stock, by name, where they are not the puzzle's.
    pub fn unusual(&self) -> BTreeMap<&'static str, Vec<u32>> {
        let settings = match &self.subject {
            Subject::Burrow(burrow) => {
                vec![("weights", burrow.weights().to_vec(), burrow.has_usual_weights())]
            }
            Subject::Blueprints(_, scenario, _) => {
                let (start, usual) = (scenario.start(), Scenario::PART1.start());
                vec![
                    ("robots", start.robots.into(), start.robots == usual.robots),
                    ("stock", start.stock.into(), start.stock == usual.stock),
                ]
            }
        };
        settings
            .into_iter()
            .filter(|(.., is_usual)| !is_usual)
            .map(|(name, numbers, _)| (name, numbers))
            .collect()
    }

    /// The same question about one `blueprint`, whose geodes are then the answer.
    pub fn only(self, blueprint: &'a Blueprint) -> Self {
        let Subject::Blueprints(_, scenario, _) = self.subject else { return self };
        Self {
            subject: Subject::Blueprints(
                std::slice::from_ref(blueprint),
                scenario,
                Scoring::Product,
            ),
            ..self
        }
    }
}

impl Puzzle {
    /// The blueprint with this id or else the first; `None` for a burrow.
    pub fn blueprint(&self, id: Option<u32>) -> Result<Option<&Blueprint>, Failure> {
        match (self, id) {
            (Self::Amphipod(_), None) => Ok(None),
            (Self::Amphipod(_), Some(_)) => {
                Err(Failure::new("--blueprint is for blueprints, but this is a burrow"))
            }
            (Self::Geodes(all), None) => Ok(all.first()),
            (Self::Geodes(all), Some(id)) => {
                match all.iter().find(|blueprint| blueprint.id() == id) {
                    None => Err(Failure::new(format_args!("there is no blueprint {id}"))),
                    found => Ok(found),
                }
            }
        }
    }
}
