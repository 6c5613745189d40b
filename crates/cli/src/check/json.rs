//! Reading back the JSON lines of `solve --json`.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use arrayvec::ArrayVec;
use puzzle_kit::text::{is_blank, is_line_end, quote};

use super::Request;
use super::claim::{Claim, MAX_PARTS, Steps};
use super::json_value::{Fields, Json, get, not_a_plan};
use crate::failure::Failure;
use crate::file_name::{FileName, Match, Sought};
use crate::json::FORMAT;
use crate::profile::{Profile, Setting};
use crate::question::{HORIZON, Settings, Variant};

/// The most lines for the input that are read.
const MAX_LINES: usize = 1_000;

/// The plans in the JSON lines of `source` that are for the input, whose puzzle is named `own`. If
/// there are such lines, also returns the text around them, with its line numbers unchanged.
///
/// A line may be pretty-printed, and may stand in an array, a quote, a comment or other text.
pub fn extract<S: Steps>(
    source: &str,
    own: &str,
    request: &Request,
) -> Result<(Vec<Claim<S>>, Option<String>), Failure> {
    // Other JSON, such as a table with one object a minute, is left to the puzzle's own forms.
    if !source.contains("\"results\"") && !source.contains("\"format\"") {
        return Ok((Vec::new(), None));
    }
    let json = &*without_margins(source);
    let (mut choice, mut rest) = (Choice::new(request.file), String::new());
    let (mut read, mut number) = (0, 1);
    while let Some(start) = next_object(json, read) {
        let mut objects = serde_json::Deserializer::from_str(&json[start..]).into_iter::<Fields>();
        let Some(fields) = objects.next() else { break };
        let fields = fields.map_err(|error| Json::at(json, &json[start..]).locate(&error))?;
        let end = start + objects.byte_offset();
        number += json[read..start].matches('\n').count();
        choice.offer(json, &fields, Line { number, span: start..end })?;
        number += json[start..end].matches('\n').count();
        rest += &source[read..start];
        rest.extend(source[start..end].matches(is_line_end));
        read = end;
    }
    if read == 0 {
        return Ok((Vec::new(), None));
    }
    let mut claims: Vec<Claim<S>> = Vec::new();
    for Line { number, span } in choice.lines()? {
        let fields: Fields = Json::at(json, &json[span]).parse()?;
        let found = line_claims(json, &fields, own, request.puzzles)?;
        claims.extend(found.into_iter().map(|claim| Claim { line: number, ..claim }));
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
fn line_claims<S: Steps>(
    source: &str,
    line: &Fields,
    own: &str,
    puzzles: &'static [Profile],
) -> Result<Vec<Claim<S>>, Failure> {
    if let Some(format) = get::<u32>(source, line, "format")?.filter(|&it| it != FORMAT) {
        return Err(Failure::new(format_args!(
            "this plan has format {format}, but this release reads format {FORMAT}"
        )));
    }
    if let Some(error) = get::<String>(source, line, "error")? {
        let error = quote(&error);
        return Err(Failure::new(format_args!("this line holds an error, not a plan: {error}")));
    }
    let results: ArrayVec<Fields, MAX_PARTS> = get(source, line, "results")?.unwrap_or_default();
    if results.is_empty() {
        return Err(Failure::new("this line has no `results`, so it holds no plan"));
    }

    let mut settings = Settings::new();
    let known = puzzles.iter().flat_map(|puzzle| puzzle.settings);
    for &Setting { name, count, .. } in known.filter(|setting| setting.name != HORIZON) {
        let Some(numbers) = get::<Vec<u32>>(source, line, name)? else { continue };
        if let Some(count) = count.filter(|&count| count != numbers.len()) {
            return Err(not_a_plan(format_args!("`{name}` needs {count} numbers")));
        }
        settings.insert(name, numbers);
    }
    results.iter().map(|result| claim(source, result, settings.clone(), own, puzzles)).collect()
}

/// The plan in one `result`, whose line has these `settings`.
fn claim<S: Steps>(
    source: &str,
    result: &Fields,
    mut settings: Settings,
    own: &str,
    puzzles: &'static [Profile],
) -> Result<Claim<S>, Failure> {
    let part: Option<u8> = get(source, result, "part")?;
    match part {
        Some(1 | 2) => {}
        Some(part) => return Err(Failure::new(format_args!("there is no part {part}"))),
        None => settings.extend(get(source, result, HORIZON)?.map(|it| (HORIZON, vec![it]))),
    }
    let mut claim = Claim { variant: Variant { part, settings }, ..Claim::default() };
    for puzzle in puzzles {
        let Some(form) = &puzzle.steps else { continue };
        match Json::field(source, result, form.json_field) {
            Some(steps) if puzzle.name == own => claim.steps = S::from_json(steps)?,
            Some(steps) if steps.value != "[]" => claim.foreign = Some(form),
            _ => {}
        }
    }
    Ok(claim)
}

/// One JSON object at the top level.
struct Line {
    /// The line of the file in which it starts.
    number: usize,
    span: Range<usize>,
}

/// Picks the lines that name the input most surely.
struct Choice<'a> {
    input: Sought<'a>,
    /// How surely the `chosen` lines name it.
    best: Match,
    chosen: Vec<Line>,
    /// How many lines were offered, and how many of those name any file.
    count: usize,
    named: usize,
}

impl<'a> Choice<'a> {
    fn new(input: &'a Path) -> Self {
        Self {
            input: Sought::new(input),
            best: Match::Other,
            chosen: Vec::new(),
            count: 0,
            named: 0,
        }
    }

    fn offer(&mut self, source: &str, fields: &Fields, line: Line) -> Result<(), Failure> {
        let file_bytes = get(source, fields, "file_bytes")?;
        let name = get(source, fields, "file")?.map(|file| FileName { file, file_bytes });
        (self.count, self.named) = (self.count + 1, self.named + usize::from(name.is_some()));
        let found = name.map_or(Match::Other, |name| self.input.compare(&name, self.best));
        if found > self.best {
            (self.best, self.chosen) = (found, Vec::new());
        }
        if found == self.best && self.chosen.len() <= MAX_LINES {
            self.chosen.push(line);
        }
        Ok(())
    }

    /// The lines for the input. If there is only one line, or none names a file, those are all.
    fn lines(self) -> Result<Vec<Line>, Failure> {
        let (file, count) = (quote(&self.input.path().to_string_lossy()), self.count);
        let message = match (self.best, self.chosen.len()) {
            (Match::Other, _) if count > 1 && self.named > 0 => {
                format!("none of these {count} lines is for the file {file}")
            }
            (_, chosen) if chosen > MAX_LINES => {
                format!("this is past the limit of {MAX_LINES} JSON lines for one input")
            }
            (Match::Alike, alike @ 2..) => format!(
                "{alike} of these lines could be for the file {file}, as their names are not \
                 UTF-8; give the right line alone"
            ),
            _ => return Ok(self.chosen),
        };
        Err(Failure::new(message))
    }
}
