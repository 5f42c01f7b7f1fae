//! The thread that owns the game, so that the window never waits for the engine.

mod autosave;
mod clerk;
mod shift;
mod task;

use std::ops::Range;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use self::shift::Shift;
use super::Launch;
use crate::files::{Destination, Recent};
use crate::game::{Command, Lesson, Status};
use crate::render::AnimationOptions;
use crate::render::PictureStyle;
use crate::render::Scene;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    Game(Command),
    /// In the style given, or else as the screen looks.
    Export(Destination, Option<PictureStyle>),
    Record(std::path::PathBuf, AnimationOptions),
    CopyPicture,
    Identify,
    Open(Recent),
    OpenText(String),
    Paste(String),
}

enum Message {
    /// From the window.
    Request(Request),
    /// From the clerk, the sound or the LEDs.
    Report(Command),
    Recent(Vec<Recent>),
    Autosaved,
    Quit,
}

/// The newest state of the game.
pub(super) struct Frame {
    pub scene: Scene,
    pub lesson: Option<Lesson>,
    pub status: Status,
    pub recent: Arc<[Recent]>,
    /// How many of the window's requests it reflects.
    answered: u64,
}

/// Holds one frame; a newer one replaces it.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Option<Frame>>>);

impl Mailbox {
    fn swap(&self, frame: Option<Frame>) -> Option<Frame> {
        std::mem::replace(
            &mut self.0.lock().unwrap_or_else(PoisonError::into_inner),
            frame,
        )
    }
}

/// The window's end of the worker. Dropping it saves the board, and waits for all files.
pub(super) struct Worker {
    messages: Sender<Message>,
    mailbox: Mailbox,
    thread: Option<JoinHandle<()>>,
    unanswered: Range<u64>,
}

impl Worker {
    pub(super) fn start(launch: Launch, context: egui::Context) -> Self {
        let ((messages, inbox), mailbox) = (mpsc::channel(), Mailbox::default());
        let shift = Shift::new(launch, context, mailbox.clone(), &messages);
        Self {
            messages,
            mailbox,
            thread: Some(thread::spawn(move || shift.work(&inbox))),
            unanswered: 0..0,
        }
    }

    pub(super) fn send(&mut self, request: Request) {
        self.unanswered.end += 1;
        // Fails only if the worker has panicked, which has been reported already.
        let _ = self.messages.send(Message::Request(request));
    }

    pub(super) fn newest_frame(&mut self) -> Option<Frame> {
        self.mailbox
            .swap(None)
            .inspect(|frame| self.unanswered.start = frame.answered)
    }

    /// Whether the newest frame shows the effect of every request.
    pub(super) fn is_up_to_date(&self) -> bool {
        self.unanswered.is_empty()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Quit);
        self.thread.take().map(JoinHandle::join);
    }
}
