//! Geodes plans as people write them: a list of builds, a log, or a table of robot counts.

use std::cell::OnceCell;
use std::collections::HashMap;

use geodes::records::{self, Reading};
use geodes::{Blueprint, Blueprints, Build};
use puzzle_kit::text::lines;
use puzzle_kit::{PARTS, ParseError, Puzzle};

use super::{ROBOTS, STOCK, json};
use crate::args::Check;
use crate::check::{Claim, Claims, Object, StepForm, Steps, numbers_after};
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::question::{HORIZON, Variant};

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
    /// For a log or a table: its blueprint, and how it reads.
    pub recorded: Option<Box<(Blueprint, Reading)>>,
}

impl Steps for Vec<BuildOrder> {
    type Puzzle = Blueprints;

    const FORMS: &str = "a log by minute, a table of robot counts, builds such as `3 clay`";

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

    fn from_json(result: &Object) -> Result<Self> {
        json::from_json(result)
    }

    /// One claim for each log and table in `source`.
    fn read_own_forms(input: &Blueprints, source: &str, args: &Check) -> Result<Claims<Self>> {
        let Variant { part, settings } = &args.search.variant;
        let start = input.with_settings(settings)?.scenario;
        let asked = match settings.contains_key(HORIZON) {
            true => Some(start.minutes()),
            false => part.and_then(|part| minutes_of(input, part)),
        };
        let by_id = ById::new(&input.all);
        let claim = |record: records::Record| {
            let line = *record.lines().start();
            let refuse =
                |cause: String| Failure::new(format_args!("the plan from line {line}: {cause}"));
            let blueprint = by_id.get(record.blueprint.or(args.blueprint)).map_err(refuse)?;
            let mut reading =
                record.read(&blueprint, &start, asked).map_err(|it| refuse(it.to_string()))?;
            let variant = variant_of(&reading, input, settings.contains_key(HORIZON));
            let builds = std::mem::take(&mut reading.builds);
            let recorded = Some(Box::new((blueprint, reading)));
            let order = BuildOrder { blueprint: Some(blueprint.id()), builds, recorded };
            Ok(Claim { line, variant, steps: vec![order], foreign: None })
        };
        let records = records::parse(source).map_err(|error| Failure::at(&error, source))?;
        records.into_iter().map(claim).collect()
    }

    /// The first line of `source` that looks like part of a log or a table, and why that is no plan.
    fn why_no_plan(source: &str) -> Option<(&str, String)> {
        let count_numbers = |line: &str| {
            line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
        };
        lines(source).find_map(|line| {
            let cause = if geodes::parse(line).is_ok() {
                return None;
            } else if count_numbers(line) >= 4 {
                "these rows do not count robots, which stay the same or grow by one in each minute"
            } else if count_numbers(line) > 0 && line.to_ascii_lowercase().contains("minute ") {
                "no minute has a sentence such as `Spend 2 ore to start building a clay robot`"
            } else {
                return None;
            };
            Some((line, cause.into()))
        })
    }
}

fn minutes_of(input: &Blueprints, part: u8) -> Option<u32> {
    input.part(part).ok()?.horizon()
}

/// The question that `reading` answers. It is a part if it lasts as long as one, unless the command
/// line `gives_minutes`.
fn variant_of(reading: &Reading, input: &Blueprints, gives_minutes: bool) -> Variant {
    let (minutes, start) = (reading.scenario.minutes(), reading.scenario.start());
    let lasts_as_long = |&part: &u8| minutes_of(input, part) == Some(minutes);
    let part = PARTS.into_iter().find(lasts_as_long).filter(|_| !gives_minutes);
    let horizon = part.is_none().then(|| (HORIZON, vec![minutes]));
    let settings = [(ROBOTS, start.robots.into()), (STOCK, start.stock.into())];
    Variant { part, settings: settings.into_iter().chain(horizon).collect() }
}

/// Finds blueprints by their ids.
pub struct ById<'a> {
    all: &'a [Blueprint],
    /// Built only if the ids are out of order.
    table: OnceCell<HashMap<u32, Blueprint>>,
}

impl<'a> ById<'a> {
    pub fn new(all: &'a [Blueprint]) -> Self {
        Self { all, table: OnceCell::new() }
    }

    /// The blueprint with this `id`, or without an id the first.
    pub fn get(&self, id: Option<u32>) -> Result<Blueprint, String> {
        let Some(id) = id else { return Ok(self.all[0]) };
        let table = || self.all.iter().map(|&blueprint| (blueprint.id(), blueprint)).collect();
        match self.all.binary_search_by_key(&id, Blueprint::id) {
            Ok(index) => Ok(self.all[index]),
            Err(_) => (self.table.get_or_init(table).get(&id).copied())
                .ok_or_else(|| format!("the input has no blueprint {id}")),
        }
    }
}
