//! Logs: a heading for each minute, and under it sentences on what happens.
//!
//! ```text
//! == Minute 3 ==
//! Spend 2 ore to start building a clay-collecting robot.
//! 1 ore-collecting robot collects 1 ore; you now have 1 ore.
//! The new clay-collecting robot is ready; you now have 1 of them.
//! ```

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::space0;
use nom::combinator::opt;
use nom::multi::{fold_many_m_n, many_m_n};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use puzzle_kit::text::{is_blank, is_line_end, numbered_lines, span_of};

use super::headings::is_title;
use super::words::{MINUTE_WORDS, is_any, keyword, mineral, mineral_named, number, word, words};
use super::{Entry, Form, Order, Record, Tally};
use crate::{Mineral, ParseError};

/// A second robot in one minute is illegal, so a third adds nothing to the verdict.
const MAX_ORDERS: usize = 2;

/// How a log says that a robot is built, from the vaguest way to the puzzle's own. Only the
/// clearest way that a log uses counts. Sentences in the other ways are its notes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    /// `Build a clay robot`, or `I spent 2 ore on a clay robot`
    Informal,
    /// `The new clay-collecting robot is ready`
    Ready,
    /// `Spend 2 ore to start building a clay-collecting robot`
    Spend,
}

enum Statement {
    /// A minute's heading, and whether it stands between `==` as in the puzzle.
    Minute(u32, bool),
    /// A line such as `Blueprint 2`.
    Title,
    /// A robot, with what is spent on it if the sentence says so.
    Builds(Wording, Mineral, Option<[u32; 4]>),
    /// `… robots collect 2 clay`
    Collects(Mineral, u32),
    /// `you now have 3 ore`
    Stock(Mineral, u32),
    /// A `Spend` sentence that names no robot.
    Unfinished,
}

/// The logs in a text.
#[derive(Default)]
pub struct Logs {
    /// Those that build robots in the puzzle's sentences.
    pub formal: Vec<Record>,
    /// The others. They may be no more than a table's minutes and notes.
    pub informal: Vec<Record>,
    /// The refusal of a `Spend` sentence, if the text has no minute headings at all.
    pub undated: Option<ParseError>,
}

/// The logs in `text`. Their headings say `Minute`. If `Spend` sentences have no such headings, then
/// another word for it will do, as in `t=3`.
pub fn logs(text: &str, tally: &mut Tally) -> Result<Logs, ParseError> {
    let logs = logs_headed("minute", text, tally)?;
    let other_word = |(_, line): (usize, &str)| {
        let (first_word, _) = (word, number).parse(line).ok()?.1;
        MINUTE_WORDS.iter().find(|it| it.eq_ignore_ascii_case(first_word))
    };
    match logs.undated.as_ref().and_then(|_| numbered_lines(text).find_map(other_word)) {
        Some(minute_word) => logs_headed(minute_word, text, tally),
        None => Ok(logs),
    }
}

fn logs_headed(minute_word: &str, text: &str, tally: &mut Tally) -> Result<Logs, ParseError> {
    let mut headings: Vec<(u32, bool)> = Vec::new();
    let (mut has_sentences, mut first_spend) = (false, None);
    for (_, at, statement) in statements(text, minute_word) {
        match statement {
            Statement::Minute(minute, is_ruled) => {
                tally.count(text, at)?;
                headings.push((minute, is_ruled));
            }
            Statement::Title => {}
            Statement::Builds(Wording::Spend, ..) if first_spend.is_none() => {
                (has_sentences, first_spend) = (true, Some(at));
            }
            _ => has_sentences = true,
        }
    }
    if headings.is_empty() || !has_sentences {
        let message = "this does not say in which minute the robot is built; \
                       put a heading such as `== Minute 3 ==` above it";
        let undated = first_spend.map(|at| ParseError::at(text, at, message));
        return Ok(Logs { undated, ..Logs::default() });
    }

    let mut is_real_heading = real_headings(&headings);
    let (mut records, mut wordings): (Vec<Record>, Vec<Wording>) = (Vec::new(), Vec::new());
    let mut is_after_title = false;
    for (line, at, statement) in statements(text, minute_word) {
        match (statement, records.last_mut().zip(wordings.last_mut())) {
            (Statement::Title, _) => is_after_title = true,
            (Statement::Minute(minute, _), _) if is_real_heading.next() == Some(true) => {
                let entry = Entry { minute, line, ..Entry::default() };
                super::append(&mut records, Form::Log, entry, std::mem::take(&mut is_after_title))
                    .map_err(|cause| ParseError::at(text, at, cause))?;
                wordings.resize(records.len(), Wording::Informal);
            }
            // Below a title, these belong to whatever comes next, not to the last minute.
            (
                Statement::Builds(Wording::Informal, ..)
                | Statement::Collects(..)
                | Statement::Stock(..),
                _,
            ) if is_after_title => {}
            (Statement::Builds(how, robot, paid), Some((log, wording))) => {
                let order = Order { robot, paid, line };
                if how == Wording::Ready {
                    log.last_mut().ready = Some(order);
                }
                if how > *wording {
                    *wording = how;
                    log.entries.iter_mut().for_each(|entry| entry.orders.clear());
                }
                let orders = &mut log.last_mut().orders;
                orders.extend((how == *wording && orders.len() < MAX_ORDERS).then_some(order));
            }
            (Statement::Collects(mineral, amount), Some((log, _))) => {
                log.last_mut().collected[mineral] = amount;
            }
            (Statement::Stock(mineral, amount), Some((log, _))) => {
                log.last_mut().stock[mineral] = Some(amount.into());
            }
            (Statement::Unfinished, Some(_)) => {
                let message = "expected a sentence such as `Spend 2 ore to start building a clay \
                               robot`, for an ore, clay, obsidian or geode robot";
                return Err(ParseError::at(text, at, message));
            }
            _ => {}
        }
    }
    let mut logs = Logs::default();
    for (mut record, wording) in records.into_iter().zip(wordings) {
        let entries = &mut record.entries;
        if entries.iter().all(|it| it.orders.is_empty()) {
            order_by_harvest(entries);
        } else if entries.iter().all(|it| it.orders.is_empty() || it.ready.is_some()) {
            // Every robot is ready in the minute of its `Spend` sentence, so one that is ready in
            // another minute has only lost that sentence.
            let unordered = entries.iter_mut().filter(|it| it.orders.is_empty());
            unordered.for_each(|it| it.orders.extend(it.ready));
        }
        if wording > Wording::Informal { &mut logs.formal } else { &mut logs.informal }
            .push(record);
    }
    Ok(logs)
}

/// Fills in the builds of a log that names none. If one more of a mineral is collected than in the
/// minute before, its robot was built in that minute.
fn order_by_harvest(entries: &mut [Entry]) {
    for next in 1..entries.len() {
        let (after, entry) = (entries[next].collected, &mut entries[next - 1]);
        let (before, line) = (entry.collected, entry.line);
        let new_robots = Mineral::ALL.into_iter().flat_map(|robot| {
            (before[robot]..after[robot]).map(move |_| Order { robot, paid: None, line })
        });
        if before != [0; 4] {
            entry.orders.extend(new_robots.take(MAX_ORDERS));
        }
    }
}

/// For each of `headings`, which are minutes with or without `==`, whether it is no note.
///
/// Where the puzzle's `==` is used, a line such as `Minute 5: too late` is a note, unless it is one
/// of several such lines that count from the first minute.
fn real_headings(headings: &[(u32, bool)]) -> impl Iterator<Item = bool> {
    let is_any_ruled = headings.iter().any(|&(_, is_ruled)| is_ruled);
    headings.chunk_by(|a, b| a.1 == b.1 && a.0 < b.0).flat_map(move |run| {
        let (first_minute, is_ruled) = run[0];
        let is_real = is_ruled || !is_any_ruled || (run.len() > 2 && first_minute <= 1);
        std::iter::repeat_n(is_real, run.len())
    })
}

/// Every statement in `text`, with its line's number and its first word.
fn statements<'a>(
    text: &'a str,
    minute_word: &str,
) -> impl Iterator<Item = (usize, &'a str, Statement)> {
    let starts = numbered_lines(text).flat_map(|(number, line)| {
        words(line).enumerate().map(move |(index, word)| (number, line, index, word))
    });
    // A sentence may run on into the next lines, so this is how far the last one got.
    let mut read = 0;
    starts.filter_map(move |(number, line, index, word)| {
        let start = span_of(word, text).start;
        if start < read {
            return None;
        }
        if index == 0 && is_title(line) {
            return Some((number, word, Statement::Title));
        }
        let (earlier, after) = (&text[..start], &text[start + word.len()..]);
        let before = line[..span_of(word, line).start].trim_end_matches(is_blank);
        let (rest, statement) = if is_any(word, &[minute_word]) {
            // A line may have a tag such as `[DEBUG]` or `Blueprint 2,` in front.
            let starts_line = index == 0 || (index == 1 && !before.ends_with(char::is_alphabetic));
            heading(earlier, after, starts_line).map(|(rest, heading)| (rest, Some(heading)))?
        } else {
            sentence(before, word, after)?
        };
        read = text.len() - rest.len();
        Some((number, word, statement?))
    })
}

/// The heading whose word `Minute` stands between the texts `earlier` and `after`, and the rest.
fn heading<'a>(earlier: &str, after: &'a str, starts_line: bool) -> Option<(&'a str, Statement)> {
    let (rest, minute) = number(after).ok()?;
    // A wrapped heading may have its `==` on another line.
    let has_rule =
        |gap: Option<&str>| gap.is_some_and(|it| it.split(is_blank).any(|it| it == "=="));
    let is_ruled = earlier.trim_end_matches([' ', '\t']).ends_with("==")
        || (has_rule(earlier.rsplit(char::is_alphanumeric).next())
            && has_rule(rest.split(char::is_alphanumeric).next()));
    // Without `==`, the number must be in the same line, and the line must not go on like
    // `Minute 5 was a mistake`.
    let next = rest.trim_start_matches([' ', '\t']);
    let is_note = next.starts_with(char::is_alphabetic)
        && alt((keyword(&["of", "spend"]), keyword(BUILD_WORDS))).parse(next).is_err();
    let is_plain =
        starts_line && !is_note && !after[..after.len() - rest.len()].contains(is_line_end);
    (is_ruled || is_plain).then_some((rest, Statement::Minute(minute, is_ruled)))
}

/// The sentence that begins with the word `first`, between the text `before` it in its line and the
/// text `after` it, and the rest. The statement is `None` if it only talks about building.
fn sentence<'a>(before: &str, first: &str, after: &'a str) -> Option<(&'a str, Option<Statement>)> {
    let mut earlier_words = before.rsplit(is_blank);
    let starts_sentence =
        !before.ends_with(char::is_alphabetic) || first.starts_with(char::is_uppercase);
    // `We could also spend 2 ore …` is a note, and `We spend 2 ore …` is not.
    let mut is_done = || {
        starts_sentence || earlier_words.next().is_some_and(|it| is_any(it, &["we", "i", "you"]))
    };
    let parsed = if is_any(first, &["spend", "spends", "spent", "spending"]) {
        let (rest, paid) = amounts(after).ok()?;
        let is_formal = starts_sentence && is_any(first, &["spend"]);
        let how = if is_formal { Wording::Spend } else { Wording::Informal };
        let order = |robot: Mineral| is_done().then_some(Statement::Builds(how, robot, Some(paid)));
        (robot.map(order).parse(rest)).or(Ok((rest, is_formal.then_some(Statement::Unfinished))))
    } else if is_any(first, &["start"]) {
        // This is the end of a `Spend` sentence whose beginning is mistyped.
        earlier_words.nth(1).and_then(mineral_named).filter(|_| before.ends_with(" to"))?;
        let order = |robot: Mineral| Some(Statement::Builds(Wording::Spend, robot, None));
        preceded(keyword(&["building"]), robot).map(order).parse(after)
    } else if is_any(first, &["new"]) {
        let ready = (opt(keyword(&["collecting", "cracking"])), word, keyword(&["is"]), word);
        let order = |robot: Mineral| Some(Statement::Builds(Wording::Ready, robot, None));
        terminated(mineral, ready).map(order).parse(after)
    } else if is_any(first, BUILD_WORDS) {
        robot
            .map(|robot| is_done().then_some(Statement::Builds(Wording::Informal, robot, None)))
            .parse(after)
    } else if is_any(first, &["collect", "collects", "collected", "crack", "cracks", "cracked"]) {
        (number, mineral)
            .map(|(amount, mineral)| Some(Statement::Collects(mineral, amount)))
            .parse(after)
    } else if is_any(first, &["now"]) {
        (keyword(&["have"]), number, opt(keyword(&["open"])), mineral)
            .map(|(_, amount, _, mineral)| Some(Statement::Stock(mineral, amount)))
            .parse(after)
    } else {
        return None;
    };
    parsed.ok()
}

const BUILD_WORDS: &[&str] =
    &["build", "builds", "building", "built", "buy", "buying", "bought", "make", "making", "made"];

/// `3 ore and 14 clay`, as an amount of each mineral.
fn amounts(input: &str) -> IResult<&str, [u32; 4]> {
    let amount = (opt(keyword(&["and"])), number, mineral);
    let add = |mut paid: [u32; 4], (_, amount, mineral): (_, u32, Mineral)| {
        paid[mineral] = amount;
        paid
    };
    fold_many_m_n(1, 4, amount, || [0; 4], add).parse(input)
}

/// The end of a sentence such as `… to start building a clay robot`, up to the robot's mineral.
fn robot(input: &str) -> IResult<&str, Mineral> {
    const LINKS: &[&str] =
        &["to", "on", "for", "start", "a", "an", "n", "one", "the", "new", "another"];
    let link = alt((keyword(LINKS), keyword(BUILD_WORDS), preceded(space0, tag("1"))));
    preceded(many_m_n(0, 6, link), mineral).parse(input)
}
