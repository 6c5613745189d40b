//! Reading plan text: lines that say what is asked, and one step a line.

use nom::Parser;
use nom::combinator::verify;
use nom::multi::many_m_n;
use nom::sequence::preceded;
use puzzle_kit::ParseError;
use puzzle_kit::text::{is_blank, lines, numbered_lines};
use puzzle_kit::words::{end, number, word};

use super::steps::{Claim, Claims, MAX_PARTS, Steps};
use crate::puzzles::{self, PUZZLES};
use crate::question::Variant;

/// The most moves that one part may have.
pub const MAX_MOVES: usize = 10_000;
/// Reading a setting stops after this many numbers, which is more than any takes.
const MAX_WORDS: usize = 7;

/// Reads `text`, a slice of `source`. Each `part` or `minutes` line after the first starts another
/// plan.
pub fn parse<S: Steps>(source: &str, text: &str) -> Result<Claims<S>, ParseError> {
    let forms = || PUZZLES.iter().filter_map(|puzzle| puzzle.steps.as_ref());
    let (mut claims, mut claim) = (Vec::new(), Claim::<S>::default());
    for (number, whole_line) in numbered_lines(text) {
        let (whole_line, line) = (whole_line.trim_matches(is_blank), without_comment(whole_line));
        // A line that starts with `$ ` is the command that printed the plan.
        if end(line).is_ok() || line.starts_with("$ ") {
            continue;
        }
        if let Some(said) = variant_in(source, line)? {
            if said.names_question() && claim.variant.names_question() {
                claims.push(std::mem::take(&mut claim));
            }
            if claims.len() == MAX_PARTS {
                return Err(past_limit(source, line));
            }
            claim.variant.part = said.part.or(claim.variant.part);
            claim.variant.settings.extend(said.settings);
        } else if !claim.steps.add_line(source, line)? {
            claim.foreign = Some(forms().find(|form| (form.is_step)(line)).ok_or_else(|| {
                let examples: Vec<&str> = forms().map(|form| form.example).collect();
                ParseError::at(source, whole_line, format!("expected {}", examples.join(", or ")))
            })?);
        }
        if claim.line == 0 {
            claim.line = number;
        }
    }
    claims.push(claim);
    Ok(claims)
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_matches(is_blank)
}

/// Whether any line of `text` is a step, so that the text is meant as plan text.
pub fn has_a_step<S: Steps>(text: &str) -> bool {
    lines(text).map(without_comment).any(|line| {
        let mut steps = S::default();
        steps.add_line(line, line).is_ok() && !steps.is_empty()
    })
}

/// The part or the setting that `line` gives, if it gives one.
fn variant_in(source: &str, line: &str) -> Result<Option<Variant>, ParseError> {
    let mut variant = Variant::default();
    if let Some(words) = words_after("part", line) {
        let [part @ ("1" | "2")] = words[..] else {
            return Err(ParseError::at(source, line, "expected `part 1` or `part 2`"));
        };
        variant.part = part.parse().ok();
        return Ok(Some(variant));
    }
    for setting in puzzles::settings() {
        if let Some(numbers) = numbers_after(setting.name, setting.count, source, line)? {
            variant.settings.insert(setting.name, numbers);
            return Ok(Some(variant));
        }
    }
    Ok(None)
}

/// The numbers in `line`, if it starts with `keyword`. There must be `count` of them, if that is given.
pub fn numbers_after(
    keyword: &str,
    count: Option<usize>,
    source: &str,
    line: &str,
) -> Result<Option<Vec<u32>>, ParseError> {
    let Some(words) = words_after(keyword, line) else { return Ok(None) };
    let numbers: Vec<u32> = words.iter().map(|it| number(source, it)).collect::<Result<_, _>>()?;
    match count.filter(|&count| count != numbers.len()) {
        None => Ok(Some(numbers)),
        Some(1) => Err(ParseError::at(source, line, "expected 1 number in this line")),
        Some(n) => Err(ParseError::at(source, line, format!("expected {n} numbers in this line"))),
    }
}

fn words_after<'a>(keyword: &str, line: &'a str) -> Option<Vec<&'a str>> {
    let keyword = verify(word, |first: &str| first.eq_ignore_ascii_case(keyword));
    Some(preceded(keyword, many_m_n(0, MAX_WORDS, word)).parse(line).ok()?.1)
}

pub fn past_limit(source: &str, line: &str) -> ParseError {
    let message =
        format!("this is past the limit of {MAX_PARTS} parts, or {MAX_MOVES} moves in one");
    ParseError::at(source, line, message)
}
