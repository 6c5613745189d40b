//! What the property tests of every parser share. It needs the `testing` feature.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::ParseError;

/// Runs the same `cases` every time, and writes no file when one fails.
#[must_use]
pub fn repeatable(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// One change to a text, at some place in it.
#[derive(Clone, Debug)]
enum Edit {
    /// Removes so many characters.
    Delete(usize),
    Insert(String),
    /// Inserts so many characters from another place in the text.
    Copy(Index, usize),
    Truncate,
}

/// One of the `texts` after one to three random edits.
pub fn damaged(texts: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    const AWKWARD: &[&str] = &[
        "#",
        ".",
        ",",
        ":",
        "-",
        "|",
        " ",
        "\t",
        "\r",
        "\n",
        "\0",
        "\x1b",
        "0",
        "9",
        "A",
        "f",
        "é",
        "\u{a0}",
        "\u{feff}",
        "\u{2028}",
        "4294967295",
        "99999999999999999999",
    ];
    let edit = prop_oneof![
        3 => (1..3_usize).prop_map(Edit::Delete),
        1 => (3..20_usize).prop_map(Edit::Delete),
        4 => select(AWKWARD).prop_map(|text| Edit::Insert(text.into())),
        1 => any::<char>().prop_map(|c| Edit::Insert(c.into())),
        2 => (any::<Index>(), 1..20_usize).prop_map(|(from, len)| Edit::Copy(from, len)),
        1 => Just(Edit::Truncate),
    ];
    (texts, prop::collection::vec((any::<Index>(), edit), 1..4)).prop_map(|(text, edits)| {
        let mut chars: Vec<char> = text.chars().collect();
        for (at, edit) in edits {
            let (at, len) = (at.index(chars.len() + 1), chars.len());
            let (removed, inserted): (usize, Vec<char>) = match edit {
                Edit::Delete(count) => (count, Vec::new()),
                Edit::Insert(text) => (0, text.chars().collect()),
                Edit::Copy(from, count) => {
                    (0, chars[from.index(len + 1)..].iter().take(count).copied().collect())
                }
                Edit::Truncate => (len, Vec::new()),
            };
            chars.splice(at..len.min(at + removed), inserted);
        }
        chars.into_iter().collect()
    })
}

/// Asserts that `error` points into `text`, and that its message is safe to print.
///
/// # Panics
///
/// If either is not so.
pub fn assert_located(error: &ParseError, text: &str) {
    assert!(text.get(error.span.clone()).is_some(), "{error:?}");
    assert!(!error.message.contains(char::is_control), "{error:?}");
}
