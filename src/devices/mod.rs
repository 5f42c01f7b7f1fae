//! What a game is played on besides the window: sound, LEDs and the terminal.

mod events;
mod lamp;
mod leds;
mod sound;
mod terminal;

pub(crate) use events::{LampEvent, Wake};
pub(crate) use lamp::Lamp;
pub(crate) use leds::{LedAddress, LedSetup, Wiring, WiringError};
pub(crate) use sound::MUSIC_EXTENSIONS;
pub(crate) use terminal::{Keystroke, Terminal};
