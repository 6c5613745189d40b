//! `statewalk explain`.

use std::io::{self, IsTerminal, Write};

use crate::answer::{Answer, Detail, answer_all};
use crate::args::Explain;
use crate::context::Context;
use crate::failure::Result;
use crate::frontend::Frontend;
use crate::output::{Exit, Output, written};
use crate::question::{HORIZON, Question};
use crate::view::{BOLD, animate};

pub fn run<P: Frontend>(
    input: &P,
    args: &Explain,
    context: &Context,
    out: &mut Output,
) -> Result<()> {
    let questions = args.search.variant.sole_questions(input)?;
    let questions: Vec<Question<P>> =
        questions.iter().map(|it| it.only(args.blueprint)).collect::<Result<_>>()?;
    // This strips the colours, unless they are wanted.
    let mut screen = anstream::stdout();
    for answer in &answer_all(context, &questions, Detail::Plans)? {
        out.record_answer(&args.file, answer);
        let Answer { question, status, .. } = answer;
        let unit = status.optimal().map_or(String::new(), |_| format!(" {}", P::UNIT));
        let title = format!("{}: {status}{unit}", question.full_title());
        let mut shown = P::explain(answer, args.search.algorithm)?;
        if args.plan {
            written(writeln!(screen, "# {title}\n{}{}", preamble(question), shown.plan))?;
            continue;
        }
        shown.heading = format!("{BOLD}{title}{BOLD:#}\n{}", shown.heading);
        if args.animate && io::stdout().is_terminal() && shown.steps.len() > 1 {
            let played = animate::play(&shown);
            if let Ok(false) = played {
                out.record(Exit::Stopped, || "the animation was cancelled".into());
                break;
            }
            written(played.map(drop))?;
            shown.steps.drain(..shown.steps.len() - 1);
        }
        written(write!(screen, "{}\n{}\n{}", shown.heading, shown.steps.join("\n"), shown.ending))?;
    }
    Ok(())
}

/// The lines of plan text that tell `check` what was asked.
fn preamble(question: &Question<impl Frontend>) -> String {
    let mut text = match question.own_horizon() {
        Some(horizon) => format!("{HORIZON} {horizon}\n"),
        None => format!("part {}\n", question.part.unwrap_or(1)),
    };
    for (name, numbers) in question.puzzle.unusual_settings() {
        let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
        text += &format!("{name} {}\n", numbers.join(","));
    }
    text
}
