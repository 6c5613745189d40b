//! What the page says and draws of blueprints, worked out here so that its script holds no rule.

use std::cmp::Reverse;

use geodes::{Blueprints, Mineral, Scenario, Scoring};
use serde::Serialize;

use super::picture::{frames, prices};
use super::search::Run;
use crate::answer::{Answer, Detail, answer_all};
use crate::context::Context;
use crate::failure::Result;
use crate::report::{Account, Template, counted};

/// The most blueprints that are listed with a timeline, and the most minutes in all their timelines.
const MAX_LISTED: usize = 40;
const MAX_MINUTES: usize = 10_000;
const HISTOGRAM_CLASSES: u32 = 12;

pub const TEMPLATE: Template = Template {
    script: concat!(include_str!("timeline.js"), "\n", include_str!("page.js")),
    style: include_str!("page.css"),
    searches: [
        "The tuned solver. It jumps from one build to the next, and drops every state whose bound \
         cannot beat the best plan so far.",
        "A* goes minute by minute, and takes next the state that could end with the most geodes if \
         it built a robot of every kind in every minute left.",
        "Dijkstra's algorithm goes minute by minute, and takes next the state that has lost the \
         least mining so far. It does not look ahead.",
    ],
    state: "the robots and the stock at some minute",
};

#[derive(Serialize)]
struct BlueprintsData {
    /// Whether the answer is a product of geodes, rather than a sum of ids times geodes.
    is_product: bool,
    /// The blueprints that add most to the answer, in the order of the input.
    listed: Vec<RunData>,
    /// The one that `--blueprint` asks for, if it is not among those listed.
    extra: Option<RunData>,
    /// The id of the one to show first.
    featured: u32,
    /// What the blueprints that count make together.
    total: String,
    /// The blueprints that count and are not listed, if there are any.
    others: Option<Others>,
}

#[derive(Serialize)]
struct Others {
    count: usize,
    unproven: usize,
    adds: String,
    /// Of all proven blueprints: the least and most geodes of each class, and how many fall in it.
    histogram: Vec<[u32; 3]>,
}

#[derive(Serialize)]
struct RunData {
    id: u32,
    prices: String,
    geodes: u32,
    /// No plan beats this.
    bound: u32,
    /// Its term of the sum or its factor of the product; `None` if it does not count.
    adds: Option<u64>,
    /// From minute 0: the kind of robot paid for, the robots and the stock.
    minutes: Vec<(Option<u8>, [u32; 4], [u32; 4])>,
}

/// The account of one part. The blueprint shown first is the `chosen` one, or else the one that adds
/// most. If the chosen one does not count in this part, it is solved here, within `context`.
pub fn describe(
    answer: &Answer<Blueprints>,
    chosen: Option<u32>,
    context: &Context,
) -> Result<Account<Blueprints>> {
    let Answer { question, status, plans: runs, .. } = answer;
    let puzzle = &question.puzzle;
    let (all, Blueprints { scenario, scoring, .. }) = (puzzle.counted(), puzzle);
    let each = all.iter().zip(&runs.each);
    let adds = each.map(|(it, run)| scoring.add(scoring.empty(), it, run.geodes.into()));
    let adds: Vec<u64> = adds.collect::<Result<_, _>>()?;
    let total = status.into_best().unwrap_or_default();
    let data = |at: usize| RunData::new(answer, at, Some(adds[at]));

    let listed = largest(&adds, MAX_LISTED.min(MAX_MINUTES / (scenario.minutes() as usize + 1)));
    let others = (listed.len() < all.len()).then(|| {
        let unlisted = runs.each.iter().enumerate().filter(|(at, _)| !listed.contains(at));
        Others {
            count: all.len() - listed.len(),
            unproven: unlisted.filter(|(_, run)| run.bound > run.geodes).count(),
            // Only a sum can have more blueprints than are listed.
            adds: (total - listed.iter().map(|&at| adds[at]).sum::<u64>()).to_string(),
            histogram: histogram(&runs.each),
        }
    });

    let featured = chosen.unwrap_or_else(|| all[largest(&adds, 1)[0]].id());
    let alone = [question.only(Some(featured))?];
    let shown_first = match all.iter().position(|it| it.id() == featured) {
        Some(at) => data(at)?,
        None => RunData::new(&answer_all(context, &alone, Detail::Plans)?[0], 0, None)?,
    };
    let optimum = (shown_first.bound == shown_first.geodes).then_some(shown_first.geodes.into());
    let picture = BlueprintsData {
        is_product: *scoring == Scoring::Product,
        extra: listed.iter().all(|&at| all[at].id() != featured).then_some(shown_first),
        listed: listed.into_iter().map(data).collect::<Result<_, _>>()?,
        featured,
        total: total.to_string(),
        others,
    };
    let ((asks, unit), sample) = (asks(puzzle), (alone[0].puzzle.clone(), optimum));
    Ok(Account { unit, notes: notes(puzzle), sample, ..Account::new(answer, asks, picture)? })
}

/// What is asked, and what the answer is counted in.
fn asks(puzzle: &Blueprints) -> (String, &'static str) {
    let minutes = counted(puzzle.scenario.minutes(), "minute");
    match puzzle.scoring {
        Scoring::QualitySum => (
            format!(
                "Each blueprint has a quality level: its id times the most geodes that it can open \
                 in {minutes}. The answer is their sum."
            ),
            "(sum of quality levels)",
        ),
        Scoring::Product => (
            format!(
                "The most geodes that each of the first three blueprints can open in {minutes}, \
                 multiplied together."
            ),
            "(product of geodes)",
        ),
    }
}

fn notes(puzzle: &Blueprints) -> Vec<String> {
    let (start, usual) = (puzzle.scenario.start(), Scenario::PART1.start());
    let list = |amounts: [u32; 4]| {
        Mineral::ALL.map(|mineral| format!("{mineral} {}", amounts[mineral])).join(", ")
    };
    let few = (puzzle.scoring == Scoring::Product && puzzle.all.len() < 3)
        .then(|| format!("The input has only {}.", counted(puzzle.all.len() as u32, "blueprint")));
    let robots = (start.robots != usual.robots).then(|| {
        format!("The starting robots are not the usual one ore robot: {}.", list(start.robots))
    });
    let stock = (start.stock != usual.stock)
        .then(|| format!("The starting stock is not the usual empty one: {}.", list(start.stock)));
    [few, robots, stock].into_iter().flatten().collect()
}

/// The indexes of the `count` largest `values`, in rising order. Of equal values the first are taken.
fn largest(values: &[u64], count: usize) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..values.len()).collect();
    if indexes.len() > count {
        indexes.select_nth_unstable_by_key(count, |&at| (Reverse(values[at]), at));
        indexes.truncate(count);
        indexes.sort_unstable();
    }
    indexes
}

/// A run that is not proven has no place on the scale, so it is left out.
fn histogram(runs: &[Run]) -> Vec<[u32; 3]> {
    let geodes = || runs.iter().filter(|run| run.bound == run.geodes).map(|run| run.geodes);
    let Some((least, most)) = geodes().min().zip(geodes().max()) else { return Vec::new() };
    let width = (most - least) / HISTOGRAM_CLASSES + 1;
    let mut classes: Vec<[u32; 3]> =
        (least..=most).step_by(width as usize).map(|low| [low, low + width - 1, 0]).collect();
    geodes().for_each(|count| classes[((count - least) / width) as usize][2] += 1);
    classes
}

impl RunData {
    /// The run of the blueprint at `index`.
    fn new(answer: &Answer<Blueprints>, index: usize, adds: Option<u64>) -> Result<Self> {
        let blueprint = &answer.question.puzzle.all[index];
        let Run { geodes, bound, .. } = answer.plans.each[index];
        let frames = frames(answer, index)?.into_iter();
        let minutes = frames.map(|(it, robot)| (robot.map(|it| it as u8), it.robots, it.stock));
        let (id, prices) = (blueprint.id(), prices(blueprint));
        Ok(Self { id, prices, geodes, bound, adds, minutes: minutes.collect() })
    }
}
