//! The page of `statewalk report`, which holds its own style, script and data.
//!
//! Totals go to the script as strings of digits, since its numbers are exact only up to 2⁵³.

pub mod destination;
pub mod effort;

use puzzle_kit::Status;
use serde::Serialize;

use crate::failure::Failure;
use effort::Efforts;

/// A puzzle's own share of the page's text and code.
pub struct Template {
    pub script: &'static str,
    pub style: &'static str,
    /// One sentence on each of [`Algorithm::ALL`](puzzle_kit::Algorithm::ALL).
    pub searches: [&'static str; 3],
    /// What the textbook searches call a state.
    pub state: &'static str,
}

impl Template {
    /// For a puzzle that has no picture.
    pub const PLAIN: Self = Self {
        script: "",
        style: "",
        searches: [
            "The tuned solver.",
            "Expands the state whose cost so far, plus an estimate of the rest, is least.",
            "Expands the state whose cost so far is least, and does not look ahead.",
        ],
        state: "one position of the puzzle",
    };
}

#[derive(Serialize)]
pub struct Page<T> {
    pub heading: String,
    pub puzzle: &'static str,
    pub sections: Vec<Section<T>>,
}

/// One part.
#[derive(Serialize)]
pub struct Section<T> {
    pub title: String,
    pub result: Outcome,
    #[serde(flatten)]
    pub account: Account<T>,
    pub effort: Efforts,
}

/// What a puzzle has to say about one part.
#[derive(Serialize)]
pub struct Account<T> {
    /// What the part asks, in a sentence.
    pub asks: String,
    /// What the answer is counted in.
    pub unit: &'static str,
    /// Whatever is unusual about the input or the options.
    pub notes: Vec<String>,
    /// The data for the puzzle's script.
    pub picture: T,
}

/// The puzzle on which a section compares the algorithms.
pub struct Sample<P> {
    pub puzzle: P,
    /// Its answer, if that is proven.
    pub optimum: Option<u64>,
}

/// A [`Status`], for the script.
#[derive(Serialize)]
pub struct Outcome {
    status: &'static str,
    /// The answer, or the best so far.
    value: Option<String>,
    reason: Option<String>,
    bound: Option<String>,
}

impl From<Status<u64>> for Outcome {
    fn from(status: Status<u64>) -> Self {
        Self {
            status: status.name(),
            value: status.into_best().map(|value| value.to_string()),
            reason: status.limit().map(|limit| limit.to_string()),
            bound: match status {
                Status::Stopped { bound, .. } => Some(bound.to_string()),
                _ => None,
            },
        }
    }
}

/// `1 minute`, or `2 minutes`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Users' text is only in the data, which goes in last and holds no `<`. The script puts it on the
/// page as text.
pub fn render(page: &Page<impl Serialize>, template: &Template) -> Result<String, Failure> {
    let data = serde_json::to_string(page).map_err(Failure::new)?;
    let data = data.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    let script = [
        include_str!("dom.js"),
        include_str!("player.js"),
        include_str!("effort.js"),
        template.script,
        include_str!("page.js"),
    ];
    Ok(include_str!("page.html")
        .replace("/* style */", &[include_str!("style.css"), template.style].concat())
        .replace("/* script */", &script.join("\n"))
        .replace("/* data */", &data))
}
