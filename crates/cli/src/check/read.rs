//! Finding the plans in a file, whatever forms they have.

use std::borrow::Cow;

use puzzle_kit::ParseError;
use puzzle_kit::text::{is_blank, lines, numbered_lines, quote, span_of};

use super::steps::{Claim, Claims, MAX_PARTS, Steps};
use super::{json, text};
use crate::args::Check;
use crate::failure::{Failure, Result};

/// The plans for `input` in `source`, in order. There is at least one.
pub fn plans<S: Steps>(input: &S::Puzzle, source: &str, args: &Check) -> Result<Claims<S>> {
    let source = &*without_colours(source);
    // A line of JSON may be megabytes long, and is never plan text.
    if !source.starts_with('{')
        && let Ok(claims) = text::parse::<S>(source, source)
        && has_steps(&claims)
    {
        return Ok(S::reconsider(claims, input, source, args));
    }

    let (mut claims, rest) = json::extract(source, &args.file)?;
    let rest = rest.as_deref().unwrap_or(source);
    match text::parse(rest, rest) {
        Ok(in_text) if has_steps(&in_text) => claims.extend(in_text),
        as_text => {
            let in_own_forms = S::read_own_forms(input, rest, args)?;
            claims.extend(in_fences(rest, in_own_forms.is_empty())?);
            claims.extend(in_own_forms);
            if claims.is_empty() {
                return without_steps(source, as_text);
            }
        }
    }
    claims.sort_by_key(|claim| claim.line);
    Ok(claims)
}

/// `source` without the escape codes of coloured output. Its lines keep their numbers.
fn without_colours(source: &str) -> Cow<'_, str> {
    match source.contains('\x1b') {
        true => anstream::adapter::strip_str(source).to_string().into(),
        false => source.into(),
    }
}

fn has_steps<S: Steps>(claims: &[Claim<S>]) -> bool {
    claims.iter().any(|claim| !claim.steps.is_empty() || claim.foreign.is_some())
}

/// The plan text in the Markdown code blocks of `source`.
///
/// Steps in a block may be notes on a plan in another form. So unless the blocks
/// `are_the_only_plans`, one counts only if it is faultless and has a `part` or `minutes` line.
fn in_fences<S: Steps>(source: &str, are_the_only_plans: bool) -> Result<Claims<S>> {
    let is_fence = |(_, line): &(usize, &str)| {
        let line = line.trim_start_matches(|c| c == '>' || is_blank(c));
        line.starts_with("```") || line.starts_with("~~~")
    };
    let mut claims: Claims<S> = Vec::new();
    let mut fences = numbered_lines(source).filter(is_fence);
    while let Some((number, opening)) = fences.next() {
        let end = fences.next().map_or(source.len(), |(_, it)| span_of(it, source).start);
        let block = &source[span_of(opening, source).end..end];
        // Placing an error in the whole source takes time, so that is done only to report it.
        match text::parse::<S>(block, block) {
            Ok(found)
                if has_steps(&found)
                    && (are_the_only_plans || found[0].variant.names_question()) =>
            {
                claims.extend(found.into_iter().map(|claim| Claim { line: number, ..claim }));
            }
            Err(_) if are_the_only_plans && text::has_a_step::<S>(block) => {
                text::parse::<S>(source, block).map_err(|error| Failure::at(&error, source))?;
            }
            _ => {}
        }
        if claims.len() > MAX_PARTS {
            return Err(Failure::at(&text::past_limit(source, opening), source));
        }
    }
    Ok(claims)
}

/// What to make of a `source` in which no step was found, given how it reads `as_text`.
fn without_steps<S: Steps>(
    source: &str,
    as_text: Result<Claims<S>, ParseError>,
) -> Result<Claims<S>> {
    // A `part` line alone is plan text: `explain --plan` prints that if no step is needed, or if
    // there is no solution. Above a drawing that was not understood, it is only a title.
    let has_drawing = lines(source).any(|line| line.starts_with("##") && line.ends_with('#'));
    let is_meant = |claim: &Claim<S>| claim.variant.names_question() && !has_drawing;
    let error = match as_text {
        Ok(claims) if claims.iter().all(is_meant) => return Ok(claims),
        Err(error) if text::has_a_step::<S>(source) => error,
        _ => {
            let (at, cause) = match (S::why_no_plan(source), lines(source).next()) {
                (Some((at, cause)), _) => (at, cause),
                (None, Some(first)) => (first, format!("the file starts with {}", quote(first))),
                (None, None) => (&source[..0], "the file is empty".into()),
            };
            let message = format!(
                "no plan is found: {cause}. The forms that are read are {}, the output of \
                 `explain`, and JSON from `solve --json`",
                S::FORMS
            );
            ParseError::at(source, at, message)
        }
    };
    Err(Failure::at(&error, source))
}
