//! Long work beside the game, on a copy of the board: identifying it, or recording it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Message;
use crate::engine::OnProgress;
use crate::game::{Command, Notice, Progress};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

pub(super) struct Task {
    is_cancelled: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl Task {
    /// `work` answers with a command for the game, or with nothing if it was called off.
    pub(super) fn start(
        text: &'static str,
        messages: Sender<Message>,
        work: impl FnOnce(OnProgress) -> Option<Command> + Send + 'static,
    ) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_cancelled);
        let thread = thread::spawn(move || {
            let (report, last) = (
                |command| drop(messages.send(Message::Report(command))),
                Cell::new(Instant::now()),
            );
            let answer = work(&|share| {
                if last.get().elapsed() >= BETWEEN_REPORTS {
                    last.set(Instant::now());
                    report(Command::SetTask(Some(Progress {
                        text: text.to_owned(),
                        share,
                    })));
                }
                !flag.load(Ordering::Relaxed)
            });
            flag.store(true, Ordering::Relaxed);
            report(Command::SetTask(None));
            report(answer.unwrap_or_else(|| Command::Announce(Notice::info("Cancelled"))));
        });
        Self {
            is_cancelled,
            thread,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Waits until it has cleared away any half-written file.
    pub(super) fn abandon(self) {
        self.cancel();
        let _ = self.thread.join();
    }
}
