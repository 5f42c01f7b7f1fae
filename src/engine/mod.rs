//! Computes generations. Knows nothing of files, clocks or colours.

mod board;
mod kernel;
#[cfg(test)]
pub(crate) mod reference;
mod soup;
mod world;

pub(crate) use board::Board;
pub(crate) use soup::Soup;
pub use world::World;

/// Asked between slices of long work: should it stop for now?
pub(crate) type Interrupt<'a> = &'a dyn Fn() -> bool;
