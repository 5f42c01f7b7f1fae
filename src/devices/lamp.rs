//! The sound and the LEDs that follow a game, whether it plays in a window or a terminal.

use std::sync::mpsc::Receiver;

use super::events::{EventSender, LampEvent, Wake};
use super::leds::{LedSetup, Leds};
use super::sound::Sound;
use crate::game::Game;

pub(crate) struct Lamp {
    sound: Sound,
    leds: Option<Leds>,
    events: Receiver<LampEvent>,
}

impl Lamp {
    pub(crate) fn start(leds: Option<LedSetup>, wake: Wake) -> Self {
        let (sender, events) = EventSender::new(wake);
        Self {
            leds: leds.map(|setup| Leds::start(setup, sender.clone())),
            sound: Sound::start(sender),
            events,
        }
    }

    /// Brings the devices up to date with `game`. Never waits for one.
    pub(crate) fn follow(&mut self, game: &Game) {
        self.sound.follow(game.cue(), game.settings());
        if let Some(leds) = &mut self.leds {
            leds.follow(game);
        }
    }

    pub(crate) fn take_events(&self) -> Vec<LampEvent> {
        self.events.try_iter().collect()
    }
}
