//! The sound and the LEDs that follow a game, whether it plays in a window or a terminal.

use std::sync::Arc;

use super::leds::{LedSetup, Leds};
use super::sound::Sound;
use crate::game::{Command, Game};

/// How the devices' threads speak back to the game.
pub(super) type Report = Arc<dyn Fn(Command) + Send + Sync>;

pub(crate) struct Lamp {
    sound: Sound,
    leds: Option<Leds>,
}

impl Lamp {
    /// The commands given to `report`, from any thread, are for the game.
    pub(crate) fn new(
        leds: Option<LedSetup>,
        report: impl Fn(Command) + Send + Sync + 'static,
    ) -> Self {
        let report: Report = Arc::new(report);
        Self {
            leds: leds.map(|setup| Leds::start(setup, Arc::clone(&report))),
            sound: Sound::start(report),
        }
    }

    /// Brings the devices up to date with `game`. Never waits for one.
    pub(crate) fn follow(&mut self, game: &Game) {
        self.sound.follow(game.cue(), game.settings());
        if let Some(leds) = &mut self.leds {
            leds.follow(game);
        }
    }
}
