//! What a game is played on besides the window: sound, LEDs, the terminal and its signals.

mod events;
mod lamp;
mod leds;
#[cfg_attr(unix, path = "signals_unix.rs")]
#[cfg_attr(windows, path = "signals_windows.rs")]
mod signals;
mod sound;
mod terminal;

pub(crate) use events::{LampEvent, Wake};
pub(crate) use lamp::Lamp;
pub(crate) use leds::{LedAddress, LedSetup, Wiring, WiringError};
pub(crate) use signals::{before_ending_by_signal, quit_on_signals};
pub(crate) use sound::MUSIC_EXTENSIONS;
pub(crate) use terminal::{Keystroke, Terminal};
