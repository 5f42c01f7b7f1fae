//! Handles the signals that ask the program to end, so that it can exit cleanly.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::iterator::Signals;

/// Signals within this time count as one request: `timeout` sends its signal to the program, and at
/// once to its whole group.
const SAME_REQUEST: Duration = Duration::from_millis(500);

/// Returns a flag that a signal sets. A later one ends a program that is stuck, say on a full pipe.
pub(crate) fn quit_on_signals() -> io::Result<Arc<AtomicBool>> {
    let quit = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&quit);
    at_first_signal(move |_| flag.store(true, Ordering::Relaxed), TERM_SIGNALS)?;
    Ok(quit)
}

/// Calls `prepare` on another thread before a signal ends the program. A logout sends several
/// signals, so only a later Ctrl+C interrupts `prepare`.
pub(crate) fn before_ending_by_signal(prepare: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let prepare_and_end = |signal| {
        thread::spawn(move || {
            prepare();
            end_by(signal);
        });
    };
    at_first_signal(prepare_and_end, &[SIGINT])
}

/// `act` must return at once. Any of the `fatal` signals that comes later ends the program.
fn at_first_signal(
    act: impl FnOnce(c_int) + Send + 'static,
    fatal: &'static [c_int],
) -> io::Result<()> {
    let mut signals = Signals::new(quit_signals())?;
    thread::spawn(move || {
        let mut signals = signals.forever();
        let Some(first) = signals.next() else {
            return;
        };
        let asked = Instant::now();
        act(first);
        let is_fatal = |signal: &c_int| fatal.contains(signal) && asked.elapsed() > SAME_REQUEST;
        if let Some(signal) = signals.find(is_fatal) {
            end_by(signal);
        }
    });
    Ok(())
}

fn end_by(signal: c_int) {
    // The handler returns only for a signal that it does not know.
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

fn quit_signals() -> impl Iterator<Item = c_int> {
    let hangup = Some(signal_hook::consts::SIGHUP).filter(|&signal| !is_ignored(signal));
    TERM_SIGNALS.iter().copied().chain(hangup)
}

/// Whether `signal` is ignored, as under `nohup`. Only Linux reveals this to safe code.
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
