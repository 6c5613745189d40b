//! Geodes plans in JSON, written and read.

use geodes::{Blueprints, Build, Mineral};
use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};

use super::written::BuildOrder;
use crate::answer::Answer;
use crate::check::Object;
use crate::failure::Result;

pub fn from_json(result: &Object) -> Result<Vec<BuildOrder>> {
    let order = |RunJson { id, builds, .. }: RunJson| {
        let builds =
            builds.into_iter().map(|BuildJson { minute, robot }| Build { minute, robot }).collect();
        BuildOrder { blueprint: Some(id), builds, recorded: None }
    };
    let runs: Option<Vec<RunJson>> = result.get("blueprints")?;
    Ok(runs.into_iter().flatten().map(order).collect())
}

#[derive(Serialize)]
pub struct PlansJson<'a> {
    #[serde(serialize_with = "write_runs")]
    pub blueprints: &'a Answer<Blueprints>,
}

/// Unpacks and writes one plan at a time, as there may be a million.
fn write_runs<S: Serializer>(
    answer: &Answer<Blueprints>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let (blueprints, runs) = (answer.question.puzzle.counted(), &answer.plans);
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
