//! Search models that are given, unchanged, to `search-core` and to its peers.

pub mod hard;
pub mod paths;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// One search, ready to be run. It returns a digest of its answer.
pub type Search = Box<dyn Fn() -> u64>;

/// The same search through `search-core` and through a peer.
pub struct Race {
    /// The model, its size and the call.
    pub name: String,
    /// The search through `search-core`.
    pub ours: Search,
    /// The search through the peer.
    pub theirs: Search,
}

impl Race {
    /// A race in which both sides search `model`.
    fn new<M: Clone + 'static>(
        name: String,
        model: M,
        ours: fn(&M) -> u64,
        theirs: fn(&M) -> u64,
    ) -> Self {
        let copy = model.clone();
        Self {
            name,
            ours: Box::new(move || ours(black_box(&model))),
            theirs: Box::new(move || theirs(black_box(&copy))),
        }
    }
}

/// The best time of each search. They take turns, so that a noisy machine affects all alike, and
/// they must all give the same answer.
pub fn best_times<const N: usize>(name: &str, searches: [&dyn Fn() -> u64; N]) -> [Duration; N] {
    let (start, mut best) = (Instant::now(), [Duration::MAX; N]);
    for _ in (0..).take_while(|&round| round < 3 || start.elapsed() < Duration::from_millis(700)) {
        let mut expected = None;
        for (search, best) in searches.iter().zip(&mut best) {
            let start = Instant::now();
            let answer = search();
            *best = start.elapsed().min(*best);
            assert_eq!(*expected.get_or_insert(answer), answer, "{name}");
        }
    }
    best
}

/// The mean of ratios.
pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let len = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / len).exp()
}

/// What the names of the rows to run must contain. `None` under `cargo test`, which runs none.
pub fn filter() -> Option<String> {
    let name = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    std::env::args().any(|arg| arg == "--bench").then_some(name)
}
