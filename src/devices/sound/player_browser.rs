//! Plays the music through the browser, which also decodes it. `web/music.js` is the other half.

use std::path::PathBuf;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::lullaby;
use super::wanted::{WantedMusic, refuse_music};
use crate::devices::events::{EventSender, LampEvent};
use crate::game::MusicCue;

#[wasm_bindgen]
extern "C" {
    /// Makes the user's file of this name the music, or else the built-in piece. For a file, `done`
    /// gets its length in seconds, or else why it cannot be played.
    #[wasm_bindgen(js_name = chooseMusic)]
    fn choose_music(name: Option<String>, done: JsValue);
    /// `finale` tells one finale from the next, and is absent between them.
    #[wasm_bindgen(js_name = followMusic)]
    fn follow_music(finale: Option<f64>, is_playing: bool, gain: f32);
}

pub(super) struct Player {
    events: EventSender,
    file: Option<PathBuf>,
}

impl Player {
    pub(super) fn start(events: EventSender) -> Self {
        Self { events, file: None }
    }

    pub(super) fn follow(&mut self, wanted: WantedMusic) {
        if wanted.file != self.file {
            self.load(wanted.file);
        }
        let (finale, is_playing) = match wanted.cue {
            MusicCue::Silence => (None, false),
            MusicCue::Play(finale) => (Some(finale.as_secs_f64()), true),
            MusicCue::Pause(finale) => (Some(finale.as_secs_f64()), false),
        };
        follow_music(finale, is_playing, wanted.gain);
    }

    fn load(&mut self, file: Option<PathBuf>) {
        self.file.clone_from(&file);
        self.events.send(LampEvent::MusicLength(lullaby::LENGTH));
        let Some(file) = file else {
            return choose_music(None, JsValue::UNDEFINED);
        };
        let (events, name) = (self.events.clone(), file.display().to_string());
        let done = move |result: JsValue| match result.as_f64() {
            Some(seconds) => events.send(LampEvent::MusicLength(Duration::from_secs_f64(seconds))),
            None => refuse_music(&events, &file, result.as_string().unwrap_or_default()),
        };
        choose_music(Some(name), Closure::once_into_js(done));
    }
}

/// The built-in piece: all of its left samples, and then all of its right ones. A worker calls this.
#[wasm_bindgen]
pub fn lullaby_samples() -> Vec<f32> {
    let (left, right): (Vec<_>, Vec<_>) = lullaby::perform().map(<(f32, f32)>::from).unzip();
    [left, right].concat()
}

#[wasm_bindgen]
pub fn lullaby_rate() -> u32 {
    lullaby::RATE
}
