//! `statewalk compare`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::HumanCount;
use puzzle_kit::Algorithm;

use crate::answer::{Answer, Detail, answer_all};
use crate::args::Compare;
use crate::context::{Context, Limits};
use crate::failure::Result;
use crate::frontend::Frontend;
use crate::json::{Entry, Results};
use crate::output::Output;
use crate::view::table::align;

const TIMEOUT: Duration = Duration::from_secs(3);

/// How one algorithm did on one question, and how long it took.
type Effort<P> = (Algorithm, Answer<P>, Duration);

pub fn run<P: Frontend>(input: &P, args: &Compare, out: &mut Output) -> Result<()> {
    let questions = args.variant.sole_questions(input)?;
    let limits = Limits { timeout: args.limits.timeout.or(Some(TIMEOUT)), ..args.limits };
    let mut efforts: Vec<Effort<P>> = Vec::new();
    for algorithm in Algorithm::ALL {
        // Each algorithm has the whole of the limits, for all of the questions.
        let context = Context::new(algorithm, limits);
        for question in questions.chunks(1) {
            let start = Instant::now();
            let mut answer = answer_all(&context, question, Detail::Numbers)?.swap_remove(0);
            let time = start.elapsed();
            // A list keeps a result for each item, which would weigh on the next search.
            answer.plans = Default::default();
            efforts.push((algorithm, answer, time));
        }
    }
    efforts.sort_by_key(|(_, answer, _)| answer.question.part);
    for (algorithm, Answer { question, status, .. }, _) in &efforts {
        let (file, title) = (args.file.display(), question.title());
        out.record(status.into(), || format!("{file}: {title}, {algorithm}: {status}"));
    }

    if args.json {
        let entries = efforts.iter().map(|(algorithm, answer, time)| {
            Entry::new(Some(*algorithm), answer, BTreeMap::from([("seconds", time.as_secs_f64())]))
        });
        let results = Results::new(&questions[0].puzzle, entries);
        return out.json(&args.file, results);
    }
    let header = ["", "algorithm", "answer", "expanded", "stored", "peak memory", "time", ""];
    let mut rows = vec![header.map(String::from).into()];
    rows.extend(efforts.iter().map(row));
    writeln!(out, "{}", align(&rows, &[0, 1, 7]).join("\n"))
}

fn row((algorithm, answer, time): &Effort<impl Frontend>) -> Vec<String> {
    let Answer { question, status, stats, .. } = answer;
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
