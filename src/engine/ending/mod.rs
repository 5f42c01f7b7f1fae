//! The end of life: noticing that a bounded board has begun to repeat itself.

mod detector;
mod inquiry;
#[cfg(test)]
mod tests;
mod watch;

use std::fmt;

pub use self::detector::LoopDetector;
pub(crate) use self::watch::{Pacing, Watch};
use super::World;
use crate::model::grouped;

/// The loop in which a board's life ends. A board that has died out has a loop of period 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The loop's first generation.
    pub start: u64,
    /// The loop's exact length.
    pub period: u64,
    /// Whether no cell lives any more.
    pub died_out: bool,
}

impl Ending {
    /// The first generation that repeats an earlier one.
    pub(crate) fn first_repeat(self) -> u64 {
        self.start + self.period
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = grouped(self.start);
        match self.period {
            _ if self.died_out => write!(f, "Died out at {start}"),
            1 => write!(f, "Still since {start}"),
            period => write!(f, "Loop of period {} since {start}", grouped(period)),
        }
    }
}

impl World {
    /// Runs a copy of this board for at most `limit` generations, looking for its loop. A loop is
    /// confirmed cell for cell, so there are no false alarms.
    ///
    /// ```
    /// use gameolife::{Point, Rule, Shape, World};
    ///
    /// let mut world = World::new(Shape::HEX_61, Rule::HEX_LIFE);
    /// world.set(Point::new(0, 0), true);
    /// let ending = world.find_ending(1000).unwrap();
    /// assert_eq!((ending.start, ending.period, ending.died_out), (1, 1, true));
    /// ```
    pub fn find_ending(&self, limit: u64) -> Option<Ending> {
        let mut watch = Watch::since(self);
        watch.advance(&mut self.clone(), limit, Pacing::UpToLimit, &|| false);
        watch.ending()
    }
}
