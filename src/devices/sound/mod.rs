//! Plays the finale's music on a thread of its own.

mod lullaby;
mod music;
#[cfg(target_os = "linux")]
mod pulse_server;
#[cfg(target_os = "linux")]
#[path = "speaker_pulse.rs"]
mod speaker;
#[cfg(not(target_os = "linux"))]
#[path = "speaker_rodio.rs"]
mod speaker;
mod voice;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use self::music::Music;
use self::speaker::Speaker;
use self::voice::Voice;
use super::events::{EventSender, LampEvent};
use crate::game::{MusicCue, Settings};

pub(crate) const MUSIC_EXTENSIONS: [&str; 4] = ["mp3", "ogg", "flac", "wav"];

/// A speaker that asks for no sound for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_millis(700);

/// Everything that decides what is heard.
#[derive(Clone, PartialEq)]
struct Wanted {
    cue: MusicCue,
    file: Option<PathBuf>,
    gain: f32,
}

pub(super) struct Sound {
    changes: Sender<Wanted>,
    last: Option<Wanted>,
}

impl Sound {
    pub(super) fn start(events: EventSender) -> Self {
        let (changes, inbox) = mpsc::channel();
        events.send(LampEvent::MusicLength(lullaby::LENGTH));
        let player = Player {
            events: events.clone(),
            file: None,
            music: Music::BuiltIn,
            playing: None,
            warned: false,
        };
        events.spawn("the sound", move || player.serve(&inbox));
        Self {
            changes,
            last: None,
        }
    }

    pub(super) fn follow(&mut self, cue: MusicCue, settings: &Settings) {
        // Square the volume, since perceived loudness is not linear in the gain.
        let gain = if settings.muted {
            0.0
        } else {
            settings.volume.clamp(0.0, 1.0).powi(2)
        };
        let wanted = Wanted {
            cue,
            file: settings.music.clone(),
            gain,
        };
        if self.last.as_ref() != Some(&wanted) {
            self.last = Some(wanted.clone());
            let _ = self.changes.send(wanted);
        }
    }
}

struct Player {
    events: EventSender,
    file: Option<PathBuf>,
    music: Music,
    /// The start time of the current finale, and the voice that plays its music.
    playing: Option<(Duration, Voice)>,
    warned: bool,
}

impl Player {
    fn serve(mut self, inbox: &Receiver<Wanted>) {
        let mut speaker = None;
        while let Some(wanted) = self.next_change(inbox, &mut speaker) {
            if let Some((finale, voice)) = &self.playing {
                let goes_on = wanted.file == self.file && wanted.cue == MusicCue::Play(*finale);
                if speaker.is_some() && !goes_on {
                    voice.fade_out();
                    speaker = None;
                }
            }
            if wanted.file != self.file {
                self.load(wanted.file);
            }
            match wanted.cue {
                MusicCue::Silence => self.playing = None,
                MusicCue::Pause(_) => {}
                MusicCue::Play(finale) => {
                    let voice = self.voice_for(finale);
                    voice.play_at(wanted.gain);
                    if speaker.is_none() {
                        speaker = self.open_speaker(voice, wanted.gain);
                    }
                }
            }
        }
    }

    /// Waits for the newest change. Meanwhile replaces a speaker that has died, as in a suspend.
    fn next_change(
        &self,
        inbox: &Receiver<Wanted>,
        speaker: &mut Option<Speaker>,
    ) -> Option<Wanted> {
        let wanted = loop {
            let (Some(_), Some((_, voice))) = (&speaker, &self.playing) else {
                break inbox.recv().ok()?;
            };
            match inbox.recv_timeout(LONGEST_SILENCE) {
                Ok(wanted) => break wanted,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) if voice.was_heard() => {}
                // If opening fails, the dead speaker stays, so the next timeout tries again.
                Err(RecvTimeoutError::Timeout) => {
                    if let Ok(fresh) = Speaker::open(voice.clone()) {
                        *speaker = Some(fresh);
                    }
                }
            }
        };
        Some(inbox.try_iter().last().unwrap_or(wanted))
    }

    /// The voice for `finale`: the existing one if it was paused, or else a new one.
    fn voice_for(&mut self, finale: Duration) -> Voice {
        self.playing.take_if(|(playing, _)| *playing != finale);
        let (_, voice) = self
            .playing
            .get_or_insert_with(|| (finale, self.music.voice()));
        voice.clone()
    }

    fn load(&mut self, file: Option<PathBuf>) {
        self.music = Music::BuiltIn;
        if let Some(path) = &file {
            match Music::read(path) {
                Ok(music) => self.music = music,
                Err(cause) => {
                    self.events.send(LampEvent::MusicRefused);
                    self.events.complain(format!(
                        "Cannot play {}: {cause}; the built-in music plays instead",
                        path.display()
                    ));
                }
            }
        }
        self.file = file;
        self.playing = None;
        self.events
            .send(LampEvent::MusicLength(self.music.length()));
    }

    /// A missing device is tried again for every finale, but mentioned only once.
    fn open_speaker(&mut self, voice: Voice, gain: f32) -> Option<Speaker> {
        let opened = Speaker::open(voice);
        if let Err(cause) = &opened
            && gain > 0.0
            && !self.warned
        {
            self.warned = true;
            self.events
                .complain(format!("No sound ({cause}); the finale is silent"));
        }
        opened.ok()
    }
}
