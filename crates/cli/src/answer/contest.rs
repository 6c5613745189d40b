//! Every algorithm on the same questions.

use std::time::{Duration, Instant};

use puzzle_kit::Algorithm;
use search_core::Stats;

use super::{Detail, Verdict};
use crate::args::Limits;
use crate::context::Context;
use crate::failure::Failure;
use crate::question::Question;

/// How one algorithm did on one question.
pub struct Effort {
    pub algorithm: Algorithm,
    pub verdict: Verdict,
    pub stats: Stats,
    pub time: Duration,
}

/// For each question, each algorithm's effort. Each algorithm has the whole of `limits`.
pub fn contest(questions: &[Question], limits: Limits) -> Result<Vec<Vec<Effort>>, Failure> {
    let mut efforts: Vec<Vec<Effort>> = questions.iter().map(|_| Vec::new()).collect();
    for algorithm in Algorithm::ALL {
        let context = Context::new(algorithm, limits);
        for (question, efforts) in questions.iter().zip(&mut efforts) {
            let start = Instant::now();
            let answer = question.answer(&context, Detail::Numbers)?;
            efforts.push(Effort {
                algorithm,
                verdict: answer.verdict,
                stats: answer.stats,
                time: start.elapsed(),
            });
        }
    }
    Ok(efforts)
}
