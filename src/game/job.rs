//! Journeys in time. They may take many ticks, so they show their progress and can be cancelled.

use super::history::{Deed, Moment};
use super::{Game, Progress};
use crate::analysis::Pacing;
use crate::engine::Interrupt;
use crate::model::{REACH, grouped};

/// How far Skip to the End looks.
const SKIP_LIMIT: u64 = 10_000_000;
const TRAVEL: Deed = "Time Travel";

pub(super) struct Job {
    /// What cancelling, or undo afterwards, goes back to.
    origin: Moment,
    /// The generation from which progress is measured.
    from: u64,
    target: u64,
    until_loop: bool,
}

impl Game {
    pub(super) fn skip_to_end(&mut self) {
        if !self.is_bounded() {
            return self.say("Only on a bounded board must life end");
        } else if let Some(ending) = self.ending() {
            return self.say(format!("This is the end already. {ending}"));
        }
        self.history.close();
        self.start_job(self.board.generation() + SKIP_LIMIT, true);
        self.timeline.leave_edits_after(self.board.generation());
    }

    pub(super) fn step_back(&mut self) {
        let generation = self
            .job
            .as_ref()
            .filter(|job| !job.until_loop)
            .map_or(self.board.generation(), |job| job.target);
        match generation.checked_sub(1) {
            Some(before) => self.go_to(before),
            None => self.say("This is the first generation"),
        }
    }

    pub(super) fn go_to(&mut self, target: u64) {
        let start = *self.timeline.span().start();
        self.pace.stop();
        if target < start {
            return self.say(format!(
                "The past goes back to generation {} only",
                grouped(start)
            ));
        } else if target > REACH as u64 {
            return self.complain("That generation is past the limit of 2^60");
        } else if target == self.board.generation() && self.job.is_none() {
            return;
        }
        self.start_job(target, false);
        let nearest = self.timeline.nearest_before(target);
        if !(nearest.generation()..=target).contains(&self.board.generation()) {
            self.board = nearest.clone();
            self.board_changed();
        }
        let origin = self.timeline.origin_of(target);
        if origin.generation() != self.watch.origin() {
            self.watch = crate::analysis::EndWatch::since(origin);
        }
        self.paused_for_ending = false;
        if let Some(job) = &mut self.job {
            job.from = self.board.generation();
        }
    }

    fn start_job(&mut self, target: u64, until_loop: bool) {
        let origin = self
            .job
            .take()
            .map_or_else(|| self.moment(), |job| job.origin);
        self.job = Some(Job {
            origin,
            from: self.board.generation(),
            target,
            until_loop,
        });
        (self.finale, self.change, self.notice, self.drag) = (None, None, None, None);
    }

    /// Returns whether there was a job.
    pub(super) fn cancel_job(&mut self) -> bool {
        let Some(job) = self.job.take() else {
            return false;
        };
        self.restore(job.origin);
        self.say("Cancelled");
        true
    }

    /// Ends the job where it has got to, and makes it undoable.
    pub(super) fn settle_job(&mut self) {
        if let Some(job) = self.job.take()
            && !self.history.continues(TRAVEL)
        {
            self.history.begin(TRAVEL, job.origin);
        }
    }

    pub(super) fn work_on_job(&mut self, interrupt: Interrupt) {
        while let Some(&Job {
            target, until_loop, ..
        }) = self.job.as_ref()
        {
            let left = target - self.board.generation();
            if until_loop && let Some(board) = self.watch.after_first_lap().cloned() {
                self.board = board;
                self.timeline.note_generation(&self.board, 1);
                self.board_changed();
                self.settle_job();
                self.say("Skipped to the end");
            } else if left == 0 && until_loop && !self.watch.is_checking() {
                self.settle_job();
                self.say(format!(
                    "No loop within the limit of {} generations",
                    grouped(SKIP_LIMIT)
                ));
            } else if left == 0 && !until_loop {
                self.settle_job();
                self.say(format!("At generation {}", grouped(target)));
            } else {
                let is_replay = !until_loop && target <= *self.timeline.span().end();
                // Ever shorter legs leave snapshots near the target, ready for the next step back.
                // Ever longer ones from the start give the curve its points.
                let leg = if is_replay {
                    left.div_ceil(2)
                } else {
                    left.min(self.board.generation().max(1))
                };
                let leg = leg
                    .min(self.board.long_leap())
                    .checked_ilog2()
                    .map_or(0, |exponent| 1 << exponent);
                self.advance(leg, (!is_replay).then_some(Pacing::Sampled), interrupt);
                if interrupt() {
                    return;
                }
            }
        }
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        let Job {
            from,
            target,
            until_loop,
            ..
        } = *self.job.as_ref()?;
        let text = match until_loop {
            true => format!(
                "Looking for the end, up to {} generations",
                grouped(SKIP_LIMIT)
            ),
            false => format!("Going to generation {}", grouped(target)),
        };
        Some(Progress {
            text,
            share: (self.board.generation() - from) as f32 / (target - from).max(1) as f32,
        })
    }
}
