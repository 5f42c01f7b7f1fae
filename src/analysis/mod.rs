//! Questions about a board: when its life ends, what it is, and what it becomes. Knows nothing of
//! the game.

mod census;
mod constellation;
mod ending;
mod forecast;
mod identity;
mod measures;
mod motion;
mod names;
mod neighbours;
mod periodicity;
mod search;
mod tally;
mod trail;
mod wording;

pub(crate) use census::{Census, Limits};
pub(crate) use ending::{EndWatch, Pacing};
pub use ending::{Ending, LoopDetector};
pub(crate) use forecast::Forecast;
pub(crate) use identity::Identity;
pub(crate) use motion::{Motion, Thoroughness};
pub(crate) use neighbours::{CellOutcome, Neighbours};
pub(crate) use periodicity::{Cycle, Periodicity};
pub(crate) use search::{Findings, Search, SearchError, Symmetry};
pub(crate) use tally::{ObjectCount, Tally};
pub(crate) use trail::{GenerationSpan, Trail};
pub(crate) use wording::fraction_of_light;
