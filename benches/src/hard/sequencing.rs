//! Problems whose answer is an order.

use fastrand::Rng;

use super::Model;
use super::routing::ones;

#[derive(Clone, Copy)]
struct Job {
    length: i32,
    due: i32,
    weight: i32,
}

/// Jobs on one machine, in the order that makes their weighted lateness least.
#[derive(Clone)]
pub struct Lateness(Vec<Job>);

impl Lateness {
    pub fn new(jobs: usize, mut rng: Rng) -> Self {
        let mut job = |_| Job {
            length: rng.i32(1..=100),
            due: rng.i32(0..=30 * jobs as i32),
            weight: rng.i32(1..=10),
        };
        Self((0..jobs).map(&mut job).collect())
    }

    fn penalty(&self, job: usize, start: i32) -> i32 {
        let Job { length, due, weight } = self.0[job];
        weight * (start + length - due).max(0)
    }
}

/// The jobs still to do, and the time.
impl Model for Lateness {
    type State = (u64, i32);
    type Key = u64;

    fn start(&self) -> (u64, i32) {
        ((1 << self.0.len()) - 1, 0)
    }

    fn successors(
        &self,
        &(left, time): &(u64, i32),
    ) -> impl Iterator<Item = ((u64, i32), i32, usize)> {
        ones(left.into()).map(move |job| {
            ((left ^ 1 << job, time + self.0[job].length), self.penalty(job, time), job)
        })
    }

    fn is_goal(&self, state: &(u64, i32)) -> bool {
        state.0 == 0
    }

    fn estimate(&self, _: &(u64, i32)) -> i32 {
        0
    }

    fn key(state: &(u64, i32)) -> u64 {
        state.0
    }
}

const LETTERS: usize = 4;

/// The longest common subsequence of several words.
#[derive(Clone)]
pub struct Subsequence {
    /// For each word, place and letter: the place after that letter's next use.
    after: Vec<Vec<[u16; LETTERS]>>,
    /// The same for how many times the letter is still used.
    counts: Vec<Vec<[u16; LETTERS]>>,
}

impl Subsequence {
    pub fn new(words: usize, len: usize, mut rng: Rng) -> Self {
        let mut after = vec![vec![[0; LETTERS]; len + 1]; words];
        let mut counts = after.clone();
        for (after, counts) in after.iter_mut().zip(&mut counts) {
            for place in (0..len).rev() {
                let letter = rng.usize(..LETTERS);
                (after[place], counts[place]) = (after[place + 1], counts[place + 1]);
                after[place][letter] = place as u16 + 1;
                counts[place][letter] += 1;
            }
        }
        Self { after, counts }
    }

    /// How many times `letter` is left in the word that has it least.
    fn left(&self, places: &[u16], letter: usize) -> u16 {
        self.counts
            .iter()
            .zip(places)
            .map(|(counts, &at)| counts[usize::from(at)][letter])
            .min()
            .unwrap_or(0)
    }
}

/// The place reached in each word.
impl Model for Subsequence {
    type State = Vec<u16>;
    type Key = Vec<u16>;

    fn start(&self) -> Vec<u16> {
        vec![0; self.after.len()]
    }

    fn successors(&self, places: &Vec<u16>) -> impl Iterator<Item = (Vec<u16>, i32, usize)> {
        (0..LETTERS).filter(|&letter| self.left(places, letter) > 0).map(move |letter| {
            let next =
                self.after.iter().zip(places).map(|(after, &at)| after[usize::from(at)][letter]);
            (next.collect(), -1, letter)
        })
    }

    fn is_goal(&self, places: &Vec<u16>) -> bool {
        (0..LETTERS).all(|letter| self.left(places, letter) == 0)
    }

    fn estimate(&self, places: &Vec<u16>) -> i32 {
        -(0..LETTERS).map(|letter| i32::from(self.left(places, letter))).sum::<i32>()
    }

    fn key(places: &Vec<u16>) -> Vec<u16> {
        places.clone()
    }
}
