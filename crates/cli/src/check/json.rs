//! Reading back the JSON lines of `solve --json`.

use std::path::Path;

use arrayvec::ArrayVec;
use puzzle_kit::text::quote;

use super::claim::{Claim, MAX_PARTS, Steps};
use super::json_value::{Fields, Json, get, not_a_plan};
use crate::failure::Failure;
use crate::file_name::{FileName, Match};
use crate::json::FORMAT;
use crate::profile::{Profile, Setting};
use crate::question::{HORIZON, Settings, Variant};

/// The plans in the only line of `source`, or else in its line for `file`. The input is for the
/// puzzle named `own`.
pub fn parse<S: Steps>(
    source: &str,
    file: &Path,
    own: &str,
    puzzles: &'static [Profile],
) -> Result<Vec<Claim<S>>, Failure> {
    let line = line_for(source, file)?;
    if let Some(format) = get::<u32>(source, &line, "format")?.filter(|&it| it != FORMAT) {
        return Err(Failure::new(format_args!(
            "this plan has format {format}, but this release reads format {FORMAT}"
        )));
    }
    if let Some(error) = get::<String>(source, &line, "error")? {
        let error = quote(&error);
        return Err(Failure::new(format_args!("this line holds an error, not a plan: {error}")));
    }
    let results: ArrayVec<Fields, MAX_PARTS> = get(source, &line, "results")?.unwrap_or_default();
    if results.is_empty() {
        return Err(Failure::new("this line has no `results`, so it holds no plan"));
    }

    let mut settings = Settings::new();
    let known = puzzles.iter().flat_map(|puzzle| puzzle.settings);
    for &Setting { name, count, .. } in known.filter(|setting| setting.name != HORIZON) {
        let Some(numbers) = get::<Vec<u32>>(source, &line, name)? else { continue };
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

/// The only line of `source`, or else the first of those that name `file` most surely.
fn line_for<'a>(source: &'a str, file: &Path) -> Result<Fields<'a>, Failure> {
    let mut chosen: Option<(Match, Fields)> = None;
    let (mut count, mut alike) = (0, 0);
    for line in serde_json::Deserializer::from_str(source).into_iter::<Fields>() {
        let line = line.map_err(not_a_plan)?;
        let file_bytes = get(source, &line, "file_bytes")?;
        let name = get(source, &line, "file")?.map(|file| FileName { file, file_bytes });
        let found = name.map_or(Match::Other, |name| name.compare(file));
        chosen = chosen.filter(|(best, _)| *best >= found).or(Some((found, line)));
        (count, alike) = (count + 1, alike + usize::from(found == Match::Alike));
    }
    let file = quote(&file.to_string_lossy());
    match chosen {
        Some((Match::Alike, _)) if alike > 1 => Err(Failure::new(format_args!(
            "{alike} of these lines could be for the file {file}, as their names are not UTF-8; \
             give the right line alone"
        ))),
        Some((found, line)) if found > Match::Other || count == 1 => Ok(line),
        _ => Err(Failure::new(format_args!("none of these {count} lines is for the file {file}"))),
    }
}
