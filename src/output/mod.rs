//! Everything that crosses between the program and the world, apart from the window.

mod animation;
mod disk;
mod export;
#[cfg(test)]
mod fuzz;
mod import;
mod lamp;
mod leds;
mod picture;
mod sound;
mod store;
mod svg;
mod terminal;

pub(crate) use animation::Film;
pub(crate) use export::{Destination, Format, export};
pub(crate) use import::Source;
pub(crate) use lamp::Lamp;
pub(crate) use leds::{LedSetup, Target, Wiring};
pub(crate) use picture::{Style, render, thumbnail};
pub(crate) use sound::MUSIC_EXTENSIONS;
pub(crate) use store::{Recent, Store};
pub(crate) use terminal::Terminal;
