//! Everything that crosses between the program and the world, apart from the window.

mod disk;
mod export;
mod import;
mod picture;

pub(crate) use export::{Destination, Format, export};
pub(crate) use import::Source;
