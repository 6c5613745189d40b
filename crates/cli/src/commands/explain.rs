//! `statewalk explain`.

use std::io::{self, IsTerminal, Write};

use puzzle_kit::Algorithm;

use crate::answer::{Answer, Detail, Verdict, answer_all};
use crate::args::Explain;
use crate::context::Context;
use crate::ending::{Ending, Exit};
use crate::failure::{Failure, written};
use crate::input::Puzzle;
use crate::plan::text;
use crate::question::{Question, Subject};
use crate::view::{BOLD, Story, animate, burrow, factory};

pub fn run(args: &Explain) -> Result<Ending, Failure> {
    let context = Context::new(args.search.algorithm, args.search.limits);
    let puzzle = Puzzle::load(&args.file)?;
    let mut questions = args.search.variant.sole_questions(&puzzle)?;
    if let Some(blueprint) = puzzle.blueprint(args.blueprint)? {
        questions.iter_mut().for_each(|question| *question = question.only(blueprint));
    }

    let (mut out, mut ending) = (anstream::stdout(), Ending::default());
    for (question, answer) in questions.iter().zip(answer_all(&context, &questions, Detail::Plans))
    {
        let answer = answer?;
        answer.record(&mut ending, &args.file, question);
        if args.plan {
            let plan = text::print(question, &answer)?;
            written(writeln!(out, "# {}\n{plan}", heading(question, answer.verdict)))?;
            continue;
        }
        let mut story = tell(question, &answer, args.search.algorithm)?;
        if args.animate && io::stdout().is_terminal() && story.steps.len() > 1 {
            let played = animate::play(&story);
            if let Ok(false) = played {
                ending.record(Exit::Stopped, || "the animation was cancelled".into());
                break;
            }
            written(played.map(drop))?;
            story.steps.drain(..story.steps.len() - 1);
        }
        written(write!(out, "{}\n{}\n{}", story.heading, story.steps.join("\n"), story.ending))?;
    }
    Ok(ending)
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
            &answer.builds(&answer.runs[0])?,
            algorithm != Algorithm::Auto,
        ),
    }
}
