//! `statewalk report`: one page that holds its own style, script and data.

mod data;
mod destination;

use std::io::Write;
use std::time::Duration;

use geodes::Blueprint;

use crate::answer::contest::contest;
use crate::answer::{Answer, Detail, answer_all};
use crate::args::{Limits, Report};
use crate::context::Context;
use crate::ending::Ending;
use crate::failure::Failure;
use crate::input::Puzzle;
use crate::question::{Question, Subject};
use data::{Page, Section};
use destination::Destination;

/// The time that each algorithm gets for each chart of the effort.
const CONTEST: Duration = Duration::from_millis(400);

pub fn run(args: &Report, out: &mut impl Write) -> Result<Ending, Failure> {
    let destination = Destination::open(&args.output, &args.file)?;
    let context = Context::new(args.search.algorithm, args.search.limits);
    let puzzle = Puzzle::load(&args.file)?;
    let questions = args.search.variant.sole_questions(&puzzle)?;
    let chosen = puzzle.blueprint(args.blueprint)?.filter(|_| args.blueprint.is_some());

    let (mut drafts, mut ending) = (Vec::new(), Ending::default());
    for (question, answer) in questions.iter().zip(answer_all(&context, &questions, Detail::Plans))
    {
        let answer = answer?;
        answer.record(&mut ending, &args.file, question);
        let featured = featured(question, &answer, chosen);
        drafts.push((question, featured, Section::new(question, &answer, featured)?));
    }
    // The charts of effort get only the time that the answers have left over.
    let mut sections = Vec::new();
    for (question, featured, mut section) in drafts {
        let limits =
            Limits { timeout: Some(context.time_left(3 * CONTEST) / 3), ..args.search.limits };
        let efforts = contest(&[featured.map_or(*question, |it| question.only(it))], limits)?;
        section.set_efforts(&efforts[0], featured);
        sections.push(section);
    }

    let page = render(&Page { file: args.file.to_string_lossy().into(), sections })?;
    destination.write(&page, out)?;
    Ok(ending)
}

/// The blueprint to show first: the `chosen` one if it counts in this part, or else the best.
fn featured<'a>(
    question: &Question<'a>,
    answer: &Answer,
    chosen: Option<&Blueprint>,
) -> Option<&'a Blueprint> {
    let Subject::Blueprints(all, ..) = question.subject else { return None };
    let ranked = all.iter().zip(&answer.runs).rev();
    ranked.max_by_key(|&(blueprint, run)| (Some(blueprint) == chosen, run.geodes)).map(|(it, _)| it)
}

/// Users' text is only in the data, which goes in last and holds no `<`. The script puts it on the
/// page as text.
fn render(page: &Page) -> Result<String, Failure> {
    let data = serde_json::to_string(page).map_err(Failure::new)?;
    let data = data.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    let script = [
        include_str!("dom.js"),
        include_str!("burrow.js"),
        include_str!("factory.js"),
        include_str!("page.js"),
    ];
    Ok(include_str!("page.html")
        .replace("/* style */", include_str!("style.css"))
        .replace("/* script */", &script.join("\n"))
        .replace("/* data */", &data))
}
