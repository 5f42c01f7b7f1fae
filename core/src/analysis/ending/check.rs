//! Confirms a suspected loop cell for cell, and finds its true period and start by replay. The
//! work comes in small pieces, so that it can be interrupted and taken up again.

use super::Ending;
use crate::engine::{Board, BoardError};
use crate::model::{Progress, Unwatched};

const LONGEST_LEAP: u64 = 1024;

pub(super) enum Verdict {
    FalseAlarm,
    /// A confirmed loop, with the board at the end of its first lap.
    Loop(Ending, Box<Board>),
}

/// Two boards of the same game, compared once `ahead` has been brought `gap` generations ahead.
pub(super) struct LoopCheck {
    behind: Board,
    ahead: Board,
    gap: u64,
    stage: Stage,
    /// Boards before `behind`, oldest first.
    earlier: Vec<Board>,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Widening the gap until the boards are equal: that is the period.
    Period { at_most: u64 },
    /// Going back through the earlier boards until one is not yet in the loop.
    Backwards,
    /// Going forwards again in leaps, which halve whenever one would land in the loop.
    Forwards { leap: u64 },
}

impl LoopCheck {
    /// Starts a check of `suspect`, which seems to repeat after `generations`, perhaps several laps.
    pub(super) fn new(suspect: &Board, generations: u64, checkpoints: &[Board]) -> Self {
        // Where even and odd generations follow different rules, only an even gap is a repeat.
        let is_out_of_step = suspect.rule().alternates() && generations % 2 == 1;
        let at_most = if is_out_of_step {
            2 * generations
        } else {
            generations
        };
        let earlier = checkpoints
            .iter()
            .filter(|board| board.generation() < suspect.generation());
        Self {
            behind: suspect.clone(),
            ahead: suspect.clone(),
            gap: 1,
            stage: Stage::Period { at_most },
            earlier: earlier.cloned().collect(),
        }
    }

    /// Does one piece of the work.
    pub(super) fn work(&mut self, progress: &dyn Progress) -> Result<Option<Verdict>, BoardError> {
        let wanted = self.behind.generation() + self.gap;
        self.ahead
            .advance_past_limit(wanted - self.ahead.generation(), progress)?;
        if self.ahead.generation() < wanted {
            return Ok(None);
        }
        match (self.stage, self.is_repeat(&self.behind, &self.ahead)) {
            (Stage::Period { at_most }, false) if self.gap >= at_most => {
                return Ok(Some(Verdict::FalseAlarm));
            }
            (Stage::Period { .. }, false) => self.gap += 1,
            (Stage::Period { .. } | Stage::Backwards, true) => {
                let Some(earlier) = self.earlier.pop() else {
                    return Ok(Some(self.verdict()));
                };
                self.behind = earlier.clone();
                self.ahead = earlier;
                self.stage = Stage::Backwards;
            }
            (Stage::Backwards, false) => {
                // A leap cannot be cancelled, so it is short where a generation is expensive.
                let leap = ((1 << 28) / self.behind.effort()).clamp(4, LONGEST_LEAP);
                self.stage = Stage::Forwards { leap };
            }
            (Stage::Forwards { leap }, false) => self.try_leap(leap)?,
            (Stage::Forwards { .. }, true) => return Ok(Some(self.verdict())),
        }
        Ok(None)
    }

    fn is_repeat(&self, behind: &Board, ahead: &Board) -> bool {
        let is_in_step =
            self.gap.is_multiple_of(2) || !behind.rule().alternates() || behind.population() == 0;
        is_in_step && behind == ahead
    }

    fn try_leap(&mut self, leap: u64) -> Result<(), BoardError> {
        let mut behind = self.behind.clone();
        let mut ahead = self.ahead.clone();
        behind.advance_past_limit(leap, &Unwatched)?;
        ahead.advance_past_limit(leap, &Unwatched)?;
        if leap > 1 && self.is_repeat(&behind, &ahead) {
            self.stage = Stage::Forwards { leap: leap / 2 };
        } else {
            self.behind = behind;
            self.ahead = ahead;
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        let ending = Ending {
            start: self.behind.generation(),
            period: self.gap,
            died_out: self.gap == 1 && self.behind.population() == 0,
        };
        Verdict::Loop(ending, Box::new(self.ahead.clone()))
    }
}
