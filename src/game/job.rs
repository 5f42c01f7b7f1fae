//! Long work that goes on over many ticks, shows its progress, and can be cancelled.

use super::{Game, Progress};
use crate::engine::{Board, Interrupt, Pacing};
use crate::model::grouped;

/// How far Skip to the End looks.
const SKIP_LIMIT: u64 = 10_000_000;

pub(super) struct Job {
    /// The board to go back to if the job is cancelled.
    origin: Board,
    target: u64,
}

impl Game {
    pub(super) fn skip_to_end(&mut self) {
        if let Some(ending) = self.ending() {
            return self.say(format!("This is the end already. {ending}"));
        }
        let origin = self.job.take().map_or_else(|| self.board.clone(), |job| job.origin);
        self.job = Some(Job { target: origin.generation() + SKIP_LIMIT, origin });
        (self.finale, self.notice) = (None, None);
    }

    pub(super) fn cancel_job(&mut self) {
        if let Some(job) = self.job.take() {
            self.board = job.origin;
            self.say("Cancelled");
        }
    }

    pub(super) fn work_on_job(&mut self, interrupt: Interrupt) {
        let Some(target) = self.job.as_ref().map(|job| job.target) else { return };
        if self.watch.ending().is_none() {
            self.advance(target - self.board.generation(), Pacing::UpToLimit, interrupt);
        }
        if let Some(board) = Board::at_end_of(&self.watch) {
            (self.board, self.job) = (board, None);
            self.say("Skipped to the end");
        } else if self.board.generation() == target && !self.watch.is_checking() {
            self.job = None;
            self.say(format!("No loop within the limit of {} generations", grouped(SKIP_LIMIT)));
        }
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        let Job { origin, target } = self.job.as_ref()?;
        let share = (self.board.generation() - origin.generation()) as f32 / (target - origin.generation()) as f32;
        Some(Progress { text: format!("Looking for the end, up to {} generations", grouped(SKIP_LIMIT)), share })
    }
}
