//! Computes generations. Knows nothing of files, clocks or colours.

mod board;
mod error;
mod kernel;
mod memory;
mod number_set;
mod plane;
#[cfg(any(test, feature = "test-support"))]
pub mod reference;
mod repeats;
mod soup;
mod world;

pub use board::Board;
pub use error::BoardError;
pub(crate) use kernel::{Overflow, SoupGrid};
pub use memory::MemoryCount;
pub use plane::USUAL_MEMORY_MIB;
pub use soup::Soup;
pub use world::World;
