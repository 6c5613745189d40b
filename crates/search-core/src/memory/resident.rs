//! What the operating system says about the memory in use.

use std::time::Duration;

use web_time::Instant;

/// The memory of the process at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub bytes: usize,
    /// Page faults so far: of this thread, and of the whole process.
    faults: [u64; 2],
}

impl Reading {
    /// `None` where the system does not tell.
    pub fn take() -> Option<Self> {
        Some(Self { bytes: resident_bytes()?, faults: page_faults().unwrap_or_default() })
    }

    /// How much the process has grown since `earlier`.
    pub fn growth_since(&self, earlier: &Self) -> usize {
        self.bytes.saturating_sub(earlier.bytes)
    }

    /// This thread's part of that growth. The first touch of a page is a fault, so a thread cannot
    /// have added more pages than it has had faults.
    pub fn own_growth_since(&self, earlier: &Self) -> usize {
        const SMALLEST_PAGE: u64 = 4096;
        let growth = self.growth_since(earlier) as u64;
        let [own, all] = [0, 1].map(|at| self.faults[at].saturating_sub(earlier.faults[at]));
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
        let period = Duration::from_nanos((limit as u64 / 32).clamp(20_000, 1_000_000));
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

#[cfg(target_os = "linux")]
fn page_faults() -> Option<[u64; 2]> {
    use nix::sys::resource::{UsageWho, getrusage};
    let faults = |who: UsageWho| u64::try_from(getrusage(who).ok()?.minor_page_faults()).ok();
    Some([faults(UsageWho::RUSAGE_THREAD)?, faults(UsageWho::RUSAGE_SELF)?])
}

#[cfg(not(target_os = "linux"))]
fn page_faults() -> Option<[u64; 2]> {
    None
}
