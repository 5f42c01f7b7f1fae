//! Tells one object from several that merely repeat side by side.

use super::census::{Census, Limits};
use super::fate::Cycle;
use super::tally::Tally;
use crate::engine::{BoardError, OnProgress};

/// Stands where "oscillator", "still life" or "spaceship" would for one object.
pub(super) const CONSTELLATION: &str = "constellation";

/// The objects of `cycle`, as a census parts them. None if it is one, or cannot be parted.
pub(super) fn constellation_of(
    cycle: &Cycle,
    on_progress: OnProgress,
) -> Result<Option<Tally>, BoardError> {
    let limits = Limits {
        // A census tries periods of up to a quarter of the generations that it has run.
        generations: 6 * cycle.period + 64,
        looks_at_growth: false,
        ..Limits::usual_for(&cycle.first)
    };
    match Census::of(&cycle.first, limits, on_progress) {
        Ok(Census::Settled(settled)) => {
            let count: u64 = settled.tally.0.iter().map(|object| object.count).sum();
            Ok((count > 1).then_some(settled.tally))
        }
        Err(BoardError::Interrupted) => Err(BoardError::Interrupted),
        _ => Ok(None),
    }
}
