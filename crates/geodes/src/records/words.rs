//! Words and numbers in running text. Punctuation and line ends between them are skipped, so a
//! sentence reads the same when it is wrapped, quoted or commented out.

use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::digit1;
use nom::combinator::verify;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::Mineral;

pub const MINUTE_WORDS: &[&str] =
    &["minute", "minutes", "min", "mins", "m", "time", "t", "step", "turn", "tick", "round"];
const ROBOT_WORDS: &[&str] =
    &["robot", "robots", "bot", "bots", "miners", "collecting", "cracking"];
const STOCK_WORDS: &[&str] = &["stock", "resources", "inventory", "materials", "minerals"];

pub fn is_any(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub fn is_minute_word(word: &str) -> bool {
    is_any(word, MINUTE_WORDS)
}

pub fn is_robot_word(word: &str) -> bool {
    is_any(word, ROBOT_WORDS)
}

pub fn is_stock_word(word: &str) -> bool {
    is_any(word, STOCK_WORDS)
}

/// The mineral that `word` names, perhaps in short or in the plural, and whether the word also
/// says that it means robots, as `oreBots` does.
pub fn mineral_named(word: &str) -> Option<(Mineral, bool)> {
    const NAMES: [&[&str]; 4] =
        [&["ore"], &["clay", "cla"], &["obsidian", "obsi", "obs"], &["geode", "geo"]];
    let names =
        Mineral::ALL.into_iter().flat_map(|it| NAMES[it].iter().map(move |name| (it, name)));
    let mut endings = names.filter_map(|(mineral, name)| {
        let (start, ending) = word.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then_some((mineral, ending))
    });
    let (mineral, ending) = endings.next()?;
    (is_any(ending, &["", "s"]) || is_robot_word(ending)).then(|| (mineral, is_robot_word(ending)))
}

/// The runs of letters in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn gap(input: &str) -> IResult<&str, &str> {
    take_while(|c: char| !c.is_alphanumeric()).parse(input)
}

pub fn word(input: &str) -> IResult<&str, &str> {
    preceded(gap, take_while1(char::is_alphabetic)).parse(input)
}

/// One of `names`, in any case.
pub fn keyword<'a>(names: &[&str]) -> impl FnMut(&'a str) -> IResult<&'a str, &'a str> {
    move |input| verify(word, |word: &str| is_any(word, names)).parse(input)
}

/// A whole number. One that is too large counts as the largest, which is past every limit.
pub fn number(input: &str) -> IResult<&str, u32> {
    preceded(gap, digit1).map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse(input)
}

pub fn mineral(input: &str) -> IResult<&str, Mineral> {
    word.map_opt(mineral_named).map(|(mineral, _)| mineral).parse(input)
}
