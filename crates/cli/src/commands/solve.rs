//! `statewalk solve`.

use std::io::Write;
use std::path::{Path, PathBuf};

use puzzle_kit::text::visible;

use crate::answer::{Answer, Detail, answer_all};
use crate::args::Solve;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::Puzzle;
use crate::plan::json::{self, Results, Solved};
use crate::question::Question;

/// Files are read, solved together and printed in groups, which end at this many searches.
const GROUP: usize = 8192;

pub fn run(args: &Solve, out: &mut impl Write) -> Result<Exit, Failure> {
    let context = Context::new(args.search.algorithm, args.search.limits);
    let standard_input = [PathBuf::from("-")];
    let mut files =
        if args.files.is_empty() { &standard_input[..] } else { &args.files }.iter().peekable();
    let mut exit = Exit::Done;
    while files.peek().is_some() {
        let (mut group, mut searches) = (Vec::new(), 0);
        while let Some(file) = files.next_if(|_| searches < GROUP) {
            let puzzle = Puzzle::load(file);
            searches += puzzle.as_ref().map_or(1, Puzzle::size);
            group.push((file.as_path(), puzzle));
        }
        exit = exit.max(solve_group(args, &context, &group, out)?);
        out.flush()?;
    }
    Ok(exit)
}

fn solve_group(
    args: &Solve,
    context: &Context,
    group: &[(&Path, Result<Puzzle, Failure>)],
    out: &mut impl Write,
) -> Result<Exit, Failure> {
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

    let mut exit = Exit::Done;
    for ((path, _), questions) in group.iter().zip(asked) {
        let file = path.to_string_lossy();
        let answered = questions.and_then(|questions| {
            let own: Vec<Result<Answer, Failure>> =
                answers.by_ref().take(questions.len()).collect();
            Ok((questions, own.into_iter().collect::<Result<Vec<Answer>, Failure>>()?))
        });
        match answered {
            Ok((questions, answers)) => {
                print(args, &file, &questions, &answers, out)?;
                exit = answers.iter().map(|answer| answer.verdict.exit()).fold(exit, Exit::max);
            }
            Err(failure) => {
                if args.json {
                    json::write_failure(out, &file, &failure)?;
                }
                out.flush()?;
                exit = exit.max(failure.in_file(&file).report());
            }
        }
    }
    Ok(exit)
}

fn print(
    args: &Solve,
    file: &str,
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
        writeln!(out, "{}:", visible(file))?;
    }
    results.try_for_each(|(question, answer)| {
        writeln!(out, "{}: {}", question.title(), answer.verdict)
    })
}
