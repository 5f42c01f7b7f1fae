//! What a game is played on besides the window: sound, LEDs and the terminal.

mod lamp;
mod leds;
mod sound;
mod terminal;

pub(crate) use lamp::Lamp;
pub(crate) use leds::{LedSetup, Target, Wiring};
pub(crate) use sound::MUSIC_EXTENSIONS;
pub(crate) use terminal::Terminal;
