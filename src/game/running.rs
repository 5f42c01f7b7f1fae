//! The passing of time: generations, and what happens when life ends.

use std::time::Duration;

use super::finale::Finale;
use super::history::Deed;
use super::pace::FRAME;
use super::{Game, Speed, WhenLifeEnds};
use crate::analysis::{Ending, Pacing};
use crate::engine::Interrupt;

pub(super) const RUN: Deed = "Run";

/// More generations than this in one tick count as running flat out.
const FEW_GENERATIONS: u64 = 4;

impl Game {
    /// Does what is due by `now`, or as much of it as `interrupt` allows.
    pub(crate) fn tick(&mut self, now: Duration, interrupt: Interrupt) {
        self.now = now;
        let (elapsed, due) = self.pace.tick(now);
        let revision = self.revision;
        if self.job.is_some() {
            self.work_on_job(interrupt);
        } else if !self.is_held() {
            if self.watch.is_checking() {
                self.advance(0, Some(Pacing::Sampled), interrupt);
            }
            let finale_was_playing = self.finale.is_some();
            self.run(due, interrupt);
            if finale_was_playing {
                self.play_finale(elapsed);
            }
        }
        if self.revision != revision {
            self.follow_pattern();
        }
    }

    /// When `tick` next has something to do; never, if only a command can change anything.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        if self.is_held() {
            return None;
        }
        let busy = (self.job.is_some() || self.watch.is_checking()).then_some(Duration::ZERO);
        let fading = self.is_fading().then_some(self.now + FRAME);
        let finale = self
            .finale
            .as_ref()
            .filter(|_| self.pace.is_running())
            .map(|_| self.now + 2 * FRAME);
        let generation = self.pace.next_tick().filter(|_| self.life_goes_on());
        [busy, fading, finale, generation]
            .into_iter()
            .flatten()
            .min()
    }

    pub(super) fn start_or_stop(&mut self) {
        if self.pace.is_running() {
            self.pace.stop();
            self.say("Stopped");
        } else {
            self.pace.start();
            self.say("Running");
        }
    }

    pub(super) fn step(&mut self) {
        self.pace.stop();
        if !self.life_goes_on() {
            return self.say("The finale is paused");
        }
        let before = self.board.clone();
        self.go_on("Step");
        self.say("Stepped one generation");
        // A generation of a vast pattern is a journey like any other, so that Esc can stop it.
        let looks = std::cell::Cell::new(0);
        if self.advance(1, None, &|| looks.replace(looks.get() + 1) > 50) == 0 && looks.get() > 50 {
            return self.go_to(self.board.generation() + 1);
        }
        // The watch only takes a look; a long check of a suspicion is left to the ticks.
        self.advance(0, Some(Pacing::EveryGeneration), &|| true);
        self.note_change(before, Duration::ZERO);
        self.follow_pattern();
    }

    /// Prepares for generations that the rule alone decides.
    fn go_on(&mut self, deed: Deed) {
        self.remember(deed);
        self.timeline.leave_edits_after(self.board.generation());
    }

    fn run(&mut self, mut due: u64, interrupt: Interrupt) {
        let pacing = if due <= FEW_GENERATIONS {
            Pacing::EveryGeneration
        } else {
            Pacing::Sampled
        };
        self.react_to_ending();
        let before = (due == 1 && self.life_goes_on()).then(|| self.board.clone());
        while due > 0 && self.pace.is_running() && self.life_goes_on() {
            self.go_on(RUN);
            let until_finale = self
                .finale_at()
                .filter(|_| self.finale.is_none())
                .map(|at| at - self.board.generation());
            let done = self.advance(
                due.min(self.pace.batch())
                    .min(until_finale.unwrap_or(u64::MAX)),
                Some(pacing),
                interrupt,
            );
            self.pace.count(done);
            due -= done;
            self.react_to_ending();
            if interrupt() {
                break;
            }
        }
        if let Some(before) = before {
            self.note_change(before, self.pace.speed().fade());
        }
    }

    /// Returns how many generations were done. Without `pacing`, the watch does not see them.
    pub(super) fn advance(
        &mut self,
        generations: u64,
        pacing: Option<Pacing>,
        interrupt: Interrupt,
    ) -> u64 {
        let before = self.board.generation();
        self.board.set_memory_limit(self.settings.memory_mib);
        let result = match pacing {
            Some(pacing) => self
                .watch
                .advance(&mut self.board, generations, pacing, interrupt),
            None => self.board.advance(generations, interrupt),
        };
        if self.board.generation() > before {
            self.change = None;
            // Flat out, keeping every batch would cost fresh memory for each, and a few are soon redone.
            let is_flat_out =
                self.job.is_none() && self.pace.is_running() && self.pace.speed() == Speed::FlatOut;
            self.timeline
                .note_generation(&self.board, if is_flat_out { 4 * generations } else { 1 });
            self.board_changed();
        }
        if let Err(cause) = result {
            self.settle_job();
            self.pace.stop();
            self.complain(format!("Stopped: {cause}"));
        }
        self.board.generation() - before
    }

    /// The loop, once the game has been round it.
    pub(super) fn ending(&self) -> Option<Ending> {
        self.watch
            .ending()
            .filter(|ending| self.board.generation() >= ending.first_repeat())
    }

    pub(super) fn when_life_ends(&self) -> WhenLifeEnds {
        if self.is_bounded() {
            self.settings.when_life_ends(self.board.lattice())
        } else {
            WhenLifeEnds::KeepGoing
        }
    }

    fn finale_at(&self) -> Option<u64> {
        let after = self
            .settings
            .finale_after
            .filter(|_| self.when_life_ends() == WhenLifeEnds::Finale)?;
        Some(self.watch.origin().saturating_add(after))
    }

    fn life_goes_on(&self) -> bool {
        self.finale.as_ref().is_none_or(Finale::life_goes_on)
    }

    fn react_to_ending(&mut self) {
        if !self.pace.is_running() || self.finale.is_some() {
            return;
        }
        let ended = self.ending().is_some();
        match self.when_life_ends() {
            WhenLifeEnds::Pause if ended && !self.paused_for_ending => {
                self.paused_for_ending = true;
                self.pace.stop();
                self.say("Paused, because life has ended");
            }
            WhenLifeEnds::Finale
                if ended
                    || self
                        .finale_at()
                        .is_some_and(|at| self.board.generation() >= at) =>
            {
                self.finale = Some(Finale::new(self.now));
                self.say("The finale: a new game follows the music");
            }
            _ => {}
        }
    }
}
