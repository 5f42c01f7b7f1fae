//! The tasks that a user has asked for. The status bar shows their progress, and Esc cancels them.

use std::time::Duration;

use super::background::WorkQueue;
use super::task::{Task, TaskResult};
use crate::files::TabId;
use crate::game::ProgressBarState;

/// The time between updates of a job's progress. A job that ends sooner shows none.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JobKind {
    Opening(TabId),
    /// Opening a file of the command line, which has no tab yet.
    StartingUp,
    OpeningLink,
    ResumingSearch,
    Sharing,
    Pasting,
    CheckingClipboard,
    FindingRule,
    ReadingLedMap,
    Saving,
    Copying,
    Recording,
    Identifying,
    Finding,
    Checking,
    Skipping,
}

impl JobKind {
    fn label(self) -> &'static str {
        match self {
            Self::Opening(_) | Self::StartingUp | Self::OpeningLink | Self::ResumingSearch => {
                "Opening"
            }
            Self::Sharing => "Making the link",
            Self::Pasting | Self::CheckingClipboard => "Pasting",
            Self::FindingRule => "Reading the rule",
            Self::ReadingLedMap => "Reading the map",
            Self::Saving => "Saving",
            Self::Copying => "Copying",
            Self::Recording => "Recording",
            Self::Identifying => "Identifying",
            Self::Finding => "Finding",
            Self::Checking => "Checking",
            Self::Skipping => "Looking for the end",
        }
    }

    pub(super) fn work_queue(self) -> WorkQueue {
        match self {
            Self::Saving => WorkQueue::Saves,
            _ => WorkQueue::Unqueued,
        }
    }
}

struct Job<T> {
    kind: JobKind,
    /// The time of the first tick after the job started.
    began: Option<Duration>,
    task: Task<T>,
}

impl<T> Job<T> {
    fn is_shown_at(&self, now: Duration) -> bool {
        self.began
            .is_some_and(|began| now >= began + PROGRESS_INTERVAL)
    }
}

/// The jobs that are under way, oldest first. Each ends with a `T`.
pub(super) struct Jobs<T>(Vec<Job<T>>);

impl<T: Send + 'static> Jobs<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a job. It cancels an older job of its kind, except for saves and recordings.
    pub(super) fn add(&mut self, kind: JobKind, task: Task<T>) {
        if !matches!(kind, JobKind::Saving | JobKind::Recording) {
            self.cancel(kind);
        }
        self.0.push(Job {
            kind,
            began: None,
            task,
        });
    }

    /// Takes the results of the jobs that have ended, each with its kind.
    pub(super) fn take_results(&mut self, now: Duration) -> Vec<(JobKind, TaskResult<T>)> {
        let mut results = Vec::new();
        self.0.retain_mut(|job| {
            job.began.get_or_insert(now);
            let result = job.task.take_result();
            let goes_on = result.is_none();
            results.extend(result.map(|result| (job.kind, result)));
            goes_on
        });
        results
    }

    /// The progress of the newest job that has run long enough to be shown.
    pub(super) fn progress(&self, now: Duration) -> Option<ProgressBarState> {
        let job = self.0.iter().rfind(|job| job.is_shown_at(now))?;
        Some(ProgressBarState {
            text: job.kind.label().to_owned(),
            share: job.task.share(),
        })
    }

    pub(super) fn next_progress_update(&self, now: Duration) -> Option<Duration> {
        (!self.0.is_empty()).then_some(now + PROGRESS_INTERVAL)
    }

    /// Returns whether there was a job to cancel.
    pub(super) fn cancel_newest(&mut self, now: Duration) -> bool {
        // An Esc straight after Ctrl+S, Ctrl+X or Ctrl+V is meant for something else.
        let is_meant = |job: &Job<T>| {
            job.is_shown_at(now)
                || !matches!(
                    job.kind,
                    JobKind::Saving | JobKind::Copying | JobKind::CheckingClipboard
                )
        };
        let newest = self.0.iter().rposition(is_meant);
        newest.map(|index| self.0.remove(index)).is_some()
    }

    pub(super) fn has(&self, kind: JobKind) -> bool {
        self.0.iter().any(|job| job.kind == kind)
    }

    pub(super) fn cancel(&mut self, kind: JobKind) {
        self.0.retain(|job| job.kind != kind);
    }

    pub(super) fn cancel_all_but_saving(&mut self) {
        self.0.retain(|job| job.kind == JobKind::Saving);
    }
}
