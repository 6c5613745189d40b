//! Ctrl-C: the first stops the searches, and a second ends the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts::SIGINT, flag};

use crate::output::Exit;

/// The handler is installed on first use, so that Ctrl-C still ends a command that is waiting for
/// its input.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let interrupted = Arc::new(AtomicBool::new(false));
    if watch_for_second().is_err() {
        let _ =
            flag::register_conditional_shutdown(SIGINT, Exit::Stopped as i32, interrupted.clone());
    }
    // Without a handler, Ctrl-C simply ends the process.
    let _ = flag::register(SIGINT, interrupted.clone());
    interrupted
});

/// The flag that Ctrl-C sets.
pub fn cancel_flag() -> Arc<AtomicBool> {
    INTERRUPTED.clone()
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Starts a thread that ends the process at a deliberate second Ctrl-C, whatever the others are
/// waiting for.
#[cfg(unix)]
fn watch_for_second() -> std::io::Result<()> {
    use std::thread;
    use std::time::Duration;

    /// Signals within this time of the first are the same request. `timeout`, for one, signals the
    /// process and then its whole group.
    const SAME_REQUEST: Duration = Duration::from_millis(250);
    /// How long the exit waits for its message, since standard error may be a pipe that nobody reads.
    const MESSAGE_TIME: Duration = Duration::from_millis(50);

    let mut signals = signal_hook::iterator::Signals::new([SIGINT])?;
    let watch = move || {
        signals.forever().next();
        thread::sleep(SAME_REQUEST);
        signals.pending().for_each(drop);
        signals.forever().next();
        let _ = thread::Builder::new().spawn(|| crate::output::note("ended by a second Ctrl-C"));
        thread::sleep(MESSAGE_TIME);
        signal_hook::low_level::exit(Exit::Stopped as i32);
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Only Unix has a way to wait for a signal.
#[cfg(not(unix))]
fn watch_for_second() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
