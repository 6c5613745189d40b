//! The effort of every algorithm on the same questions.

use std::time::{Duration, Instant};

use puzzle_kit::{Algorithm, Status};
use search_core::Stats;

use super::{Detail, Searchable, answer_all};
use crate::context::{Context, Limits};
use crate::failure::Failure;
use crate::question::Question;

/// How one algorithm did on one question.
pub struct Effort {
    pub algorithm: Algorithm,
    pub status: Status<u64>,
    pub stats: Stats,
    pub time: Duration,
}

/// For each question, each algorithm's effort. Each algorithm has the whole of `limits`.
pub fn measure_efforts<P: Searchable>(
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
