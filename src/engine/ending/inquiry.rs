//! Confirms a suspected loop cell for cell, and finds its true period and start by replay. The
//! work comes in small pieces, so that it can be interrupted and taken up again.

use super::Ending;
use crate::engine::{Interrupt, World};

const LONGEST_LEAP: u64 = 1024;

pub(super) enum Verdict {
    FalseAlarm,
    /// With the board at the end of the first lap.
    Loop(Ending, World),
}

/// Two boards of the same game, compared once `ahead` has been brought `gap` generations ahead.
pub(super) struct Inquiry {
    behind: World,
    ahead: World,
    gap: u64,
    stage: Stage,
    /// Boards before `behind`, oldest first.
    earlier: Vec<World>,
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

impl Inquiry {
    /// `suspect` seems to come back after `generations`, which may be several laps.
    pub(super) fn new(suspect: &World, generations: u64, checkpoints: &[World]) -> Self {
        // Where even and odd generations follow different rules, only an even gap is a repeat.
        let at_most = if suspect.rule().alternates() {
            generations << (generations % 2)
        } else {
            generations
        };
        let earlier = checkpoints
            .iter()
            .filter(|world| world.generation() < suspect.generation())
            .cloned()
            .collect();
        Self {
            behind: suspect.clone(),
            ahead: suspect.clone(),
            gap: 1,
            stage: Stage::Period { at_most },
            earlier,
        }
    }

    /// Does one piece of the work.
    pub(super) fn work(&mut self, interrupt: Interrupt) -> Option<Verdict> {
        let wanted = self.behind.generation() + self.gap;
        self.ahead
            .advance_unless(wanted - self.ahead.generation(), interrupt);
        if self.ahead.generation() < wanted {
            return None;
        }
        let is_in_step = self.gap.is_multiple_of(2)
            || !self.behind.rule().alternates()
            || self.behind.population() == 0;
        match (self.stage, is_in_step && self.ahead == self.behind) {
            (Stage::Period { at_most }, false) if self.gap >= at_most => {
                return Some(Verdict::FalseAlarm);
            }
            (Stage::Period { .. }, false) => self.gap += 1,
            (Stage::Period { .. } | Stage::Backwards, true) => {
                let Some(earlier) = self.earlier.pop() else {
                    return Some(self.verdict());
                };
                (self.behind, self.ahead, self.stage) =
                    (earlier.clone(), earlier, Stage::Backwards);
            }
            (Stage::Backwards, false) => {
                // A leap cannot be interrupted, so it is short where a generation is dear.
                let leap = ((1 << 28) / self.behind.shape().cell_count()).clamp(4, LONGEST_LEAP);
                self.stage = Stage::Forwards { leap };
            }
            (Stage::Forwards { leap }, false) => {
                let (mut behind, mut ahead) = (self.behind.clone(), self.ahead.clone());
                behind.advance(leap);
                ahead.advance(leap);
                if behind == ahead && leap > 1 && (is_in_step || behind.population() == 0) {
                    self.stage = Stage::Forwards { leap: leap / 2 };
                } else {
                    (self.behind, self.ahead) = (behind, ahead);
                }
            }
            (Stage::Forwards { .. }, true) => return Some(self.verdict()),
        }
        None
    }

    fn verdict(&self) -> Verdict {
        let died_out = self.gap == 1 && self.behind.population() == 0;
        Verdict::Loop(
            Ending {
                start: self.behind.generation(),
                period: self.gap,
                died_out,
            },
            self.ahead.clone(),
        )
    }
}
