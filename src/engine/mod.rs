//! Computes generations. Knows nothing of files, clocks or colours.

mod board;
mod kernel;
mod memory;
mod plane;
#[cfg(test)]
pub(crate) mod reference;
mod soup;
mod world;

pub(crate) use board::{Board, StepError};
pub(crate) use memory::MemoryCount;
pub(crate) use plane::USUAL_MEMORY_MIB;
pub(crate) use soup::Soup;
pub use world::World;

/// Asked between slices of long work: should it stop for now?
pub(crate) type Interrupt<'a> = &'a dyn Fn() -> bool;

/// Told the share of the work that is done; answers whether to go on.
pub(crate) type OnProgress<'a> = &'a dyn Fn(f32) -> bool;
