//! Plays the finale's music on a thread of its own.

mod lullaby;
mod music;
#[cfg(target_os = "linux")]
#[path = "speaker_pulse.rs"]
mod speaker;
#[cfg(not(target_os = "linux"))]
#[path = "speaker_rodio.rs"]
mod speaker;
mod voice;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use self::music::Music;
use self::speaker::Speaker;
use self::voice::Voice;
use super::lamp::Report;
use crate::game::{Command, Cue, Notice, Setting, Settings};

pub(crate) const MUSIC_EXTENSIONS: [&str; 4] = ["mp3", "ogg", "flac", "wav"];

/// Everything that decides what is heard.
#[derive(Clone, PartialEq)]
struct Wish {
    cue: Cue,
    file: Option<PathBuf>,
    gain: f32,
}

pub(super) struct Sound {
    wishes: Sender<Wish>,
    last: Option<Wish>,
}

impl Sound {
    pub(super) fn start(report: Report) -> Self {
        let (wishes, inbox) = mpsc::channel();
        report(Command::SetMusicLength(lullaby::LENGTH));
        let player = Player {
            report,
            file: None,
            music: Music::BuiltIn,
            playing: None,
            warned: false,
        };
        std::thread::spawn(move || player.serve(&inbox));
        Self { wishes, last: None }
    }

    pub(super) fn follow(&mut self, cue: Cue, settings: &Settings) {
        // Loudness is heard on a curve.
        let gain = if settings.muted {
            0.0
        } else {
            settings.volume.clamp(0.0, 1.0).powi(2)
        };
        let wish = Wish {
            cue,
            file: settings.music.clone(),
            gain,
        };
        if self.last.replace(wish.clone()).as_ref() != Some(&wish) {
            let _ = self.wishes.send(wish);
        }
    }
}

struct Player {
    report: Report,
    file: Option<PathBuf>,
    music: Music,
    /// The finale that is being played for, and its music so far.
    playing: Option<(Duration, Voice)>,
    warned: bool,
}

impl Player {
    fn serve(mut self, inbox: &Receiver<Wish>) {
        let mut speaker = None;
        while let Ok(wish) = inbox.recv() {
            let wish = inbox.try_iter().last().unwrap_or(wish);
            let same_piece = |(finale, _): &(Duration, Voice)| {
                wish.file == self.file && wish.cue == Cue::Play(*finale)
            };
            if let Some((_, voice)) = self
                .playing
                .as_ref()
                .filter(|playing| speaker.is_some() && !same_piece(playing))
            {
                voice.fade_out();
                speaker = None;
            }
            if wish.file != self.file {
                self.load(wish.file);
            }
            match wish.cue {
                Cue::Silence => self.playing = None,
                Cue::Pause(_) => {}
                Cue::Play(finale) => {
                    let resumed = self
                        .playing
                        .take()
                        .filter(|(playing, _)| *playing == finale);
                    let (_, voice) = self
                        .playing
                        .insert(resumed.unwrap_or_else(|| (finale, self.music.voice())));
                    voice.play_at(wish.gain);
                    let voice = voice.clone();
                    speaker = speaker.or_else(|| self.open_speaker(voice, wish.gain));
                }
            }
        }
    }

    fn load(&mut self, file: Option<PathBuf>) {
        self.music = file
            .as_deref()
            .map_or(Ok(Music::BuiltIn), Music::read)
            .unwrap_or_else(|cause| {
                (self.report)(Command::Set(Setting::Music(None)));
                (self.report)(Command::Announce(Notice::problem(format!(
                    "{cause}; the built-in music plays instead"
                ))));
                Music::BuiltIn
            });
        (self.file, self.playing) = (file, None);
        (self.report)(Command::SetMusicLength(self.music.length()));
    }

    /// A missing device is tried again for every finale, but mentioned only once.
    fn open_speaker(&mut self, voice: Voice, gain: f32) -> Option<Speaker> {
        let opened = Speaker::open(voice);
        if let Err(cause) = &opened
            && gain > 0.0
            && !std::mem::replace(&mut self.warned, true)
        {
            (self.report)(Command::Announce(Notice::problem(format!(
                "No sound ({cause}); the finale is silent"
            ))));
        }
        opened.ok()
    }
}
