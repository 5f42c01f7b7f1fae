//! Computes generations. Knows nothing of files, clocks or colours.

mod board;
mod error;
mod kernel;
mod memory;
mod number_set;
mod plane;
#[cfg(test)]
pub(crate) mod reference;
mod soup;
mod world;

pub(crate) use board::Board;
pub(crate) use error::BoardError;
pub(crate) use kernel::{Overflow, SoupGrid};
pub(crate) use memory::MemoryCount;
pub(crate) use plane::USUAL_MEMORY_MIB;
pub(crate) use soup::Soup;
pub use world::World;
