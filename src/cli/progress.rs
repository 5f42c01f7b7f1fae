//! Showing how far a long command has come.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::engine::OnProgress;

/// Gives `work` a way to show its progress, which appears on a terminal if it takes a while.
pub(super) fn with_progress<T>(work: impl FnOnce(OnProgress) -> T) -> T {
    let bar = ProgressBar::new(100).with_finish(ProgressFinish::AndClear);
    work(&|share| {
        if bar.elapsed() > Duration::from_millis(400) {
            bar.set_position((share * 100.0) as u64);
        }
        true
    })
}

/// A bar that counts up to `length` things of this name.
pub(super) fn counting_bar(length: u64, things: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}} of {{human_len}} {things}, {{eta}} left");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
