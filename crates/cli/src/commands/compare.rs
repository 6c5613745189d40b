//! `statewalk compare`.

use std::io::Write;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::HumanCount;
use puzzle_kit::{Algorithm, Status};
use search_core::Stats;
use serde::Serialize;

use crate::answer::{Detail, answer_all};
use crate::args::Compare;
use crate::context::{Context, Limits};
use crate::ending::Ending;
use crate::failure::{Failure, written};
use crate::json::{self, Results, StatsJson, Summary};
use crate::puzzles::{self, Action, Frontend, PUZZLES};
use crate::question::Question;
use crate::view::table::align;

const TIMEOUT: Duration = Duration::from_secs(3);

/// How one algorithm did on one question.
struct Effort {
    algorithm: Algorithm,
    status: Status<u64>,
    stats: Stats,
    time: Duration,
}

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
    puzzles::open(&args.file, Comparing { args, out })
}

struct Comparing<'a> {
    args: &'a Compare,
    out: &'a mut dyn Write,
}

impl Action for Comparing<'_> {
    type Output = Ending;

    fn run<P: Frontend>(self, input: P) -> Result<Ending, Failure> {
        let Self { args, mut out } = self;
        let questions = args.variant.sole_questions(input, PUZZLES)?;
        let limits = Limits { timeout: args.limits.timeout.or(Some(TIMEOUT)), ..args.limits };
        let efforts = measure_efforts(&questions, limits)?;
        let all = questions
            .iter()
            .zip(&efforts)
            .flat_map(|(question, each)| each.iter().map(move |it| (question, it)));

        let mut ending = Ending::default();
        for (question, Effort { algorithm, status, .. }) in all.clone() {
            ending.record_status(*status, &args.file, || {
                format!("{}, {algorithm}", question.title())
            });
        }

        if args.json {
            let entry = |(question, effort): (&Question<P>, &Effort)| Entry {
                algorithm: effort.algorithm.name(),
                summary: Summary::new(question, effort.status),
                seconds: effort.time.as_secs_f64(),
                stats: effort.stats,
            };
            let results = Results::new(&questions[0], all.map(entry).collect());
            written(json::write_line(&mut out, &args.file, results))?;
        } else {
            let header =
                ["", "algorithm", "answer", "expanded", "stored", "peak memory", "time", ""];
            let rows: Vec<Vec<String>> =
                std::iter::once(header.map(String::from).into()).chain(all.map(row)).collect();
            written(writeln!(out, "{}", align(&rows, &[0, 1, 7]).join("\n")))?;
        }
        Ok(ending)
    }
}

fn row((question, effort): (&Question<impl Frontend>, &Effort)) -> Vec<String> {
    let Effort { algorithm, status, stats, time } = effort;
    vec![
        question.title(),
        algorithm.to_string(),
        status.brief(),
        HumanCount(stats.expanded).to_string(),
        HumanCount(stats.stored).to_string(),
        ByteSize(stats.peak_bytes as u64).to_string(),
        format!("{time:.1?}"),
        status.limit().map_or(String::new(), |limit| format!("({limit})")),
    ]
}

/// For each question, each algorithm's effort. Each algorithm has the whole of `limits`.
fn measure_efforts<P: Frontend>(
    questions: &[Question<P>],
    limits: Limits,
) -> Result<Vec<Vec<Effort>>, Failure> {
    let mut efforts: Vec<Vec<Effort>> = questions.iter().map(|_| Vec::new()).collect();
    for algorithm in Algorithm::ALL {
        let context = Context::new(algorithm, limits);
        for (question, efforts) in questions.chunks(1).zip(&mut efforts) {
            let start = Instant::now();
            let answer = answer_all(&context, question, Detail::Numbers)?.swap_remove(0);
            let (status, stats) = (answer.status, answer.stats);
            efforts.push(Effort { algorithm, status, stats, time: start.elapsed() });
        }
    }
    Ok(efforts)
}
