//! Work beside the game, with its progress and its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use parking_lot::Mutex;

use super::background::{Background, Lane};
use super::panic::{Panic, catch_panic};
use crate::engine::OnProgress;
use crate::files::TabId;
use crate::game::Progress;

/// A task that ends sooner shows no progress, and that of a longer one is looked at this often.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TaskKind {
    /// Autosave and File > Recent, which are neither shown nor cancelled.
    Housekeeping,
    Opening(TabId),
    Pasting,
    Saving,
    Copying,
    Recording,
    Identifying,
    Skipping,
    /// These are shown where they were asked for.
    Previewing,
    Counting,
    Searching,
    Filling,
    Forecasting,
    Tracing,
    Browsing,
}

impl TaskKind {
    fn label(self) -> Option<&'static str> {
        match self {
            Self::Housekeeping
            | Self::Previewing
            | Self::Counting
            | Self::Searching
            | Self::Filling
            | Self::Forecasting
            | Self::Tracing
            | Self::Browsing => None,
            Self::Skipping => Some("Looking for the end"),
            Self::Opening(_) => Some("Opening"),
            Self::Pasting => Some("Pasting"),
            Self::Saving => Some("Saving"),
            Self::Copying => Some("Copying"),
            Self::Recording => Some("Recording"),
            Self::Identifying => Some("Identifying"),
        }
    }

    fn lane(self) -> Lane {
        match self {
            Self::Housekeeping => Lane::Store,
            Self::Saving => Lane::Saves,
            _ => Lane::Alone,
        }
    }

    /// Whether an older one has no more use once there is a newer.
    fn is_one_at_a_time(self) -> bool {
        !matches!(self, Self::Housekeeping | Self::Saving | Self::Recording)
    }
}

/// What a task and its thread both see.
#[derive(Default)]
struct Shared {
    share: Mutex<f32>,
    is_cancelled: AtomicBool,
}

struct Task<T> {
    kind: TaskKind,
    began: Option<Duration>,
    shared: Arc<Shared>,
    result: Receiver<Result<T, Panic>>,
}

impl<T> Task<T> {
    fn is_shown_at(&self, now: Duration) -> bool {
        let is_slow = self.began.is_some_and(|began| now >= began + BETWEEN_LOOKS);
        self.kind.label().is_some() && is_slow
    }
}

/// Whatever it still comes up with is not heard.
impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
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
        kind: TaskKind,
        work: impl FnOnce(OnProgress) -> T + Send + 'static,
    ) {
        if kind.is_one_at_a_time() {
            self.cancel(kind);
        }
        let shared = Arc::new(Shared::default());
        let (sender, result) = mpsc::channel();
        self.running.push(Task {
            kind,
            began: None,
            shared: Arc::clone(&shared),
            result,
        });
        let run = move || {
            let on_progress = |share| {
                *shared.share.lock() = share;
                !shared.is_cancelled.load(Ordering::Relaxed)
            };
            // Nobody listens to a task that was cancelled.
            let _ = sender.send(catch_panic(|| work(&on_progress)));
        };
        self.background.start(kind.lane(), Box::new(run));
    }

    /// When results were last taken.
    pub(super) fn now(&self) -> Duration {
        self.now
    }

    /// The results of the tasks that have ended.
    pub(super) fn take_results(&mut self, now: Duration) -> Vec<Result<T, Panic>> {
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
        let task = self
            .running
            .iter()
            .rfind(|task| task.is_shown_at(self.now))?;
        Some(Progress {
            text: task.kind.label()?.to_owned(),
            share: *task.shared.share.lock(),
        })
    }

    pub(super) fn next_look(&self) -> Option<Duration> {
        let has_label = |task: &Task<T>| task.kind.label().is_some();
        self.running
            .iter()
            .any(has_label)
            .then_some(self.now + BETWEEN_LOOKS)
    }

    /// Returns whether there was one to cancel.
    pub(super) fn cancel_newest(&mut self) -> bool {
        // An Esc straight after Ctrl+S or Ctrl+X is meant for something else.
        let is_meant = |task: &Task<T>| {
            let is_casual = task.kind.label().is_none()
                || matches!(task.kind, TaskKind::Saving | TaskKind::Copying);
            task.is_shown_at(self.now) || !is_casual
        };
        let newest = self.running.iter().rposition(is_meant);
        newest.map(|index| self.running.remove(index)).is_some()
    }

    pub(super) fn cancel(&mut self, kind: TaskKind) {
        self.running.retain(|task| task.kind != kind);
    }

    /// Waits for the saves, and returns how they went. All else is called off.
    pub(super) fn finish(&mut self) -> Vec<Result<T, Panic>> {
        self.running.retain(|task| task.kind.lane() != Lane::Alone);
        self.background.finish();
        self.take_results(self.now)
    }
}
