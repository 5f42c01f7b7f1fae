//! What a game is played on besides the window: sound, LEDs, the terminal and its signals.

mod events;
mod lamp;
mod leds;
mod signals;
mod sound;
mod terminal;

pub(crate) use events::{LampEvent, Wake};
pub(crate) use lamp::Lamp;
pub(crate) use leds::{LedAddress, LedSetup, Wiring, WiringError};
#[cfg(unix)]
pub(crate) use signals::before_ending_by_signal;
pub(crate) use signals::quit_on_signals;
pub(crate) use sound::MUSIC_EXTENSIONS;
pub(crate) use terminal::{Keystroke, Terminal};
