//! What a player is told to play, and how it refuses a file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::devices::events::{EventSender, LampEvent};
use crate::game::MusicCue;

/// Everything that decides what is heard.
#[derive(Clone, PartialEq)]
pub(super) struct WantedMusic {
    pub cue: MusicCue,
    pub file: Option<PathBuf>,
    pub gain: f32,
}

pub(super) fn refuse_music(events: &EventSender, file: &Path, cause: impl Display) {
    events.send(LampEvent::MusicRefused);
    events.complain(format!(
        "Cannot play {}: {cause}; the built-in music plays instead",
        file.display()
    ));
}
