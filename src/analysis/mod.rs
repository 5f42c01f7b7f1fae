//! Questions about a board: when its life ends, and what it is. Knows nothing of the game.

mod ending;
mod fate;
mod identity;
mod neighbours;

pub(crate) use ending::{EndWatch, Pacing};
pub use ending::{Ending, LoopDetector};
pub(crate) use fate::{Cycle, Fate};
pub(crate) use identity::Identity;
pub(crate) use neighbours::{Neighbours, Outlook};
