//! What the text around a log or table says about it: its blueprint, and its part or minutes.

use nom::Parser;
use nom::combinator::opt;
use puzzle_kit::text::{numbered_lines, span_of};

use super::Record;
use super::words::{is_any, keyword, number, words};
use crate::Scenario;

/// How a line names a blueprint, from the weakest sign that its plan follows to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    /// `… unlike blueprint 2 …`
    InSentence,
    /// `Blueprint 2: Each ore robot costs …`
    PriceList,
    /// `Blueprint 2`, or `Part 1, blueprint 2: 12 geodes`
    Heading,
}

/// The first blueprint that `line` names.
fn mention(line: &str) -> Option<(Mention, u32)> {
    let (before, word) =
        words(line).enumerate().find(|(_, word)| is_any(word, &["blueprint", "bp"]))?;
    let after = &line[span_of(word, line).end..];
    let (rest, (_, id)) = (opt(keyword(&["id", "no", "number"])), number).parse(after).ok()?;
    let mention = if keyword(&["each"])(rest).is_ok() {
        Mention::PriceList
    } else if before == 0 || (before == 1 && starts_with_horizon(line)) {
        Mention::Heading
    } else {
        Mention::InSentence
    };
    Some((mention, id))
}

/// Whether `line` begins like `Part 2` or `40 minutes`.
fn starts_with_horizon(line: &str) -> bool {
    (keyword(&["part"]), number).parse(line).is_ok()
        || (number, keyword(&["minute", "minutes"])).parse(line).is_ok()
}

/// The minutes that `line` gives a plan, as in `Part 2` or `40 minutes`.
fn horizon(line: &str) -> Option<u32> {
    words(line).find_map(|word| {
        let span = span_of(word, line);
        if is_any(word, &["part"]) {
            match number(&line[span.end..]).ok()?.1 {
                1 => Some(Scenario::PART1.minutes()),
                2 => Some(Scenario::PART2.minutes()),
                _ => None,
            }
        } else if is_any(word, &["minute", "minutes"]) {
            line[..span.start].trim_end().rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        } else {
            None
        }
    })
}

/// Whether `line` is a title that begins another plan, such as `Blueprint 2` or `Part 2`.
pub fn is_title(line: &str) -> bool {
    mention(line).is_some_and(|(mention, _)| mention > Mention::InSentence)
        || (keyword(&["part"]), number).parse(line).is_ok()
}

/// What the lines between two records say.
#[derive(Clone, Copy, Default)]
struct Between {
    /// The strongest mention, and of equally strong ones the last.
    blueprint: Option<(Mention, u32)>,
    price_lists: usize,
    horizon: Option<u32>,
}

impl Between {
    fn read(&mut self, line: &str) {
        if let Some(mut new) = mention(line) {
            // `Blueprint 1: 9 geodes` may be the result of the plan above, so any later mention wins.
            let is_result = words(line).any(|word| is_any(word, &["geodes", "quality"]));
            if new.0 == Mention::Heading && is_result && !starts_with_horizon(line) {
                new.0 = Mention::InSentence;
            }
            self.price_lists += usize::from(new.0 == Mention::PriceList);
            // Several price lists are a copy of the input, and single out none of its blueprints.
            if new.0 == Mention::PriceList && self.price_lists > 1 {
                self.blueprint = self.blueprint.filter(|old| old.0 != Mention::PriceList);
            } else if self.blueprint.is_none_or(|old| old.0 <= new.0) {
                self.blueprint = Some(new);
            }
        }
        self.horizon = horizon(line).or(self.horizon);
    }
}

/// Gives each of `records`, which are in the order of `text`, what the lines above it say. A
/// blueprint or a horizon holds until another is named.
pub fn apply(text: &str, records: &mut [Record]) {
    let mut gaps = vec![Between::default(); records.len() + 1];
    let mut next = 0;
    for (number, line) in numbered_lines(text) {
        next += records[next..].iter().take_while(|it| *it.lines().end() < number).count();
        if records.get(next).is_none_or(|record| number <= *record.lines().start()) {
            gaps[next].read(line);
        }
    }
    // Some programs name the blueprint only with its result, below each log.
    let is_named_below = records.len() > 1
        && gaps[0].blueprint.is_none()
        && gaps[1..].iter().all(|gap| gap.blueprint.is_some());
    let (mut blueprint, mut horizon) = (None, None);
    for (record, around) in records.iter_mut().zip(gaps.windows(2)) {
        blueprint = around[usize::from(is_named_below)].blueprint.map(|(_, id)| id).or(blueprint);
        horizon = around[0].horizon.or(horizon);
        (record.blueprint, record.stated_horizon) = (record.blueprint.or(blueprint), horizon);
    }
}
