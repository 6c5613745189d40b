//! Plans that are kept minute by minute: as a log in the puzzle's sentences, or as a table of robot
//! counts.
//!
//! [`parse`] finds them among a text's notes, and [`Record::read`] turns one into builds.
//!
//! ```
//! let blueprint = geodes::Blueprint::new(1, [4, 2, 3, 14, 2, 7])?;
//! let records = geodes::records::parse("1,0,0,0 \n 1,0,0,0 \n 1,1,0,0 \n 1,1,0,0")?;
//! let reading = records[0].read(&blueprint, &geodes::Scenario::PART1, None)?;
//! assert_eq!((reading.scenario.minutes(), reading.builds[0].to_string()), (4, "3 clay".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod headings;
mod log;
mod reading;
mod table;
mod words;

use std::ops::RangeInclusive;

use puzzle_kit::text::numbered_lines;
pub use reading::{Mistake, Reading};

use crate::{Mineral, ParseError};

const MAX_RECORDS: usize = 100_000;

/// One log or table, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The id of the blueprint that the text names for it, if any.
    pub blueprint: Option<u32>,
    /// The minutes that a title above it gives, such as `Part 2` or `40 minutes`.
    stated_horizon: Option<u32>,
    form: Form,
    /// At least one, by rising minute.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Log,
    /// A table, with or without a column for the minute.
    Table {
        has_minutes: bool,
    },
}

/// What a record says about one minute.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Entry {
    /// Its number in the record. The rows of a table without minutes are numbered from 1.
    minute: u32,
    line: usize,
    orders: Vec<Order>,
    /// The robots at the end of the minute, in a table.
    robots: Option<[i64; 4]>,
    /// The robot that is said to be ready, in a log.
    ready: Option<Order>,
    /// What the robots are said to collect in the minute, in a log.
    collected: [u32; 4],
    /// The stock at the end of the minute, as far as it is given.
    stock: [Option<i64>; 4],
}

/// A robot that a record says is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Order {
    robot: Mineral,
    /// What is said to be spent on it.
    paid: Option<[u32; 4]>,
    line: usize,
}

/// Reads every log and table in `text`, in order. There are none if it has only other text.
///
/// # Errors
///
/// If a log or table is malformed, or if the text has more than 100,000 of them or
/// 1,000,000 minutes in all.
pub fn parse(text: &str) -> Result<Vec<Record>, ParseError> {
    let tally = &mut Tally(0);
    let logs = log::logs(text, tally)?;
    // The numbers in a log's sentences are no rows, however regular they look.
    let lines = numbered_lines(text).filter(|&(line, _)| !overlaps(&logs.formal, line..=line));
    let tables = table::tables(text, lines, tally)?;
    if let Some(error) = logs.undated.filter(|_| tables.is_empty()) {
        return Err(error);
    }
    // A log may show the counts under each heading, and a table may have notes on what is built.
    // Either is one plan, so only the more reliable reading of those lines is kept.
    let mut records = logs.formal;
    for mut others in [tables, logs.informal] {
        others.retain(|other| !overlaps(&records, other.lines()));
        records.extend(others);
        records.sort_by_key(|record| *record.lines().start());
    }
    if let Some(extra) = records.get(MAX_RECORDS) {
        let line = numbered_lines(text).find(|(number, _)| number == extra.lines().start());
        let message = format!("this is past the limit of {MAX_RECORDS} plans in a file");
        return Err(ParseError::at(text, line.map_or(text, |(_, line)| line), message));
    }
    headings::apply(text, &mut records);
    Ok(records)
}

/// Whether any of `records`, which are in the order of the text, has one of these `lines`.
fn overlaps(records: &[Record], lines: RangeInclusive<usize>) -> bool {
    let next = records.partition_point(|it| it.lines().end() < lines.start());
    records.get(next).is_some_and(|it| it.lines().start() <= lines.end())
}

impl Record {
    /// The lines of its first minute and of its last, counted from 1.
    #[must_use]
    pub fn lines(&self) -> RangeInclusive<usize> {
        self.first().line..=self.last().line
    }

    fn first(&self) -> &Entry {
        &self.entries[0]
    }

    fn last(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    fn last_mut(&mut self) -> &mut Entry {
        let last = self.entries.len() - 1;
        &mut self.entries[last]
    }

    /// The first minute that has no entry, although a later one has.
    fn skipped_minute(&self) -> Option<u32> {
        let expected = self.first().minute.min(1)..;
        expected.zip(&self.entries).find(|(minute, it)| it.minute != *minute).map(|it| it.0)
    }
}

/// Adds `entry` to the last of `records`, or to a new record if the minutes start again.
fn append(
    records: &mut Vec<Record>,
    form: Form,
    entry: Entry,
    is_after_title: bool,
) -> Result<(), String> {
    const MAX_MINUTE: u32 = 1_001;
    if entry.minute > MAX_MINUTE {
        return Err("this minute is past the limit of 1000".into());
    }
    if let Some(record) = records.last_mut() {
        let (minute, last) = (entry.minute, record.last().minute);
        if minute > last {
            record.entries.push(entry);
            return Ok(());
        }
        // A record that lists only the minutes with a build can start at any minute.
        let is_next_sparse_record = record.first().minute > 1 && 2 * minute < last;
        if minute > 1 && !is_after_title && !is_next_sparse_record {
            return Err(format!(
                "minute {minute} comes after minute {last}; the minutes must rise, \
                 or start again at 1 for another plan"
            ));
        }
    }
    records.push(Record { blueprint: None, stated_horizon: None, form, entries: vec![entry] });
    Ok(())
}

/// The robot by which the counts `after` exceed those `before`, or the rule that the change breaks.
fn new_robot(before: [i64; 4], after: [i64; 4]) -> Result<Option<Mineral>, &'static str> {
    if Mineral::ALL.iter().any(|&it| after[it] < before[it]) {
        return Err("robots are never lost");
    }
    match Mineral::ALL.iter().map(|&it| after[it] - before[it]).sum::<i64>() {
        0 | 1 => Ok(Mineral::ALL.into_iter().find(|&it| after[it] > before[it])),
        _ => Err("the factory builds one robot a minute"),
    }
}

/// Counts the minutes in a text, to keep the memory for them within a limit.
struct Tally(usize);

impl Tally {
    /// Counts the minute `at` this place in `text`.
    fn count(&mut self, text: &str, at: &str) -> Result<(), ParseError> {
        const MAX_ENTRIES: usize = 1_000_000;
        self.0 += 1;
        match self.0 > MAX_ENTRIES {
            true => {
                let message = format!("this is past the limit of {MAX_ENTRIES} minutes in a file");
                Err(ParseError::at(text, at, message))
            }
            false => Ok(()),
        }
    }
}
