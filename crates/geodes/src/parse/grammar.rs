//! The grammar of one blueprint. It reads bytes, which is ten times as fast as reading characters.

use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{alpha1, digit1};
use nom::combinator::opt;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::{preceded, terminated};
use nom::{Err, Parser};
use puzzle_kit::text::is_blank;

use crate::{Blueprint, Mineral};

/// What the grammar wanted and did not find.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Phrase(&'static str),
    /// What the number stands for, and its limit.
    Number(&'static str, u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Failure<'a> {
    /// The input from the place of the fault on.
    pub rest: &'a [u8],
    pub expected: Expected,
}

impl<'a> ParseError<&'a [u8]> for Failure<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { rest, expected: Expected::Phrase("") }
    }

    fn append(_: &'a [u8], _: ErrorKind, other: Self) -> Self {
        other
    }

    /// When two alternatives fail, reports the one that read further.
    fn or(self, other: Self) -> Self {
        if other.rest.len() < self.rest.len() { other } else { self }
    }
}

type Parsed<'a, T> = nom::IResult<&'a [u8], T, Failure<'a>>;

pub fn blueprint(input: &[u8]) -> Parsed<'_, Blueprint> {
    let (input, id) = heading(input)?;
    let (input, ()) = phrase(": Each ore robot costs ")(input)?;
    let (input, ore) = amount(" ore")(input)?;
    let (input, ()) = phrase(". Each clay robot costs ")(input)?;
    let (input, clay) = amount(" ore")(input)?;
    let (input, ()) = phrase(". Each obsidian robot costs ")(input)?;
    let (input, obsidian) = ore_and(" clay")(input)?;
    let (input, ()) = phrase(". Each geode robot costs ")(input)?;
    let (input, geode) = ore_and(" obsidian")(input)?;
    let (input, ()) = phrase(".")(input)?;
    Ok((input, Blueprint { id, costs: [ore, clay, obsidian.0, obsidian.1, geode.0, geode.1] }))
}

#[inline(always)]
pub fn heading(input: &[u8]) -> Parsed<'_, u32> {
    let (input, ()) = phrase("Blueprint ")(input)?;
    number("a blueprint's id", Blueprint::HIGHEST_ID)(input)
}

/// A cost in ore and one in another mineral, in either order.
#[inline(always)]
fn ore_and<'a>(other: &'static str) -> impl Fn(&'a [u8]) -> Parsed<'a, (u16, u16)> {
    #[inline(always)]
    move |input| {
        let both = |first: &'static str, second: &'static str| {
            let (rest, one) = amount(first)(input)?;
            let (rest, ()) = phrase(" and ")(rest)?;
            amount(second).map(move |two| (one, two)).parse(rest)
        };
        both(" ore", other).or_else(|usual| match (usual, both(other, " ore")) {
            (_, Ok((rest, (other, ore)))) => Ok((rest, (ore, other))),
            (Err::Error(usual), Err(Err::Error(swapped))) => Err(Err::Error(usual.or(swapped))),
            (usual, _) => Err(usual),
        })
    }
}

#[inline(always)]
fn amount<'a>(mineral: &'static str) -> impl Fn(&'a [u8]) -> Parsed<'a, u16> {
    #[inline(always)]
    move |input| {
        let (input, cost) = number("a cost", Blueprint::HIGHEST_COST)(input)?;
        let (input, ()) = phrase(mineral)(input)?;
        Ok((input, cost as u16))
    }
}

/// A whole number up to `max`. `1,000` and `2.5` are refused, not read as 1 and 2.
#[inline(always)]
fn number<'a>(what: &'static str, max: u32) -> impl Fn(&'a [u8]) -> Parsed<'a, u32> {
    #[inline(always)]
    move |input| {
        let input = blanks(input);
        let failure = Err::Error(Failure { rest: input, expected: Expected::Number(what, max) });
        let Ok((rest, digits)) = digit1::<_, ()>(input) else { return Err(failure) };
        let value = digits
            .iter()
            .fold(0, |value: u32, digit| (value * 10 + u32::from(digit - b'0')).min(max + 1));
        match value > max || matches!(rest, [b',' | b'.', b'0'..=b'9', ..]) {
            true => Err(failure),
            false => Ok((rest, value)),
        }
    }
}

/// The words of `usual` in any case, with any white space or none between them. A full stop may be
/// left out. The usual form is tried first, as a single comparison.
#[inline(always)]
fn phrase<'a>(usual: &'static str) -> impl Fn(&'a [u8]) -> Parsed<'a, ()> {
    #[inline(always)]
    move |input| match input.strip_prefix(usual.as_bytes()) {
        Some(rest) => Ok((rest, ())),
        None => word_by_word(usual, input),
    }
}

#[cold]
fn word_by_word<'a>(usual: &'static str, mut input: &'a [u8]) -> Parsed<'a, ()> {
    for word in usual.split_ascii_whitespace() {
        let at = blanks(input);
        input = match tag_no_case::<_, _, ()>(word).parse(at) {
            Ok((rest, _)) => rest,
            Err(_) if word == "." => input,
            Err(_) => {
                let missing = &usual[word.as_ptr().addr() - usual.as_ptr().addr()..];
                return Err(Err::Error(Failure {
                    rest: at,
                    expected: Expected::Phrase(missing.trim()),
                }));
            }
        };
    }
    Ok((input, ()))
}

/// Skips white space.
#[inline]
pub fn blanks(mut input: &[u8]) -> &[u8] {
    while let Some(&byte) = input.first().filter(|byte| !byte.is_ascii_graphic()) {
        let len = (byte.leading_ones() as usize).max(1);
        match input.get(..len).map(str::from_utf8) {
            Some(Ok(character)) if character.starts_with(is_blank) => input = &input[len..],
            _ => break,
        }
    }
    input
}

/// The name in `[Each] NAME robot costs` at the start of `input`, if it is not a mineral's.
pub fn unknown_robot(input: &str) -> Option<&str> {
    let word = |name: &'static str| (take_while(is_blank), tag_no_case::<_, _, ()>(name));
    let name = preceded((opt(word("each")), take_while(is_blank)), alpha1);
    let (_, name) = terminated(name, (word("robot"), word("costs"))).parse(input).ok()?;
    Mineral::from_name(name).is_none().then_some(name)
}

/// Whether a line looks like part of a blueprint, well formed or not: it has a blueprint's number,
/// a kind of robot, or an amount of a mineral that robots cost.
pub fn is_blueprint_text(line: &str) -> bool {
    let is = |word: &str, name: &str| word.eq_ignore_ascii_case(name);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let words = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut pairs = words.clone().zip(words.skip(1));
    heading(line.as_bytes()).is_ok()
        || unknown_robot(line).is_some()
        || pairs.any(|(first, second)| {
            let mineral = Mineral::from_name(second);
            (is(first, "each") && mineral.is_some())
                || (is_number(first) && mineral.is_some_and(|it| it != Mineral::Geode))
        })
}
