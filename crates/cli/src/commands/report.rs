//! `statewalk report`.

use std::io::Write;
use std::time::Duration;

use crate::answer::effort::measure_efforts;
use crate::answer::{Detail, answer_all};
use crate::args::Report;
use crate::context::{Context, Limits};
use crate::ending::Ending;
use crate::failure::Failure;
use crate::puzzles::{self, Action, Frontend, PUZZLES};
use crate::question::Question;
use crate::report::destination::Destination;
use crate::report::{EffortData, Page, Section, render};

/// The time that each algorithm gets for each chart of the effort.
const EFFORT_TIME: Duration = Duration::from_millis(400);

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

        let (mut sections, mut ending) = (Vec::new(), Ending::default());
        for (question, answer) in questions.iter().zip(&answers) {
            ending.record_status(answer.status, &args.file, || question.title());
            let (picture, puzzle) = question.puzzle.page(answer, args.blueprint)?;
            // The charts of effort get only the time that the answers have left over.
            let timeout = Some(context.time_left(3 * EFFORT_TIME) / 3);
            let (effort_on, part) = (puzzle.item_id(), question.part);
            let efforts = measure_efforts(
                &[Question { part, puzzle }],
                Limits { timeout, ..args.search.limits },
            )?;
            sections.push(Section {
                title: question.title(),
                verdict: answer.status.to_string(),
                picture,
                effort_on,
                efforts: efforts[0].iter().map(EffortData::new).collect(),
            });
        }
        let page = Page { file: args.file.to_string_lossy().into(), puzzle: P::NAME, sections };
        Ok((render(&page, P::PAGE_SCRIPT)?, ending))
    }
}
