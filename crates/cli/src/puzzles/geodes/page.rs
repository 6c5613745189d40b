//! What the page draws of blueprints, worked out here so that its script holds no rule.

use std::cmp::Reverse;

use geodes::{Blueprint, Blueprints, Mineral, Scenario};
use serde::Serialize;

use super::picture::{frames, prices};
use super::search::{Run, Runs};
use crate::failure::Failure;

/// The most blueprints that get a timeline and a bar of their own, and the most minutes in all.
const MAX_SHOWN: usize = 40;
const MAX_MINUTES: usize = 10_000;

#[derive(Serialize)]
pub struct BlueprintsData {
    count: usize,
    /// If not all are shown: the least and most geodes of each class, and how many fall in it.
    histogram: Vec<[usize; 3]>,
    shown: Vec<RunData>,
    /// The place in `shown` of the one to show first.
    featured: usize,
}

#[derive(Serialize)]
struct RunData {
    id: u32,
    prices: String,
    geodes: u32,
    /// No plan beats this.
    bound: u32,
    /// From minute 0: the kind of robot paid for, the robots and the stock.
    minutes: Vec<(Option<u8>, [u32; 4], [u32; 4])>,
}

/// The data, and the blueprint that is shown first: the `chosen` one if it counts, or else the best.
pub fn describe(
    puzzle: &Blueprints,
    runs: &Runs,
    chosen: Option<u32>,
) -> Result<(BlueprintsData, Blueprints), Failure> {
    let ranked = puzzle.counted().iter().zip(&runs.each).rev();
    let featured =
        ranked.max_by_key(|&(it, run)| (Some(it.id()) == chosen, run.geodes)).map(|(it, _)| it);
    let data = BlueprintsData::new(puzzle.counted(), &puzzle.scenario, runs, featured)?;
    Ok((data, puzzle.with_only(*featured.unwrap_or(&puzzle.all[0]))))
}

impl BlueprintsData {
    /// Shows the `featured` blueprint, and as many of the best others as keep the page small.
    fn new(
        all: &[Blueprint],
        scenario: &Scenario,
        answer: &Runs,
        featured: Option<&Blueprint>,
    ) -> Result<Self, Failure> {
        let runs = &answer.each;
        let most = MAX_SHOWN.min(MAX_MINUTES / (scenario.minutes() as usize + 1));
        let mut places: Vec<usize> = (0..all.len()).collect();
        if places.len() > most {
            places.select_nth_unstable_by_key(most, |&at| {
                (Some(&all[at]) != featured, Reverse(runs[at].geodes), at)
            });
            places.truncate(most);
            places.sort_unstable();
        }

        let describe = |&at: &usize| {
            let (blueprint, run) = (&all[at], &runs[at]);
            let moments = frames(blueprint, scenario, &answer.builds(at)?)?.into_iter();
            Ok(RunData {
                id: blueprint.id(),
                prices: prices(blueprint),
                geodes: run.geodes,
                bound: run.bound,
                minutes: moments
                    .map(|(it, robot)| {
                        (robot.map(|robot: Mineral| robot as u8), it.robots, it.stock)
                    })
                    .collect(),
            })
        };
        Ok(Self {
            count: all.len(),
            histogram: if places.len() < all.len() { histogram(runs) } else { Vec::new() },
            shown: places.iter().map(describe).collect::<Result<_, Failure>>()?,
            featured: places.iter().position(|&at| Some(&all[at]) == featured).unwrap_or(0),
        })
    }
}

fn histogram(runs: &[Run]) -> Vec<[usize; 3]> {
    const CLASSES: usize = 12;
    let geodes = || runs.iter().map(|run| run.geodes as usize);
    let (least, most) = (geodes().min().unwrap_or(0), geodes().max().unwrap_or(0));
    let width = (most - least) / CLASSES + 1;
    let mut classes: Vec<[usize; 3]> =
        (least..=most).step_by(width).map(|low| [low, low + width - 1, 0]).collect();
    geodes().for_each(|count| classes[(count - least) / width][2] += 1);
    classes
}
