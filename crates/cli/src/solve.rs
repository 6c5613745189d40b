//! `statewalk solve`.

use std::path::{Path, PathBuf};

use puzzle_kit::text::visible;

use crate::answer::{Batch, Detail, Work};
use crate::args::Solve;
use crate::context::Task;
use crate::failure::{Failure, Result};
use crate::frontend::Frontend;
use crate::json::{Entry, Results};
use crate::output::Output;
use crate::puzzles;

/// Files are read, solved together and printed in groups. A group ends once it has this many searches.
const SEARCHES_PER_GROUP: usize = 8192;
/// The memory that a small file takes while it waits, with its plans. Under a small budget this
/// limits the files in a group.
const BYTES_PER_FILE: usize = 4 << 10;

pub fn run(args: &Solve, out: &mut Output) -> Result<()> {
    let context = args.search.start();
    let standard_input = [PathBuf::from("-")];
    let mut files =
        if args.files.is_empty() { &standard_input[..] } else { &args.files }.iter().peekable();
    let max_files = context.plan_memory() / BYTES_PER_FILE;
    while files.peek().is_some() {
        let batch = &Batch::new(&context, if args.json { Detail::Plans } else { Detail::Numbers });
        let (mut group, mut searches) = (Vec::new(), 0);
        while let Some(file) =
            files.next_if(|_| searches < SEARCHES_PER_GROUP && group.len() < max_files)
        {
            let job = puzzles::open(file).and_then(|input| input.job(args, batch));
            searches += job.as_ref().map_or(1, |(_, searches)| *searches);
            group.push((file, job.map(|(job, _)| job)));
        }

        let mut tasks = Vec::new();
        group.iter_mut().flat_map(|(_, job)| job).for_each(|job| job.add_tasks(&mut tasks));
        context.spread(tasks);

        for (file, job) in group {
            match job {
                Ok(job) => job.print(args, file, out)?,
                Err(failure) => refuse(failure, args, file, out)?,
            }
        }
        out.flush()?;
    }
    Ok(())
}

/// The work on `input`, and how many searches the input has.
pub fn job<'a>(
    input: &impl Frontend,
    args: &Solve,
    batch: &'a Batch,
) -> Result<(Box<dyn Job + 'a>, usize)> {
    let questions = match args.files.len() {
        0 | 1 => args.search.variant.sole_questions(input)?,
        _ => args.search.variant.questions(input)?,
    };
    Ok((Box::new(Work::new(&questions, batch)), input.searches()))
}

/// The work on one file. It hides the puzzle's type, so that one group can hold several puzzles.
pub trait Job {
    fn add_tasks<'a>(&'a mut self, tasks: &mut Vec<&'a mut dyn Task>);

    /// Prints the answers, once the tasks have run.
    fn print(self: Box<Self>, args: &Solve, file: &Path, out: &mut Output) -> Result<()>;
}

impl<P: Frontend> Job for Work<'_, P> {
    fn add_tasks<'a>(&'a mut self, tasks: &mut Vec<&'a mut dyn Task>) {
        tasks.extend(self.tasks());
    }

    fn print(self: Box<Self>, args: &Solve, file: &Path, out: &mut Output) -> Result<()> {
        let answers = match self.finish() {
            Ok(answers) => answers,
            Err(failure) => return refuse(failure, args, file, out),
        };
        answers.iter().for_each(|answer| out.record_answer(file, answer));
        if args.json {
            let entries = answers.iter().map(|it| Entry::new(None, it, P::plan_json(it)));
            return out.json(file, Results::new(&answers[0].question.puzzle, entries));
        }
        if args.quiet {
            return answers.iter().try_for_each(|it| writeln!(out, "{}", it.status.brief()));
        }
        if args.files.len() > 1 {
            writeln!(out, "{}:", visible(&file.to_string_lossy()))?;
        }
        answers.iter().try_for_each(|it| writeln!(out, "{}: {}", it.question.title(), it.status))
    }
}

/// Reports a `failure` that is one file's alone. The command goes on.
fn refuse(failure: Failure, args: &Solve, file: &Path, out: &mut Output) -> Result<()> {
    if args.json {
        out.json(file, serde_json::json!({ "error": failure.to_string() }))?;
    }
    out.flush()?;
    out.record(failure.in_file(file).report(), String::new);
    Ok(())
}
