//! Computes generations. Knows nothing of files, clocks or colours.

mod board;
mod ending;
mod fate;
mod footprint;
mod kernel;
mod plane;
#[cfg(test)]
pub(crate) mod reference;
mod soup;
mod world;

pub(crate) use board::{Board, StepError};
pub use ending::{Ending, LoopDetector};
pub(crate) use ending::{Pacing, Watch};
pub(crate) use fate::{Cycle, Fate, Reporter};
pub(crate) use footprint::Footprint;
pub(crate) use plane::USUAL_MEMORY_MIB;
pub(crate) use soup::Soup;
pub use world::World;

/// Asked between slices of long work: should it stop for now?
pub(crate) type Interrupt<'a> = &'a dyn Fn() -> bool;
