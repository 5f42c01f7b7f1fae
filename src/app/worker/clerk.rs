//! The thread that reads and writes files, in the order asked, so that the game never waits.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::Message;
use crate::files::Store;
use crate::game::{Command, Notice};

/// What an errand has for the game, or why it failed.
pub(super) type Answer = Result<Vec<Message>, String>;
type Errand = Box<dyn FnOnce(&mut Store) -> Answer + Send>;

pub(super) struct Clerk {
    errands: Sender<Errand>,
    thread: JoinHandle<()>,
}

impl Clerk {
    pub(super) fn start(mut store: Store, messages: Sender<Message>) -> Self {
        let (errands, inbox) = mpsc::channel::<Errand>();
        let problem = |text| Message::Report(Command::Announce(Notice::problem(text)));
        let thread = thread::spawn(move || {
            let _ = messages.send(Message::Recent(store.recent()));
            for errand in inbox {
                let mut answers = errand(&mut store).unwrap_or_else(|cause| vec![problem(cause)]);
                answers.extend(store.take_warnings().into_iter().map(problem));
                // After the window has closed, there is nobody to tell.
                answers
                    .into_iter()
                    .for_each(|answer| drop(messages.send(answer)));
            }
        });
        Self { errands, thread }
    }

    pub(super) fn ask(&self, errand: impl FnOnce(&mut Store) -> Answer + Send + 'static) {
        let _ = self.errands.send(Box::new(errand));
    }

    pub(super) fn finish(self) {
        drop(self.errands);
        let _ = self.thread.join();
    }
}
