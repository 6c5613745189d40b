//! The forms of a geodes plan: JSON and plan text, written and read.

use geodes::records::Reading;
use geodes::{Blueprint, Blueprints, Build, Mineral};
use puzzle_kit::ParseError;
use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};

use super::search::Runs;
use crate::check::{Json, Steps, numbers_after};
use crate::failure::Failure;
use crate::profile::StepForm;

pub const FORM: StepForm = StepForm {
    example: "a build such as `3 clay`",
    effect: "builds robots",
    json_field: "blueprints",
    is_step: |line| Vec::<BuildOrder>::new().add_line(line, line) != Ok(false),
};

/// The builds of one blueprint, as somebody wrote them.
#[derive(Default)]
pub struct BuildOrder {
    /// `None` if the plan does not say.
    pub blueprint: Option<u32>,
    pub builds: Vec<Build>,
    /// For a log or a table: its blueprint, and how it reads. It has no `builds` here then.
    pub recorded: Option<Box<(Blueprint, Reading)>>,
}

impl Steps for Vec<BuildOrder> {
    fn add_line(&mut self, source: &str, line: &str) -> Result<bool, ParseError> {
        if let Some(id) = numbers_after("blueprint", Some(1), source, line)? {
            self.push(BuildOrder { blueprint: Some(id[0]), ..BuildOrder::default() });
            return Ok(true);
        }
        let Some(build) = Build::parse(source, line)? else { return Ok(false) };
        match self.last_mut() {
            Some(order) => order.builds.push(build),
            None => self.push(BuildOrder { builds: vec![build], ..BuildOrder::default() }),
        }
        Ok(true)
    }

    fn is_empty(&self) -> bool {
        self.iter().all(|order| order.builds.is_empty() && order.recorded.is_none())
    }

    fn from_json(blueprints: Json) -> Result<Self, Failure> {
        let build = |BuildJson { minute, robot }: BuildJson| Build { minute, robot };
        let order = |run: RunJson| BuildOrder {
            blueprint: Some(run.id),
            builds: run.builds.into_iter().map(build).collect(),
            recorded: None,
        };
        Ok(blueprints.parse::<Vec<RunJson>>()?.into_iter().map(order).collect())
    }
}

pub fn to_text(puzzle: &Blueprints, runs: &Runs) -> Result<String, Failure> {
    let mut text = String::new();
    for (index, blueprint) in puzzle.counted().iter().enumerate() {
        text += &format!("blueprint {}\n", blueprint.id());
        text.extend(runs.builds(index)?.iter().map(|build| format!("{build}\n")));
    }
    Ok(text)
}

pub fn to_json<'a>(puzzle: &'a Blueprints, runs: &'a Runs) -> PlansJson<'a> {
    PlansJson { blueprints: RunsJson(puzzle.counted(), runs) }
}

#[derive(Serialize)]
pub struct PlansJson<'a> {
    blueprints: RunsJson<'a>,
}

/// Unpacks and writes one plan at a time, as there may be a million.
struct RunsJson<'a>(&'a [Blueprint], &'a Runs);

impl Serialize for RunsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(blueprints, runs) = self;
        let mut list = serializer.serialize_seq(Some(blueprints.len()))?;
        for (index, (blueprint, run)) in blueprints.iter().zip(&runs.each).enumerate() {
            let builds = runs.builds(index).map_err(S::Error::custom)?.into_iter();
            list.serialize_element(&RunJson {
                id: blueprint.id(),
                geodes: Some(run.geodes),
                bound: (run.bound > run.geodes).then_some(run.bound),
                builds: builds.map(|Build { minute, robot }| BuildJson { minute, robot }).collect(),
            })?;
        }
        list.end()
    }
}

#[derive(Serialize, Deserialize)]
struct RunJson {
    id: u32,
    geodes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u32>,
    builds: Vec<BuildJson>,
}

#[derive(Serialize, Deserialize)]
struct BuildJson {
    minute: u32,
    #[serde(with = "MineralJson")]
    robot: Mineral,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mineral", rename_all = "lowercase")]
enum MineralJson {
    Ore,
    Clay,
    Obsidian,
    Geode,
}
