//! `statewalk explain`.

use std::io::{self, IsTerminal, Write};

use crate::answer::{Detail, answer_all};
use crate::args::Explain;
use crate::context::Context;
use crate::ending::{Ending, Exit};
use crate::failure::{Failure, written};
use crate::puzzles::{self, Action, Frontend, PUZZLES};
use crate::question::{Configurable, HORIZON, Question};
use crate::view::{BOLD, animate};

pub fn run(args: &Explain) -> Result<Ending, Failure> {
    let context = Context::new(args.search.algorithm, args.search.limits);
    puzzles::open(&args.file, Explaining { args, context })
}

struct Explaining<'a> {
    args: &'a Explain,
    context: Context,
}

impl Action for Explaining<'_> {
    type Output = Ending;

    fn run<P: Frontend>(self, input: P) -> Result<Ending, Failure> {
        let Self { args, context } = self;
        let questions = args.search.variant.sole_questions(input, PUZZLES)?;
        let questions: Vec<Question<P>> =
            questions.iter().map(|it| it.only(args.blueprint)).collect::<Result<_, _>>()?;
        let answers = answer_all(&context, &questions, Detail::Plans)?;

        let (mut out, mut ending) = (anstream::stdout(), Ending::default());
        for (question, answer) in questions.iter().zip(&answers) {
            ending.record_status(answer.status, &args.file, || question.title());
            let unit = answer.status.optimal().map_or(String::new(), |_| format!(" {}", P::UNIT));
            let heading = format!("{}: {}{unit}", question.full_title(), answer.status);
            if args.plan {
                let steps = question.puzzle.plan_text(answer)?;
                written(writeln!(out, "# {heading}\n{}{steps}", preamble(question)))?;
                continue;
            }
            let heading = format!("{BOLD}{heading}{BOLD:#}");
            let mut shown = question.puzzle.explain(answer, heading, args.search.algorithm)?;
            if args.animate && io::stdout().is_terminal() && shown.steps.len() > 1 {
                let played = animate::play(&shown);
                if let Ok(false) = played {
                    ending.record(Exit::Stopped, || "the animation was cancelled".into());
                    break;
                }
                written(played.map(drop))?;
                shown.steps.drain(..shown.steps.len() - 1);
            }
            written(write!(
                out,
                "{}\n{}\n{}",
                shown.heading,
                shown.steps.join("\n"),
                shown.ending
            ))?;
        }
        Ok(ending)
    }
}

/// The lines of plan text that tell `check` what was asked.
fn preamble<P: Configurable>(question: &Question<P>) -> String {
    let mut text = match (question.part, question.puzzle.horizon()) {
        (None, Some(horizon)) => format!("{HORIZON} {horizon}\n"),
        (part, _) => format!("part {}\n", part.unwrap_or(1)),
    };
    for (name, numbers) in question.puzzle.unusual_settings() {
        let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
        text += &format!("{name} {}\n", numbers.join(","));
    }
    text
}
