//! `statewalk report`: one page, which holds its own style, script and data.
//!
//! Totals go to the script as strings of digits, since its numbers are exact only up to 2⁵³.

pub mod destination;
mod effort;

use puzzle_kit::Status;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::answer::{Answer, Detail, answer_all};
use crate::args::Report;
use crate::context::Context;
use crate::failure::Result;
use crate::frontend::Frontend;
use crate::input::is_standard_stream;
use crate::output::Output;
use crate::view::plural;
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
struct Page<S> {
    heading: String,
    puzzle: &'static str,
    sections: Vec<S>,
}

/// One part.
#[derive(Serialize)]
struct Section<A> {
    title: String,
    result: Outcome,
    #[serde(flatten)]
    account: A,
    effort: Efforts,
}

/// What a puzzle has to say about one part.
#[derive(Serialize)]
pub struct Account<P> {
    /// What the part asks, in a sentence.
    pub asks: String,
    /// What the answer is counted in.
    pub unit: &'static str,
    /// Whatever is unusual about the input or the options.
    pub notes: Vec<String>,
    /// The data for the puzzle's script.
    pub picture: Box<RawValue>,
    /// The puzzle on which the algorithms are compared, and its answer if that is proven.
    #[serde(skip)]
    pub sample: (P, Option<u64>),
}

impl<P: Frontend> Account<P> {
    /// An account without notes, which compares the algorithms on the whole question.
    pub fn new(answer: &Answer<P>, asks: String, picture: impl Serialize) -> Result<Self> {
        let sample = (answer.question.puzzle.clone(), answer.status.optimal().copied());
        Ok(Self {
            asks,
            unit: P::UNIT,
            notes: Vec::new(),
            picture: to_raw_value(&picture)?,
            sample,
        })
    }
}

/// A [`Status`], for the script.
#[derive(Serialize)]
struct Outcome {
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

/// `1 minute`, or `1,000 minutes`.
pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {}", indicatif::HumanCount(count.into()), plural(noun, count))
}

/// Answers the questions about `input`, and returns their page.
pub fn page<P: Frontend>(
    input: &P,
    args: &Report,
    context: &Context,
    out: &mut Output,
) -> Result<String> {
    let questions = args.search.variant.sole_questions(input)?;
    // The item asked for must exist.
    questions[0].only(args.blueprint)?;
    let answers = answer_all(context, &questions, Detail::Plans)?;

    // Every plan comes first, so that the charts of effort get only the time that is left over.
    let accounts = answers.iter().map(|answer| P::page(answer, args.blueprint, context));
    let mut sections = Vec::new();
    for (answer, account) in answers.iter().zip(accounts.collect::<Result<Vec<_>>>()?) {
        out.record_answer(&args.file, answer);
        let minutes = answer.question.own_horizon().map(|it| counted(it, "minute"));
        let title = minutes.unwrap_or_else(|| answer.question.title());
        let effort = Efforts::measure(&account, context, args.search.limits)?;
        sections.push(Section { title, result: answer.status.into(), account, effort });
    }
    let heading = match is_standard_stream(&args.file) {
        true => format!("The {} puzzle, from standard input", P::NAME),
        false => args.file.to_string_lossy().into(),
    };
    render(&Page { heading, puzzle: P::NAME, sections }, &P::TEMPLATE)
}

/// Users' text is only in the data, which goes in last and holds no `<`. The script puts it on the
/// page as text.
fn render(page: &impl Serialize, template: &Template) -> Result<String> {
    let data = serde_json::to_string(page)?;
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
