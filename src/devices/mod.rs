//! What a game is played on besides the window: sound, LEDs, scripts, the terminal and its signals.

mod events;
mod lamp;
#[cfg_attr(target_arch = "wasm32", path = "no_leds.rs")]
mod leds;
pub(crate) mod script;
#[cfg(not(target_arch = "wasm32"))]
#[cfg_attr(unix, path = "signals_unix.rs")]
#[cfg_attr(windows, path = "signals_windows.rs")]
mod signals;
mod sound;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;

pub(crate) use events::{LampEvent, Wake};
pub(crate) use lamp::Lamp;
pub(crate) use leds::LedSetup;
pub(crate) use sound::MUSIC_EXTENSIONS;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {
    leds::{LedAddress, Wiring, WiringError},
    signals::{before_ending_by_signal, quit_on_signals},
    terminal::{Keystroke, Terminal},
};
