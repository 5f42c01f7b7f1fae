//! Hears the system ask the program to end, so that it can do so in good order.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

/// Returns a flag that a signal sets. The same signal again ends a program that is stuck, say on a
/// full pipe.
pub(crate) fn quit_on_signals() -> io::Result<Arc<AtomicBool>> {
    for &signal in TERM_SIGNALS {
        end_at_second(signal)?;
    }
    let quit = Arc::new(AtomicBool::new(false));
    for signal in quit_signals() {
        flag::register(signal, Arc::clone(&quit))?;
    }
    Ok(quit)
}

/// Has `prepare` called on another thread before a signal ends the program. A logout sends several
/// signals, so only a second Ctrl+C cuts that short.
pub(crate) fn before_ending_by_signal(prepare: impl FnOnce() + Send + 'static) -> io::Result<()> {
    end_at_second(signal_hook::consts::SIGINT)?;
    let mut signals = signal_hook::iterator::Signals::new(quit_signals())?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            prepare();
            // It only returns for a signal that it does not know.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

fn end_at_second(signal: c_int) -> io::Result<()> {
    let has_come = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(signal, Arc::clone(&has_come))?;
    flag::register(signal, has_come)?;
    Ok(())
}

fn quit_signals() -> impl Iterator<Item = c_int> {
    let hangup = Some(signal_hook::consts::SIGHUP).filter(|&signal| !is_ignored(signal));
    TERM_SIGNALS.iter().copied().chain(hangup)
}

/// As under `nohup`. Only Linux tells this to safe code.
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
