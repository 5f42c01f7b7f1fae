//! A browser reaches no LEDs, so there these types have no values.

use super::events::EventSender;
use crate::game::Game;

pub(crate) enum LedSetup {}

pub(super) enum Leds {}

impl Leds {
    pub(super) fn start(setup: LedSetup, _: EventSender) -> Self {
        match setup {}
    }

    pub(super) fn follow(&mut self, _: &Game) {
        match *self {}
    }
}
