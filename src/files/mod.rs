//! The disk: opening, exporting, the store, and writing safely.

mod animation;
pub(crate) mod disk;
mod export;
mod import;
mod picture;
mod store;

pub(crate) use animation::{check_animation_name, record};
pub(crate) use export::{Destination, Format, export};
pub(crate) use import::Source;
pub(crate) use store::{Recent, Store};
