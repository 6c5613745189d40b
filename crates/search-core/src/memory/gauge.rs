//! Measures the heap memory of states and actions whose size nobody declared.
//!
//! It takes the higher of two estimates.
//!
//! - **Hashing.** A hasher that only counts bytes sees the contents of a `Vec`, a `String` or a set.
//!   It works from the first state on, but it misses spare capacity, actions, and whatever a
//!   state's `Hash` leaves out.
//! - **The growth of the process**, less the search's own tables. It misses nothing, but it shows
//!   only once the allocator has used up the memory that it had in hand.

use std::hash::{Hash, Hasher};

use super::resident::{Pace, Reading};

/// Growth below this part of the budget may have any cause, so nothing is inferred from it.
const NOISE: usize = 16;

/// The heap memory of a `T`, as far as hashing shows. `value` is the `T`, or a view of it.
pub fn hashed_bytes<T>(value: &impl Hash) -> usize {
    /// A `Vec`'s own three words, and what the allocator adds to its buffer.
    const OVERHEAD: usize = 4 * size_of::<usize>();

    struct Counter(usize);

    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    let mut counter = Counter(OVERHEAD);
    value.hash(&mut counter);
    counter.0.saturating_sub(size_of::<T>())
}

/// The most that a search has held so far. Freed memory stays with the process, so these are the
/// figures that its size follows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Peaks {
    /// States, each with its action.
    pub values: usize,
    /// Memory that is counted exactly.
    pub counted: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Gauge {
    /// Whether this is a copy on another thread, which takes no readings.
    pub is_on_pool_thread: bool,
    /// The page faults that other threads have had in working for this search.
    pub pool_faults: u64,
    /// The sum of the samples' hashed bytes, and their number.
    hashed: (u64, u64),
    /// The bytes for each value that the growth of the process shows.
    grown: usize,
    /// The number of values at the last reading.
    values: usize,
    /// The last moment at which the values had caused no growth.
    anchor: Option<(Reading, Peaks)>,
    pace: Pace,
}

impl Gauge {
    /// Takes the hashed bytes of one more `sample`, and returns the heap memory of a mean value.
    pub fn measure(&mut self, sample: usize, peaks: Peaks, limit: usize) -> usize {
        self.hashed = (self.hashed.0 + sample as u64, self.hashed.1 + 1);
        let hashed = (self.hashed.0 / self.hashed.1) as usize;
        let seems_full = hashed.max(self.grown).saturating_mul(peaks.values)
            > limit.saturating_sub(peaks.counted);
        let is_due = !self.is_on_pool_thread && (self.pace.is_due(limit) || seems_full);
        let Some(reading) = is_due.then(|| Reading::take(self.pool_faults)).flatten() else {
            return hashed.max(self.grown);
        };
        self.follow(reading, peaks, limit);
        // The values cannot own more than the rest of the process. If they seem to, they share their
        // contents, as through an `Rc`.
        let most = reading.bytes.saturating_sub(peaks.counted) / peaks.values.max(1);
        if hashed > most {
            self.hashed = (most as u64 * self.hashed.1, self.hashed.1);
        }
        hashed.max(self.grown).min(most)
    }

    fn follow(&mut self, reading: Reading, peaks: Peaks, limit: usize) {
        let (earlier, before) = *self.anchor.get_or_insert((reading, peaks));
        let growth = reading.growth_since(&earlier).saturating_sub(peaks.counted - before.counted);
        let (added, earlier_values) = (peaks.values - before.values, self.values);
        self.values = peaks.values;
        self.grown = if growth == 0 {
            // The newer values have taken no memory, so the same total is spread over more of them.
            self.anchor = Some((reading, peaks));
            self.grown.saturating_mul(earlier_values) / peaks.values.max(1)
        } else if growth < limit / NOISE {
            growth / peaks.values.max(1)
        } else {
            // Take the values since the anchor as typical, but count them as at least an eighth of
            // all.
            growth / added.max(peaks.values / 8 + 1)
        };
    }
}
