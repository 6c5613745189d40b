//! From a log or table to a horizon and builds.

use super::{Entry, Form, Order, Record, new_robot};
use crate::{Blueprint, Build, Error, Factory, Mineral, Scenario, replay, timeline};

/// A [`Record`] as a plan for one blueprint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Its horizon, and what the factory starts with.
    pub scenario: Scenario,
    /// Its builds, up to the first mistake. They are legal.
    pub builds: Vec<Build>,
    /// The first minute that breaks a rule, if any does.
    pub mistake: Option<Mistake>,
    /// What had to be assumed, and where the record's own figures are wrong, as sentences.
    pub remarks: Vec<String>,
    /// The line of each minute that the record has, by rising minute.
    lines: Vec<(u32, usize)>,
}

/// A minute of a [`Record`] that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The minute, counted from 1.
    pub minute: u32,
    /// Its line, counted from 1.
    pub line: usize,
    /// The robot that it builds, if that is clear.
    pub robot: Option<Mineral>,
    /// What is wrong.
    pub cause: String,
}

impl Reading {
    /// The line that stands for `minute`, if there is one.
    #[must_use]
    pub fn line(&self, minute: u32) -> Option<usize> {
        self.lines.iter().find(|(at, _)| *at == minute).map(|&(_, line)| line)
    }
}

/// Whether `minutes` is the horizon of part 1 or of part 2.
fn is_usual(minutes: u32) -> bool {
    [Scenario::PART1, Scenario::PART2].iter().any(|part| part.minutes() == minutes)
}

/// `scenario` with another horizon.
fn with_minutes(minutes: u32, scenario: &Scenario) -> Result<Scenario, Error> {
    let Factory { robots, stock, .. } = scenario.start();
    Scenario::new(minutes)?.with_robots(robots)?.with_stock(stock)
}

impl Record {
    /// Reads this as a plan for `blueprint`.
    ///
    /// The factory starts as in `start`, unless a table has a row for minute 0. The record's length
    /// gives the horizon. If it skips minutes, or ends after other than 24 or 32, then a longer
    /// horizon can be `asked` for.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if the horizon or a row for minute 0 is past a [`Scenario`]'s limits.
    pub fn read(
        &self,
        blueprint: &Blueprint,
        start: &Scenario,
        asked: Option<u32>,
    ) -> Result<Reading, Error> {
        let mut remarks: Vec<String> = Vec::new();
        let (shift, length) = self.numbering(blueprint, start, asked, &mut remarks)?;
        let minute_of = |entry: &Entry| entry.minute.saturating_add_signed(shift);
        let mut scenario = with_minutes(self.horizon(length, asked, &mut remarks), start)?;
        if let (0, Some(robots)) = (minute_of(self.first()), self.first().robots) {
            scenario = starting_with(robots, self.first().stock, scenario, &mut remarks)?;
        }

        let (mut builds, mut mistake) = (Vec::new(), None);
        let mut factory = scenario.start();
        let names_builds = self.entries.iter().any(|entry| !entry.orders.is_empty());
        // How many rows later than its build a robot is first counted.
        let lag = usize::from(names_builds && self.counts_at_start_of_minute());
        for (index, entry) in self.entries.iter().enumerate().filter(|(_, it)| minute_of(it) > 0) {
            let minute = minute_of(entry);
            while factory.minute + 1 < minute {
                factory = factory.tick(blueprint, None).unwrap_or(factory);
            }
            let counts = self.entries.get(index + lag).and_then(|it| it.robots);
            match entry.play(counts, names_builds, blueprint, factory) {
                Ok((robot, next)) => {
                    builds.extend(robot.map(|robot| Build { minute, robot }));
                    factory = next;
                }
                Err(found) => {
                    mistake = Some(found);
                    break;
                }
            }
        }
        if mistake.is_none() {
            let factories = timeline(blueprint, &scenario, &builds).unwrap_or_default();
            let stated = self.entries.iter().map(|it| (it, factories.get(minute_of(it) as usize)));
            remarks.extend(
                stated.filter(|_| lag == 0).find_map(|(it, actual)| wrong_stock(it, actual?)),
            );
            remarks.extend(self.remark_on_earlier_counts(blueprint, &scenario, &builds));
        }
        let lines = self.entries.iter().map(|entry| (minute_of(entry), entry.line)).collect();
        Ok(Reading { scenario, builds, mistake, remarks, lines })
    }

    /// What to add to the record's own numbers to count minutes from 1, and how many minutes it
    /// then covers.
    ///
    /// A table of 25 rows may start with minute 0, and minutes 0 to 23 may mean 1 to 24. Of two
    /// such readings, the earlier stands if the first robot can be paid for in it.
    fn numbering(
        &self,
        blueprint: &Blueprint,
        start: &Scenario,
        asked: Option<u32>,
        remarks: &mut Vec<String>,
    ) -> Result<(i32, u32), Error> {
        let (first, last) = (self.first(), self.last().minute);
        let wanted = [asked, self.stated_horizon];
        let is_meant = |minutes: u32| {
            wanted.contains(&Some(minutes)) || (is_usual(minutes) && !wanted.contains(&Some(last)))
        };
        let first_build = self.entries.windows(2).find_map(|pair| {
            let robot = new_robot(pair[0].robots?, pair[1].robots?).ok()??;
            Some(Build { minute: pair[1].minute, robot })
        });
        let longest = with_minutes(1_000, start)?;
        let is_affordable = |earlier_by: u32| {
            let build = first_build.map(|it| Build { minute: it.minute - earlier_by, ..it });
            replay(blueprint, &longest, build.as_slice()).is_ok()
        };
        let stock = start.start().stock;
        let has_other_stock = Mineral::ALL
            .iter()
            .any(|&it| first.stock[it].is_some_and(|n| n != i64::from(stock[it])));
        Ok(match self.form {
            Form::Table { has_minutes: false } if is_meant(last - 1) && is_affordable(1) => {
                remarks.push(format!("The first of the {last} rows is taken as minute 0."));
                (-1, last - 1)
            }
            Form::Table { has_minutes: false } if is_meant(last - 1) => {
                remarks.push(format!(
                    "The first of the {last} rows is taken as minute 1. \
                     If it is minute 0, the first robot comes before it can be paid for."
                ));
                (0, last)
            }
            _ if first.minute > 0 => (0, last),
            Form::Log if is_meant(last + 1) || has_other_stock || !first.orders.is_empty() => {
                (1, last + 1)
            }
            Form::Table { .. } if is_meant(last + 1) && self.skipped_minute().is_none() => {
                let is_shifted = has_other_stock || !is_affordable(0);
                remarks.push(match is_shifted {
                    true => format!("Its minutes 0 to {last} are taken as 1 to {}.", last + 1),
                    false => {
                        format!("Its minute 0 is the start, and minute {} is added.", last + 1)
                    }
                });
                (i32::from(is_shifted), last + 1)
            }
            _ => (0, last),
        })
    }

    /// The horizon of a record whose last minute is `length`.
    fn horizon(&self, length: u32, asked: Option<u32>, remarks: &mut Vec<String>) -> u32 {
        let asked = asked.filter(|&minutes| minutes >= length);
        let Some(skipped) = self.skipped_minute() else {
            return asked.filter(|_| !is_usual(length)).unwrap_or(length);
        };
        let stated = self.stated_horizon.filter(|&minutes| minutes >= length);
        stated.or(asked).unwrap_or_else(|| {
            let parts = [Scenario::PART1, Scenario::PART2].map(|part| part.minutes());
            let minutes = parts.into_iter().find(|&minutes| minutes >= length).unwrap_or(length);
            remarks.push(format!(
                "Minute {skipped} is left out, so the length may not be the horizon; \
                 {minutes} minutes are assumed."
            ));
            minutes
        })
    }

    /// Whether each robot that a table's column of builds names is first counted in the next row.
    fn counts_at_start_of_minute(&self) -> bool {
        let is_counted_next = |pair: &[Entry]| {
            let counted = pair[0].robots.zip(pair[1].robots).map(|(a, b)| new_robot(a, b));
            counted == Some(Ok(pair[0].orders.first().map(|order| order.robot)))
        };
        self.entries.len() > 1 && self.entries.windows(2).all(is_counted_next)
    }

    /// Bare counts do not say whether they are taken at the end of each minute or at its start. If
    /// the second reading is legal too and gives more geodes, says so.
    fn remark_on_earlier_counts(
        &self,
        blueprint: &Blueprint,
        scenario: &Scenario,
        builds: &[Build],
    ) -> Option<String> {
        let is_bare = |it: &Entry| it.orders.is_empty() && it.stock == [None; 4];
        let earlier: Vec<Build> =
            builds.iter().map(|&it| Build { minute: it.minute - 1, ..it }).collect();
        let geodes = |builds: &[Build]| Some(replay(blueprint, scenario, builds).ok()?.geodes());
        let more = geodes(&earlier).filter(|&more| Some(more) > geodes(builds))?;
        (self.form != Form::Log && self.entries.iter().all(is_bare)).then(|| {
            format!(
                "The counts are read as those at the end of each minute. \
                 If they are those at its start, the plan opens {more} geodes."
            )
        })
    }
}

impl Entry {
    /// The robot built in this minute, and the `factory` after it. In a table, `counts` are
    /// the robots at the end of the minute, which must agree with the row's build if the table
    /// `names_builds`.
    fn play(
        &self,
        counts: Option<[i64; 4]>,
        names_builds: bool,
        blueprint: &Blueprint,
        factory: Factory,
    ) -> Result<(Option<Mineral>, Factory), Mistake> {
        let order = self.orders.first();
        let mut robot = order.map(|order| order.robot);
        let mistake = |line: usize, robot: Option<Mineral>, cause: String| Mistake {
            minute: factory.minute + 1,
            line,
            robot,
            cause,
        };
        let line = order.map_or(self.line, |order| order.line);
        if let Some(after) = counts {
            let before = factory.robots.map(i64::from);
            let change = || format!("the robots go from {} to {}", list(before), list(after));
            let counted = new_robot(before, after)
                .map_err(|rule| mistake(line, None, format!("{}, but {rule}", change())))?;
            if counted != robot && names_builds {
                let named = robot.map_or("no", Mineral::name);
                let cause = format!("the row builds {named} robot, but {}", change());
                return Err(mistake(line, robot, cause));
            }
            robot = counted;
        }
        if let Some(&Order { robot, paid: Some(paid), .. }) = order
            && paid != blueprint.cost(robot)
        {
            let (id, cost) = (blueprint.id(), amounts(blueprint.cost(robot)));
            let cause = format!("it spends {}, but costs {cost} in blueprint {id}", amounts(paid));
            return Err(mistake(line, Some(robot), cause));
        }
        let next =
            factory.tick(blueprint, robot).map_err(|it| mistake(line, robot, it.to_string()))?;
        match self.orders.get(1) {
            Some(second) => {
                let cause = "the factory builds one robot a minute, and this is the second";
                Err(mistake(second.line, Some(second.robot), cause.into()))
            }
            None => Ok((robot, next)),
        }
    }
}

/// `scenario` with the `robots` and `stock` of a table's row for minute 0.
fn starting_with(
    robots: [i64; 4],
    stock: [Option<i64>; 4],
    scenario: Scenario,
    remarks: &mut Vec<String>,
) -> Result<Scenario, Error> {
    let (old, amount) = (scenario.start(), |it: i64| u32::try_from(it).unwrap_or(u32::MAX));
    let amounts = Mineral::ALL.map(|it| stock[it].map_or(old.stock[it], amount));
    let new = scenario.with_robots(robots.map(amount))?.with_stock(amounts)?;
    // In a table of bare counts, an unusual start may well be a typing mistake.
    if new != scenario && stock == [None; 4] {
        remarks.push(format!("It starts with the robots {} of its minute 0.", list(robots)));
    }
    Ok(new)
}

/// Says so if `entry` gives another stock than the `actual` factory has.
fn wrong_stock(entry: &Entry, actual: &Factory) -> Option<String> {
    Mineral::ALL.into_iter().find_map(|mineral| {
        let stated = entry.stock[mineral].filter(|&it| it != i64::from(actual.stock[mineral]))?;
        Some(format!(
            "Minute {} (line {}) is said to end with {stated} {mineral}, but the builds leave {}.",
            actual.minute, entry.line, actual.stock[mineral]
        ))
    })
}

/// `1,0,0,0`.
fn list(numbers: [i64; 4]) -> String {
    numbers.map(|number| number.to_string()).join(",")
}

/// `3 ore and 14 clay`.
fn amounts(amounts: [u32; 4]) -> String {
    let shown = Mineral::ALL.into_iter().filter(|&it| it == Mineral::Ore || amounts[it] > 0);
    shown.map(|it| format!("{} {it}", amounts[it])).collect::<Vec<String>>().join(" and ")
}
