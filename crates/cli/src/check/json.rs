//! Reading back the JSON lines of `solve --json`.

use std::borrow::Cow;
use std::path::Path;

use arrayvec::ArrayVec;
use puzzle_kit::Puzzle;
use puzzle_kit::text::{is_blank, quote};

use super::object::{Fields, Object, locate, not_a_plan};
use super::steps::{Claim, Claims, MAX_PARTS, Steps};
use crate::failure::{Failure, Result};
use crate::file_name::{Choice, FileName};
use crate::json::FORMAT;
use crate::puzzles::{self, PUZZLES};
use crate::question::{HORIZON, Setting, Settings, Variant};

/// The plans in the JSON lines of `source` that are for the input `file`. If there are such lines,
/// also returns the text around them, with its line numbers unchanged.
///
/// A line may be pretty-printed, and may stand in an array, a quote, a comment or other text.
pub fn extract<S: Steps>(source: &str, file: &Path) -> Result<(Claims<S>, Option<String>)> {
    // Other JSON, such as a table with one object a minute, is left to the puzzle's own forms.
    if !source.contains("\"results\"") && !source.contains("\"format\"") {
        return Ok((Vec::new(), None));
    }
    let json = &*without_margins(source);
    let (mut choice, mut rest) = (Choice::new(file), String::new());
    let (mut read, mut number) = (0, 1);
    while let Some(start) = next_object(json, read) {
        let mut objects = serde_json::Deserializer::from_str(&json[start..]).into_iter::<Fields>();
        let Some(fields) = objects.next() else { break };
        let fields = fields.map_err(|error| locate(&error, &json[start..], json))?;
        let line = Object { source: json, fields };
        let end = start + objects.byte_offset();
        number += json[read..start].matches('\n').count();
        let file_bytes = line.get("file_bytes")?;
        choice.offer(line.get("file")?.map(|file| FileName { file, file_bytes }), (number, line));
        number += json[start..end].matches('\n').count();
        rest += &source[read..start];
        let line_ends = source[start..end].bytes().filter(|byte| matches!(byte, b'\n' | b'\r'));
        rest.extend(line_ends.map(char::from));
        read = end;
    }
    if read == 0 {
        return Ok((Vec::new(), None));
    }
    let mut claims = Vec::new();
    for (number, line) in choice.lines()? {
        claims.extend(line_claims(&line)?.into_iter().map(|claim| Claim { line: number, ..claim }));
    }
    Ok((claims, Some(rest + &source[read..])))
}

/// `source` with spaces in place of the signs of a quote or a comment at the start of each line.
/// No line of JSON starts with those. Every byte keeps its place.
fn without_margins(source: &str) -> Cow<'_, str> {
    let split = |line| {
        let text =
            str::trim_start_matches(line, |c| c != '\n' && (is_blank(c) || ">#/*".contains(c)));
        line.split_at(line.len() - text.len())
    };
    let lines = || source.split_inclusive('\n').map(split);
    match lines().all(|(margin, _)| margin.trim_ascii().is_empty()) {
        true => source.into(),
        false => lines().map(|(margin, text)| " ".repeat(margin.len()) + text).collect(),
    }
}

/// Where the next object with a field starts in `json`, from the byte `from` on.
fn next_object(json: &str, from: usize) -> Option<usize> {
    let mut braces = json[from..].match_indices('{').map(|(at, _)| from + at);
    braces.find(|&at| json[at + 1..].trim_ascii_start().starts_with('"'))
}

/// The plans in one `line`.
fn line_claims<S: Steps>(line: &Object) -> Result<Claims<S>> {
    if let Some(format) = line.get::<u32>("format")?.filter(|&it| it != FORMAT) {
        return Err(Failure::new(format_args!(
            "this plan has format {format}, but this release reads format {FORMAT}"
        )));
    }
    if let Some(error) = line.get::<String>("error")? {
        let error = quote(&error);
        return Err(Failure::new(format_args!("this line holds an error, not a plan: {error}")));
    }
    let results: ArrayVec<Fields, MAX_PARTS> = line.get("results")?.unwrap_or_default();
    if results.is_empty() {
        return Err(Failure::new("this line has no `results`, so it holds no plan"));
    }

    let mut settings = Settings::new();
    for &Setting { name, count, .. } in puzzles::settings().filter(|it| it.name != HORIZON) {
        let Some(numbers) = line.get::<Vec<u32>>(name)? else { continue };
        if let Some(count) = count.filter(|&count| count != numbers.len()) {
            return Err(not_a_plan(format_args!("`{name}` needs {count} numbers")));
        }
        settings.insert(name, numbers);
    }
    let results = results.into_iter().map(|fields| Object { source: line.source, fields });
    results.map(|result| claim(&result, settings.clone())).collect()
}

/// The plan in one `result`, whose line has these `settings`.
fn claim<S: Steps>(result: &Object, mut settings: Settings) -> Result<Claim<S>> {
    let part: Option<u8> = result.get("part")?;
    match part {
        Some(1 | 2) => {}
        Some(part) => return Err(Failure::new(format_args!("there is no part {part}"))),
        None => settings.extend(result.get(HORIZON)?.map(|it| (HORIZON, vec![it]))),
    }
    let others = PUZZLES.iter().filter(|puzzle| puzzle.name != S::Puzzle::NAME);
    let foreign = (others.flat_map(|puzzle| &puzzle.steps))
        .find(|form| result.text(form.json_field).is_some_and(|steps| steps != "[]"));
    Ok(Claim {
        line: 0,
        variant: Variant { part, settings },
        steps: S::from_json(result)?,
        foreign,
    })
}
