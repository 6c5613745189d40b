//! `statewalk explain`.

use std::io::{self, IsTerminal, Write};

use puzzle_kit::Algorithm;

use crate::answer::{Answer, Detail, Verdict, answer_all};
use crate::args::Explain;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::Puzzle;
use crate::plan::text;
use crate::question::{Question, Subject};
use crate::view::{BOLD, Story, animate, burrow, factory};

pub fn run(args: &Explain) -> Result<Exit, Failure> {
    let context = Context::new(args.search.algorithm, args.search.limits);
    let puzzle = Puzzle::load(&args.file)?;
    let mut questions = args.search.variant.sole_questions(&puzzle)?;
    if let Some(blueprint) = puzzle.blueprint(args.blueprint)? {
        questions.iter_mut().for_each(|question| *question = question.only(blueprint));
    }

    let (mut out, mut exit) = (anstream::stdout(), Exit::Done);
    for (question, answer) in questions.iter().zip(answer_all(&context, &questions, Detail::Plans))
    {
        let answer = answer?;
        exit = exit.max(answer.verdict.exit());
        if args.plan {
            writeln!(
                out,
                "# {}\n{}",
                heading(question, answer.verdict),
                text::print(question, &answer)
            )?;
            continue;
        }
        let mut story = tell(question, &answer, args.search.algorithm)?;
        if args.animate && io::stdout().is_terminal() && story.steps.len() > 1 {
            if !animate::play(&story)? {
                return Ok(Exit::Stopped);
            }
            story.steps.drain(..story.steps.len() - 1);
        }
        write!(out, "{}\n{}\n{}", story.heading, story.steps.join("\n"), story.ending)?;
    }
    Ok(exit)
}

fn heading(question: &Question, verdict: Verdict) -> String {
    let (about, unit) = match question.subject {
        Subject::Blueprints([blueprint], ..) => {
            (format!(", blueprint {}", blueprint.id()), " geodes")
        }
        _ => (String::new(), " energy"),
    };
    format!(
        "{}{about}: {verdict}{}",
        question.title(),
        if verdict.answer().is_some() { unit } else { "" }
    )
}

fn tell(question: &Question, answer: &Answer, algorithm: Algorithm) -> Result<Story, Failure> {
    let heading = format!("{BOLD}{}{BOLD:#}", heading(question, answer.verdict));
    match &question.subject {
        Subject::Burrow(start) => Ok(burrow::story(heading, start, &answer.moves)),
        Subject::Blueprints(only, scenario, _) => factory::story(
            heading,
            &only[0],
            scenario,
            &answer.runs[0].builds,
            algorithm != Algorithm::Auto,
        ),
    }
}
