//! How the devices' threads speak back.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::game::Notice;

/// Tells whoever drives the game that there is news. It may be called from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Debug)]
pub(crate) enum LampEvent {
    MusicLength(Duration),
    /// The chosen file cannot be played, and should not be asked for again.
    MusicRefused,
    Notice(Notice),
}

#[derive(Clone)]
pub(super) struct EventSender {
    events: Sender<LampEvent>,
    wake: Wake,
}

impl EventSender {
    pub(super) fn new(wake: Wake) -> (Self, Receiver<LampEvent>) {
        let (events, receiver) = mpsc::channel();
        (Self { events, wake }, receiver)
    }

    pub(super) fn send(&self, event: LampEvent) {
        if self.events.send(event).is_ok() {
            (self.wake)();
        }
    }

    pub(super) fn complain(&self, text: String) {
        self.send(LampEvent::Notice(Notice::problem(text)));
    }
}
