//! Showing how far a long command has come, and stopping it in good order.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::engine::OnProgress;

/// Gives `work` a way to show its progress, which appears on a terminal if it takes a while.
pub(super) fn with_progress<T>(work: impl FnOnce(OnProgress) -> T) -> T {
    let bar = indicatif::ProgressBar::new(100).with_finish(indicatif::ProgressFinish::AndClear);
    work(&|share| {
        if bar.elapsed() > Duration::from_millis(400) {
            bar.set_position((share * 100.0) as u64);
        }
        true
    })
}

/// Ending in good order restores the terminal, turns LEDs off and clears away half a file.
pub(super) fn quit_on_signals() -> io::Result<Arc<AtomicBool>> {
    let quit = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        // A second signal ends a program that is stuck, say on a full pipe.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&quit))?;
        signal_hook::flag::register(signal, Arc::clone(&quit))?;
    }
    Ok(quit)
}
