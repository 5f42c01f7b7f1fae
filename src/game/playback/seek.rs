//! A seek: a move to another generation. It may take many ticks, shows progress and can be cancelled.

use crate::game::effect::ProgressBarState;
use crate::model::grouped;

/// How many generations ahead Skip to the End looks.
pub(super) const SKIP_LIMIT: u64 = 10_000_000;

pub(super) struct Seek {
    /// The generation from which progress is measured.
    pub from: u64,
    pub target: u64,
    /// Whether the seek stops before `target` when life ends.
    pub until_loop: bool,
}

impl Seek {
    pub(super) fn progress(&self, generation: u64) -> ProgressBarState {
        let text = if self.until_loop {
            format!(
                "Looking for the end, up to {} generations",
                grouped(SKIP_LIMIT)
            )
        } else {
            format!("Going to generation {}", grouped(self.target))
        };
        let length = (self.target - self.from).max(1);
        ProgressBarState {
            text,
            share: (generation - self.from) as f32 / length as f32,
        }
    }
}
