//! `statewalk report`.

use std::io::Write;

use crate::answer::{Detail, answer_all};
use crate::args::Report;
use crate::context::Context;
use crate::ending::Ending;
use crate::failure::Failure;
use crate::input::is_standard_stream;
use crate::puzzles::{self, Action, Frontend, PUZZLES};
use crate::report::destination::Destination;
use crate::report::effort::Efforts;
use crate::report::{Page, Section, counted, render};

pub fn run(args: &Report, out: &mut impl Write) -> Result<Ending, Failure> {
    let destination = Destination::open(&args.output, &args.file)?;
    let context = Context::new(args.search.algorithm, args.search.limits);
    let (page, ending) = puzzles::open(&args.file, Reporting { args, context })?;
    destination.write(&page, out)?;
    Ok(ending)
}

struct Reporting<'a> {
    args: &'a Report,
    context: Context,
}

impl Action for Reporting<'_> {
    type Output = (String, Ending);

    fn run<P: Frontend>(self, input: P) -> Result<Self::Output, Failure> {
        let Self { args, context } = self;
        let questions = args.search.variant.sole_questions(input, PUZZLES)?;
        // The item asked for must exist.
        questions[0].only(args.blueprint)?;
        let answers = answer_all(&context, &questions, Detail::Plans)?;

        // Every plan comes first, so that the charts of effort get only the time that is left over.
        let (mut accounts, mut ending) = (Vec::new(), Ending::default());
        for (question, answer) in questions.iter().zip(&answers) {
            ending.record_status(answer.status, &args.file, || question.title());
            accounts.push(P::page(question, answer, args.blueprint, &context)?);
        }
        let mut sections = Vec::new();
        for ((question, answer), (account, sample)) in questions.iter().zip(&answers).zip(accounts)
        {
            let title = match (question.part, question.puzzle.horizon()) {
                (None, Some(minutes)) => counted(minutes, "minute"),
                _ => question.title(),
            };
            let effort = Efforts::measure(sample, &P::TEMPLATE, &context, args.search.limits)?;
            sections.push(Section { title, result: answer.status.into(), account, effort });
        }
        let heading = match is_standard_stream(&args.file) {
            true => format!("The {} puzzle, from standard input", P::NAME),
            false => args.file.to_string_lossy().into(),
        };
        Ok((render(&Page { heading, puzzle: P::NAME, sections }, &P::TEMPLATE)?, ending))
    }
}
