//! Everything that the page draws, worked out here so that its script holds no rule.

use std::cmp::Reverse;

use amphipod::{Burrow, Cell, Move};
use bytesize::ByteSize;
use geodes::{Blueprint, Mineral, Scenario};
use serde::Serialize;

use crate::answer::contest::Effort;
use crate::answer::{Answer, Run};
use crate::failure::Failure;
use crate::question::{Question, Subject};
use crate::view::{burrow, factory};

/// The most blueprints that get a timeline and a bar of their own, and the most minutes in all.
const MOST_SHOWN: usize = 40;
const MOST_MINUTES: usize = 10_000;

#[derive(Serialize)]
pub struct Page {
    pub file: String,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    title: String,
    verdict: String,
    burrow: Option<BurrowData>,
    blueprints: Option<BlueprintsData>,
    effort_on: Option<u32>,
    efforts: Vec<EffortData>,
}

#[derive(Serialize)]
struct BurrowData {
    diagram: Vec<String>,
    /// Each room's column and letter.
    rooms: Vec<(usize, char)>,
    /// Each amphipod's letter and starting cell.
    pods: Vec<(char, [usize; 2])>,
    moves: Vec<MoveData>,
}

#[derive(Serialize)]
struct MoveData {
    pod: usize,
    route: Vec<[usize; 2]>,
    text: String,
    energy: u64,
    total: u64,
}

#[derive(Serialize)]
struct BlueprintsData {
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

#[derive(Serialize)]
struct EffortData {
    algorithm: &'static str,
    answer: String,
    expanded: u64,
    stored: u64,
    memory: String,
    time: String,
}

impl Section {
    pub fn new(
        question: &Question,
        answer: &Answer,
        featured: Option<&Blueprint>,
    ) -> Result<Self, Failure> {
        let (burrow, blueprints) = match &question.subject {
            Subject::Burrow(start) => (Some(BurrowData::new(start, &answer.moves)), None),
            Subject::Blueprints(all, scenario, _) => {
                (None, Some(BlueprintsData::new(all, scenario, answer, featured)?))
            }
        };
        let (title, verdict) = (question.title(), answer.verdict.to_string());
        Ok(Self { title, verdict, burrow, blueprints, effort_on: None, efforts: Vec::new() })
    }

    pub fn set_efforts(&mut self, efforts: &[Effort], on: Option<&Blueprint>) {
        let describe = |effort: &Effort| EffortData {
            algorithm: effort.algorithm.name(),
            answer: effort.verdict.brief(),
            expanded: effort.stats.expanded,
            stored: effort.stats.stored,
            memory: ByteSize(effort.stats.peak_bytes as u64).to_string(),
            time: format!("{:.1?}", effort.time),
        };
        (self.efforts, self.effort_on) =
            (efforts.iter().map(describe).collect(), on.map(Blueprint::id));
    }
}

impl BurrowData {
    fn new(start: &Burrow, moves: &[Move]) -> Self {
        let shape = start.shape();
        let pair = |cell: Cell| [cell.row, cell.column];
        let cells = (1..shape.depth() + 2)
            .flat_map(|row| (1..=shape.hallway_len()).map(move |column| Cell { row, column }));
        let pods: Vec<(char, [usize; 2])> =
            cells.filter_map(|it| Some((start.get(it)?.letter(), pair(it)))).collect();
        let mut places: Vec<[usize; 2]> = pods.iter().map(|&(_, cell)| cell).collect();
        let moves = burrow::moments(start, moves).filter_map(|(step, _, total)| {
            let pod = places.iter().position(|&cell| cell == pair(step.from))?;
            places[pod] = pair(step.to);
            let route = step.route().into_iter().map(pair).collect();
            Some(MoveData { pod, route, text: step.to_string(), energy: step.energy, total })
        });
        Self {
            diagram: start.to_string().lines().map(String::from).collect(),
            rooms: (0..shape.rooms()).map(|room| shape.door(room)).zip('A'..).collect(),
            moves: moves.collect(),
            pods,
        }
    }
}

impl BlueprintsData {
    /// Shows the `featured` blueprint, and as many of the best others as keep the page small.
    fn new(
        all: &[Blueprint],
        scenario: &Scenario,
        answer: &Answer,
        featured: Option<&Blueprint>,
    ) -> Result<Self, Failure> {
        let runs = &answer.runs;
        let most = MOST_SHOWN.min(MOST_MINUTES / (scenario.minutes() as usize + 1));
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
            let moments = factory::moments(blueprint, scenario, &answer.builds(run)?)?.into_iter();
            Ok(RunData {
                id: blueprint.id(),
                prices: factory::prices(blueprint),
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
