//! What the operating system says about the memory in use.

use std::time::Duration;

use web_time::Instant;

/// The memory of the process at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub bytes: usize,
    /// The page faults of this thread so far.
    own_faults: u64,
    /// Those of the whole process, just before and just after `bytes` was read.
    all_faults: [u64; 2],
}

impl Reading {
    /// Adds the `pool_faults` of threads that worked for this one to its own page faults. `None`
    /// where the system gives no figures.
    pub fn take(pool_faults: u64) -> Option<Self> {
        let (before, bytes, after) = (all_faults(), resident_bytes()?, all_faults());
        Some(Self { bytes, own_faults: own_faults() + pool_faults, all_faults: [before, after] })
    }

    /// This thread's part of the growth of the process since `earlier`. The first touch of a page is
    /// a fault, so a thread cannot have added more pages than it has had faults.
    pub fn growth_since(&self, earlier: &Self) -> usize {
        const SMALLEST_PAGE: u64 = 4096;
        let growth = self.bytes.saturating_sub(earlier.bytes) as u64;
        let own = self.own_faults.saturating_sub(earlier.own_faults);
        let all = self.all_faults[1].saturating_sub(earlier.all_faults[0]);
        let page = growth.checked_div(all).map(|page| page.max(SMALLEST_PAGE));
        page.map_or(growth, |page| growth.min(own.saturating_mul(page))) as usize
    }
}

/// Spaces the readings out, since each takes a few microseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    last: Option<Instant>,
}

impl Pace {
    /// Whether enough time has passed to fill a noticeable part of `limit` bytes.
    pub fn is_due(&mut self, limit: usize) -> bool {
        // WebAssembly may have no clock, and there a reading costs nothing.
        if cfg!(target_family = "wasm") {
            return true;
        }
        let period = Duration::from_nanos((limit as u64 / 32).clamp(20_000, 10_000_000));
        let now = Instant::now();
        let is_due = now - *self.last.get_or_insert(now) >= period;
        if is_due {
            self.last = Some(now);
        }
        is_due
    }
}

#[cfg(target_arch = "wasm32")]
fn resident_bytes() -> Option<usize> {
    const PAGE: usize = 1 << 16;
    Some(std::arch::wasm32::memory_size(0).saturating_mul(PAGE))
}

#[cfg(not(target_arch = "wasm32"))]
fn resident_bytes() -> Option<usize> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem)
}

/// The page faults of this thread so far, or zero where the system does not tell.
pub fn own_faults() -> u64 {
    page_faults(false)
}

fn all_faults() -> u64 {
    page_faults(true)
}

#[cfg(target_os = "linux")]
fn page_faults(of_all_threads: bool) -> u64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let who = if of_all_threads { UsageWho::RUSAGE_SELF } else { UsageWho::RUSAGE_THREAD };
    getrusage(who).map_or(0, |usage| usage.minor_page_faults() as u64)
}

#[cfg(not(target_os = "linux"))]
fn page_faults(_of_all_threads: bool) -> u64 {
    0
}
