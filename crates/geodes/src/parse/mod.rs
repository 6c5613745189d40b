//! From text to blueprints.

mod grammar;

use std::collections::HashSet;

use puzzle_kit::text::{is_blank, is_line_end, lines, quote};

use crate::{Blueprint, ParseError};
use grammar::{Expected, Failure, blanks, blueprint, heading, is_blueprint_text, unknown_robot};

/// Reads every blueprint in `text`.
///
/// Letter case, white space, line ends and other text around the blueprints make no difference. A
/// line that looks like part of a blueprint and is malformed is an error, so that a typing mistake
/// is never skipped.
///
/// # Errors
///
/// If there is no blueprint, one is malformed or past the limits, or two have the same id.
pub fn parse(text: &str) -> Result<Vec<Blueprint>, ParseError> {
    const USUAL_LINE_LEN: usize = 150;
    let mut blueprints: Vec<Blueprint> = Vec::with_capacity(text.len() / USUAL_LINE_LEN + 1);
    // While the ids rise, none can be a repeat. The set is built only once one is out of order.
    let mut seen_ids: Option<HashSet<u32>> = None;
    let mut rest = blanks(text.as_bytes());
    while !rest.is_empty() {
        let here = tail(text, rest);
        match blueprint(rest) {
            Ok((after, next)) => {
                if seen_ids.is_some() || blueprints.last().is_some_and(|last| last.id >= next.id) {
                    let ids = seen_ids
                        .get_or_insert_with(|| blueprints.iter().map(Blueprint::id).collect());
                    if !ids.insert(next.id) {
                        return Err(repeated_id(text, here, next.id));
                    }
                }
                blueprints.push(next);
                rest = after;
            }
            Err(error) => {
                let line = here.split(is_line_end).next().unwrap_or(here);
                if let nom::Err::Error(failure) = error
                    && is_faulty_blueprint(line, here, !blueprints.is_empty())
                {
                    return Err(describe(text, failure));
                }
                rest = &rest[line.len()..];
            }
        }
        rest = blanks(rest);
    }
    match blueprints.is_empty() {
        true => Err(ParseError::nothing_found(text, "blueprint")),
        false => Ok(blueprints),
    }
}

/// The first line of `text` that looks like part of a blueprint, well formed or not.
#[must_use]
pub fn recognise(text: &str) -> Option<&str> {
    lines(text).find(|line| is_blueprint_text(line))
}

/// The unread bytes `rest`, as a slice of `text`.
fn tail<'a>(text: &'a str, rest: &[u8]) -> &'a str {
    text.get(text.len() - rest.len()..).unwrap_or_default()
}

/// Whether `line`, which is the first line of `rest` and does not parse, is a faulty blueprint
/// rather than other text. That includes a file that is cut off within the word `Blueprint`.
fn is_faulty_blueprint(line: &str, rest: &str, after_others: bool) -> bool {
    let last = rest.trim_end_matches(is_blank);
    let cut_off =
        "blueprint".get(..last.len()).is_some_and(|start| start.eq_ignore_ascii_case(last));
    is_blueprint_text(line) || (after_others && cut_off)
}

#[cold]
fn repeated_id(text: &str, here: &str, id: u32) -> ParseError {
    let len = heading(here.as_bytes()).map_or(0, |(rest, _)| here.len() - rest.len());
    ParseError::at(
        text,
        &here[..len],
        format!("there is already a blueprint {id}; each needs its own id"),
    )
}

#[cold]
fn describe(text: &str, Failure { rest, expected }: Failure) -> ParseError {
    let wanted = match expected {
        Expected::Phrase(words) => format!("`{words}`"),
        Expected::Number(what, most) => format!("{what}, a whole number from 0 to {most}"),
    };
    let rest = tail(text, rest);
    if let Some(name) = unknown_robot(rest) {
        let message = format!(
            "there are only ore, clay, obsidian and geode robots, but this is a {} robot",
            quote(name)
        );
        return ParseError::at(text, name, message);
    }
    let found = rest.split(is_blank).next().unwrap_or(rest);
    // If the text ends or the next blueprint starts, the fault lies where this one broke off.
    if rest.is_empty() || heading(rest.as_bytes()).is_ok() {
        let end = text[..text.len() - rest.len()].trim_end_matches(is_blank).len();
        return ParseError::new(
            text,
            end..end,
            format!("the blueprint breaks off here: expected {wanted}"),
        );
    }
    ParseError::at(text, found, format!("expected {wanted}, but found {}", quote(found)))
}
