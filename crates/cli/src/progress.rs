//! A line on the terminal that shows the progress of long work.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use search_core::Progress;

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// Shows nothing until the work has gone on for half a second.
pub struct Indicator(Mutex<Shown>);

struct Shown {
    due: Instant,
    /// It clears its line when it is dropped.
    bar: Option<ProgressBar>,
    /// Searches that have ended, and that there are in all.
    searches: (usize, usize),
    latest: Option<Progress<u64>>,
}

impl Indicator {
    pub fn new() -> Self {
        let due = Instant::now() + DELAY;
        Self(Mutex::new(Shown { due, bar: None, searches: (0, 0), latest: None }))
    }

    pub fn observe(&self, progress: Progress<u64>) {
        // Reports of a better plan are left out: small searches make a million of them a second.
        if !progress.improved {
            self.update(|shown| shown.latest = Some(progress));
        }
    }

    /// Starts a count towards this many `searches`.
    pub fn expect(&self, searches: usize) {
        self.update(|shown| (shown.searches, shown.latest) = ((0, searches), None));
    }

    /// Counts `searches` that have ended with a proof.
    pub fn count(&self, searches: usize) {
        self.update(|shown| shown.searches.0 += searches);
    }

    /// Clears the line, so that results can be printed.
    pub fn hide(&self) {
        drop(self.0.lock().map(|mut shown| shown.bar.take()));
    }

    fn update(&self, change: impl FnOnce(&mut Shown)) {
        let Ok(mut shown) = self.0.lock() else { return };
        change(&mut shown);
        let now = Instant::now();
        if now >= shown.due {
            shown.due = now + REFRESH;
            let message = shown.message();
            let style = || {
                ProgressStyle::with_template("{spinner} {wide_msg}")
                    .unwrap_or(ProgressStyle::default_spinner())
            };
            let bar =
                shown.bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()));
            bar.set_message(message);
            bar.tick();
        }
    }
}

impl Shown {
    fn message(&self) -> String {
        let (done, all) = self.searches;
        let counted = (all > 2).then(|| {
            format!("{} of {} solved", HumanCount(done.min(all) as u64), HumanCount(all as u64))
        });
        let searching = self.latest.map(|Progress { stats, best, bound, .. }| {
            let gap =
                best.zip(bound).filter(|it| it.0 > 0).map_or(String::new(), |(best, bound)| {
                    format!(", gap {:.2}%", 100.0 * best.abs_diff(bound) as f64 / best as f64)
                });
            let [best, bound] =
                [best, bound].map(|it| it.map_or("none".into(), |it| it.to_string()));
            let (states, memory) = (HumanCount(stats.stored), ByteSize(stats.peak_bytes as u64));
            format!("{states} states, {memory}, best {best}, bound {bound}{gap}")
        });
        counted.into_iter().chain(searching).collect::<Vec<String>>().join("; ")
    }
}
