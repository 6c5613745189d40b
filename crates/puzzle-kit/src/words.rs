//! The words in one line of a plan.
//!
//! People write a step in many ways: `B 2,7 -> 1,4`, `b (2, 7) to (1, 4)`, `minute 3: clay`. These
//! nom parsers skip the punctuation and the filler words, so that a puzzle's grammar need not.

use std::str::FromStr;

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{not, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::ParseError;
use crate::text::{is_blank, quote};

/// Words that may stand anywhere in a step, and mean nothing.
const FILLERS: [&str; 5] = ["to", "from", "minute", "build", "robot"];

/// The next word that means something.
///
/// # Errors
///
/// If there is none.
pub fn word(input: &str) -> IResult<&str, &str> {
    let is_filler =
        |word: &str| word.is_empty() || FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word));
    preceded(many0_count(verify(token, is_filler)), token).parse(input)
}

/// Succeeds if no [`word`] is left.
///
/// # Errors
///
/// If one is.
pub fn end(input: &str) -> IResult<&str, ()> {
    not(word).parse(input)
}

/// The whole number that `word`, a slice of `text`, spells.
///
/// # Errors
///
/// If it is no number, or too large for `T`.
pub fn number<T: FromStr>(text: &str, word: &str) -> Result<T, ParseError> {
    word.parse().map_err(|_| {
        ParseError::at(text, word, format!("expected a whole number, but found {}", quote(word)))
    })
}

/// The text up to the next separator, without the dashes of an arrow that follows it.
fn token(input: &str) -> IResult<&str, &str> {
    let is_separator = |c: char| is_blank(c) || ",:()[]>→".contains(c);
    preceded(take_while(is_separator), take_till1(is_separator))
        .map(|token: &str| token.trim_end_matches('-'))
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_and_fillers_are_skipped() {
        let words = |line| nom::multi::many0(word).parse(line).unwrap().1;
        assert_eq!(words("b FROM (2, 7)-> [1,4] --> "), ["b", "2", "7", "1", "4"]);
        assert_eq!(words("minute -3: build clay robot"), ["-3", "clay"]);
        assert!(end(" -> robot").is_ok() && end(" robots").is_err());
    }
}
