//! Work beside the game, with its progress and its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use parking_lot::Mutex;

use super::background::{Background, Lane};
use crate::engine::OnProgress;
use crate::game::Progress;

/// A task that ends sooner shows no progress, and that of a longer one is looked at this often.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// What a task and its thread both see.
#[derive(Default)]
struct Shared {
    share: Mutex<f32>,
    is_cancelled: AtomicBool,
}

struct Task<T> {
    /// None for housekeeping, which is neither shown nor cancelled.
    label: Option<&'static str>,
    began: Option<Duration>,
    shared: Arc<Shared>,
    result: Receiver<T>,
}

impl<T> Task<T> {
    fn can_be_cancelled(&self) -> bool {
        self.label.is_some() && !self.shared.is_cancelled.load(Ordering::Relaxed)
    }
}

/// The tasks that are under way, oldest first. Each ends with a `T`.
pub(super) struct Tasks<T> {
    background: Box<dyn Background>,
    running: Vec<Task<T>>,
    now: Duration,
}

impl<T: Send + 'static> Tasks<T> {
    pub(super) fn new(background: Box<dyn Background>) -> Self {
        Self {
            background,
            running: Vec::new(),
            now: Duration::ZERO,
        }
    }

    pub(super) fn start(
        &mut self,
        label: Option<&'static str>,
        lane: Lane,
        work: impl FnOnce(OnProgress) -> T + Send + 'static,
    ) {
        let shared = Arc::new(Shared::default());
        let (sender, result) = mpsc::channel();
        self.running.push(Task {
            label,
            began: None,
            shared: Arc::clone(&shared),
            result,
        });
        let run = move || {
            let on_progress = |share| {
                *shared.share.lock() = share;
                !shared.is_cancelled.load(Ordering::Relaxed)
            };
            // After quitting there is nobody to tell.
            let _ = sender.send(work(&on_progress));
        };
        self.background.start(lane, Box::new(run));
    }

    /// The results of the tasks that have ended.
    pub(super) fn take_results(&mut self, now: Duration) -> Vec<T> {
        self.now = now;
        let mut results = Vec::new();
        self.running.retain_mut(|task| {
            task.began.get_or_insert(now);
            match task.result.try_recv() {
                Ok(result) => results.push(result),
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => {}
            }
            false
        });
        results
    }

    /// That of the newest task that has taken a while.
    pub(super) fn progress(&self) -> Option<Progress> {
        let is_slow = |task: &Task<T>| {
            task.began
                .is_some_and(|began| self.now >= began + BETWEEN_LOOKS)
        };
        let task = self
            .running
            .iter()
            .rfind(|task| task.can_be_cancelled() && is_slow(task))?;
        Some(Progress {
            text: task.label?.to_owned(),
            share: *task.shared.share.lock(),
        })
    }

    pub(super) fn next_look(&self) -> Option<Duration> {
        self.running
            .iter()
            .any(Task::can_be_cancelled)
            .then_some(self.now + BETWEEN_LOOKS)
    }

    /// Returns whether there was one to cancel.
    pub(super) fn cancel_newest(&mut self) -> bool {
        let Some(task) = self.running.iter().rfind(|task| task.can_be_cancelled()) else {
            return false;
        };
        task.shared.is_cancelled.store(true, Ordering::Relaxed);
        true
    }

    /// Calls off what can be, and waits for the rest.
    pub(super) fn finish(&mut self) {
        while self.cancel_newest() {}
        self.background.finish();
    }
}
