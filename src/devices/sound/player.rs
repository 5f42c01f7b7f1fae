//! Plays the music on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::music::Music;
use super::speaker::Speaker;
use super::voice::Voice;
use super::wanted::{WantedMusic, refuse_music};
use crate::devices::events::{EventSender, LampEvent};
use crate::game::MusicCue;

/// A speaker that asks for no sound for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_millis(700);

pub(super) struct Player(Sender<WantedMusic>);

impl Player {
    pub(super) fn start(events: EventSender) -> Self {
        let (changes, inbox) = mpsc::channel();
        let thread = PlayerThread {
            events: events.clone(),
            file: None,
            music: Music::BuiltIn,
            playing: None,
            warned: false,
        };
        events.spawn("the sound", move || thread.serve(&inbox));
        Self(changes)
    }

    pub(super) fn follow(&mut self, wanted: WantedMusic) {
        let _ = self.0.send(wanted);
    }
}

struct PlayerThread {
    events: EventSender,
    file: Option<PathBuf>,
    music: Music,
    /// The start time of the current finale, and the voice that plays its music.
    playing: Option<(Duration, Voice)>,
    warned: bool,
}

impl PlayerThread {
    fn serve(mut self, inbox: &Receiver<WantedMusic>) {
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
        inbox: &Receiver<WantedMusic>,
        speaker: &mut Option<Speaker>,
    ) -> Option<WantedMusic> {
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
                Err(cause) => refuse_music(&self.events, path, cause),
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
