//! `statewalk compare`.

use std::io::Write;
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::HumanCount;
use search_core::Stats;
use serde::Serialize;

use crate::answer::contest::{Effort, contest};
use crate::args::{Compare, Limits};
use crate::ending::Ending;
use crate::failure::{Failure, written};
use crate::input::Puzzle;
use crate::plan::json::{self, Results, StatsJson, Summary};
use crate::question::Question;
use crate::view::table::align;

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Serialize)]
struct Entry {
    algorithm: &'static str,
    #[serde(flatten)]
    summary: Summary,
    seconds: f64,
    #[serde(with = "StatsJson")]
    stats: Stats,
}

pub fn run(args: &Compare, out: &mut impl Write) -> Result<Ending, Failure> {
    let puzzle = Puzzle::load(&args.file)?;
    let questions = args.variant.sole_questions(&puzzle)?;
    let efforts = contest(
        &questions,
        Limits { timeout: args.limits.timeout.or(Some(TIMEOUT)), ..args.limits },
    )?;
    let all = questions
        .iter()
        .zip(&efforts)
        .flat_map(|(question, each)| each.iter().map(move |it| (question, it)));

    let mut ending = Ending::default();
    for (question, Effort { algorithm, verdict, .. }) in all.clone() {
        ending.record(verdict.exit(), || {
            format!("{}: {}, {algorithm}: {verdict}", args.file.display(), question.title())
        });
    }

    if args.json {
        let entry = |(question, effort): (&Question, &Effort)| Entry {
            algorithm: effort.algorithm.name(),
            summary: Summary::new(question, effort.verdict),
            seconds: effort.time.as_secs_f64(),
            stats: effort.stats,
        };
        let results = Results::new(&questions[0], all.map(entry).collect());
        written(json::write_line(out, &args.file, results))?;
    } else {
        let header = ["", "algorithm", "answer", "expanded", "stored", "peak memory", "time", ""];
        let rows: Vec<Vec<String>> =
            std::iter::once(header.map(String::from).into()).chain(all.map(row)).collect();
        written(writeln!(out, "{}", align(&rows, &[0, 1, 7]).join("\n")))?;
    }
    Ok(ending)
}

fn row((question, effort): (&Question, &Effort)) -> Vec<String> {
    let Effort { algorithm, verdict, stats, time } = effort;
    vec![
        question.title(),
        algorithm.to_string(),
        verdict.brief(),
        HumanCount(stats.expanded).to_string(),
        HumanCount(stats.stored).to_string(),
        ByteSize(stats.peak_bytes as u64).to_string(),
        format!("{time:.1?}"),
        verdict.limit().map_or(String::new(), |limit| format!("({limit})")),
    ]
}
