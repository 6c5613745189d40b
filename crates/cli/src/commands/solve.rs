//! `statewalk solve`.

use std::io::Write;
use std::path::{Path, PathBuf};

use puzzle_kit::text::visible;

use crate::answer::{Answer, Detail, answer_all};
use crate::args::Solve;
use crate::context::Context;
use crate::ending::Ending;
use crate::failure::{Failure, written};
use crate::input::Puzzle;
use crate::plan::json::{self, Results, Solved};
use crate::question::Question;

/// Files are read, solved together and printed in groups, which end at this many searches.
const GROUP: usize = 8192;
/// What a file with a burrow takes while it waits, with the moves of both parts. A small budget makes
/// the groups smaller.
const BYTES_PER_FILE: usize = 4 << 10;

pub fn run(args: &Solve, out: &mut impl Write) -> Result<Ending, Failure> {
    let context = Context::new(args.search.algorithm, args.search.limits);
    let standard_input = [PathBuf::from("-")];
    let mut files =
        if args.files.is_empty() { &standard_input[..] } else { &args.files }.iter().peekable();
    let most_files = context.plan_memory() / BYTES_PER_FILE;
    let mut ending = Ending::default();
    while files.peek().is_some() {
        let (mut group, mut searches) = (Vec::new(), 0);
        while let Some(file) = files.next_if(|_| searches < GROUP && group.len() < most_files) {
            let puzzle = Puzzle::load(file);
            searches += puzzle.as_ref().map_or(1, Puzzle::size);
            group.push((file.as_path(), puzzle));
        }
        solve_group(args, &context, &group, &mut ending, out)?;
        written(out.flush())?;
    }
    Ok(ending)
}

fn solve_group(
    args: &Solve,
    context: &Context,
    group: &[(&Path, Result<Puzzle, Failure>)],
    ending: &mut Ending,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let variant = &args.search.variant;
    let asked: Vec<Result<Vec<Question>, Failure>> = (group.iter())
        .map(|(_, puzzle)| match puzzle {
            Ok(puzzle) if args.files.len() > 1 => variant.questions(puzzle),
            Ok(puzzle) => variant.sole_questions(puzzle),
            Err(failure) => Err(failure.clone()),
        })
        .collect();
    let all: Vec<Question> = asked.iter().flatten().flatten().copied().collect();
    let detail = if args.json { Detail::Plans } else { Detail::Numbers };
    let mut answers = answer_all(context, &all, detail).into_iter();

    for (&(file, _), questions) in group.iter().zip(asked) {
        let answered = questions.and_then(|questions| {
            let own: Vec<Result<Answer, Failure>> =
                answers.by_ref().take(questions.len()).collect();
            Ok((questions, own.into_iter().collect::<Result<Vec<Answer>, Failure>>()?))
        });
        match answered {
            Ok((questions, answers)) => {
                written(print(args, file, &questions, &answers, out))?;
                for (question, answer) in questions.iter().zip(&answers) {
                    answer.record(ending, file, question);
                }
            }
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
    Ok(())
}

fn print(
    args: &Solve,
    file: &Path,
    questions: &[Question],
    answers: &[Answer],
    out: &mut impl Write,
) -> std::io::Result<()> {
    let mut results = questions.iter().zip(answers);
    if args.json {
        let solved = results.map(|(question, answer)| Solved::new(question, answer)).collect();
        return json::write_line(out, file, Results::new(&questions[0], solved));
    }
    if args.quiet {
        return results.try_for_each(|(_, answer)| writeln!(out, "{}", answer.verdict.brief()));
    }
    if args.files.len() > 1 {
        writeln!(out, "{}:", visible(&file.to_string_lossy()))?;
    }
    results.try_for_each(|(question, answer)| {
        writeln!(out, "{}: {}", question.title(), answer.verdict)
    })
}
