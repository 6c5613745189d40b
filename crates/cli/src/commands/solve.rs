//! `statewalk solve`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_kit::text::visible;

use crate::answer::{Answer, Batch, Detail, Work};
use crate::args::Solve;
use crate::context::{Context, Task};
use crate::ending::Ending;
use crate::failure::{Failure, written};
use crate::json::{self, Results, Solved};
use crate::puzzles::{self, Action, Frontend, PUZZLES};
use crate::question::Question;

/// Files are read, solved together and printed in groups. A group ends once it has this many searches.
const SEARCHES_PER_GROUP: usize = 8192;
/// The memory that a small file takes while it waits, with its plans. Under a small budget this
/// limits the files in a group.
const BYTES_PER_FILE: usize = 4 << 10;

/// Where the results go.
type Out = io::BufWriter<io::Stdout>;

pub fn run(args: &Solve, out: &mut Out) -> Result<Ending, Failure> {
    let context = Context::new(args.search.algorithm, args.search.limits);
    let standard_input = [PathBuf::from("-")];
    let mut files =
        if args.files.is_empty() { &standard_input[..] } else { &args.files }.iter().peekable();
    let max_files = context.plan_memory() / BYTES_PER_FILE;
    let mut ending = Ending::default();
    while files.peek().is_some() {
        let batch = &Batch::new(&context, if args.json { Detail::Plans } else { Detail::Numbers });
        let (mut group, mut searches) = (Vec::new(), 0);
        while let Some(file) =
            files.next_if(|_| searches < SEARCHES_PER_GROUP && group.len() < max_files)
        {
            let job = puzzles::open(file, Prepare { args, batch });
            searches += job.as_ref().map_or(1, |job| job.searches());
            group.push((file, job));
        }

        let mut tasks = Vec::new();
        group.iter_mut().flat_map(|(_, job)| job).for_each(|job| job.add_tasks(&mut tasks));
        context.spread(tasks);

        for (file, job) in group {
            match job.and_then(|job| job.print(args, file, &mut ending, out)) {
                Ok(printed) => written(printed)?,
                Err(failure) => {
                    if args.json {
                        written(json::write_failure(out, file, &failure))?;
                    }
                    written(out.flush())?;
                    let failure = failure.in_file(&file.to_string_lossy());
                    ending.record(failure.report(), || failure.to_string());
                }
            }
        }
        written(out.flush())?;
    }
    Ok(ending)
}

/// The work on one file. It hides the puzzle's type, so that one group can hold several puzzles.
trait Job {
    /// How many searches its input has.
    fn searches(&self) -> usize;

    fn add_tasks<'a>(&'a mut self, tasks: &mut Vec<&'a mut dyn Task>);

    /// Prints the answers, once the tasks have run. The outer error is this file's alone; the inner
    /// one is the output's, and ends the command.
    fn print(
        self: Box<Self>,
        args: &Solve,
        file: &Path,
        ending: &mut Ending,
        out: &mut Out,
    ) -> Result<io::Result<()>, Failure>;
}

/// Makes a [`Job`] of an input.
struct Prepare<'a> {
    args: &'a Solve,
    batch: &'a Batch<'a>,
}

impl<'a> Action for Prepare<'a> {
    type Output = Box<dyn Job + 'a>;

    fn run<P: Frontend>(self, input: P) -> Result<Self::Output, Failure> {
        let (variant, searches) = (&self.args.search.variant, input.searches());
        let questions = match self.args.files.len() {
            0 | 1 => variant.sole_questions(input, PUZZLES)?,
            _ => variant.questions(input)?,
        };
        let work = questions.iter().map(|it| Work::new(&it.puzzle, self.batch)).collect();
        Ok(Box::new(FileJob { searches, questions, work }))
    }
}

struct FileJob<'a, P: Frontend> {
    searches: usize,
    questions: Vec<Question<P>>,
    work: Vec<Work<'a, P>>,
}

impl<P: Frontend> Job for FileJob<'_, P> {
    fn searches(&self) -> usize {
        self.searches
    }

    fn add_tasks<'a>(&'a mut self, tasks: &mut Vec<&'a mut dyn Task>) {
        tasks.extend(self.work.iter_mut().flat_map(Work::tasks));
    }

    fn print(
        self: Box<Self>,
        args: &Solve,
        file: &Path,
        ending: &mut Ending,
        out: &mut Out,
    ) -> Result<io::Result<()>, Failure> {
        let Self { questions, work, .. } = *self;
        let answers = work.into_iter().zip(&questions).map(|(work, it)| work.finish(&it.puzzle));
        let answers: Vec<Answer<P>> = answers.collect::<Result<_, _>>()?;
        for (question, answer) in questions.iter().zip(&answers) {
            ending.record_status(answer.status, file, || question.title());
        }
        Ok(write_answers(args, file, &questions, &answers, out))
    }
}

fn write_answers<P: Frontend>(
    args: &Solve,
    file: &Path,
    questions: &[Question<P>],
    answers: &[Answer<P>],
    out: &mut Out,
) -> io::Result<()> {
    let mut results = questions.iter().zip(answers);
    if args.json {
        let solved = results.map(|(question, answer)| {
            Solved::new(question, answer.status, answer.stats, question.puzzle.plan_json(answer))
        });
        return json::write_line(out, file, Results::new(&questions[0], solved.collect()));
    }
    if args.quiet {
        return results.try_for_each(|(_, answer)| writeln!(out, "{}", answer.status.brief()));
    }
    if args.files.len() > 1 {
        writeln!(out, "{}:", visible(&file.to_string_lossy()))?;
    }
    results
        .try_for_each(|(question, answer)| writeln!(out, "{}: {}", question.title(), answer.status))
}
