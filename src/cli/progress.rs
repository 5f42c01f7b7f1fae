//! Showing how far a long command has come.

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
