//! One thread's part of a search: runs a soup until it has settled.

use std::sync::Arc;

use super::hints::{Hint, Hints};
use super::soups::Soups;
use super::stepper::SoupStepper;
use crate::analysis::census::{Ash, Census, Effort, Limits, OrbitCache};
use crate::analysis::tally::ObjectCount;
use crate::engine::{Board, BoardError, Overflow, SoupGrid};
use crate::model::{Pattern, Progress, Space, Unwatched};

/// A soup that goes past one of these limits counts as unsettled.
const LIMITS: Limits = Limits {
    generations: 65_536,
    population: 10_000,
    effort: 1 << 27,
    looks_at_growth: false,
};
const MEMORY_MIB: u32 = 256;

pub(super) struct Searcher {
    soups: Soups,
    orbit_cache: OrbitCache,
    /// None if a soup grid cannot run the rule, so that a board has to.
    stepper: Option<SoupStepper>,
    hints: Hints,
}

impl Searcher {
    pub(super) fn new(soups: Soups) -> Result<Self, BoardError> {
        Ok(Self {
            soups,
            orbit_cache: OrbitCache::new(&board_of(&Pattern {
                rule: soups.rule,
                ..Pattern::default()
            })?),
            stepper: SoupStepper::new(soups.rule),
            hints: Hints::default(),
        })
    }

    /// Runs soup `number`, and calls `count` for each kind of object that it leaves, perhaps more
    /// than once. Returns roughly when the soup settles, if it does.
    pub(super) fn settle(
        &mut self,
        number: u64,
        progress: &dyn Progress,
        mut count: impl FnMut(&Arc<ObjectCount>, u64),
    ) -> Option<u64> {
        let ash = match self.ash_of(number, progress) {
            Ok(ash) => ash?,
            Err(Overflow) => {
                let census = self.census(number, progress)?;
                let settled = census.settled()?;
                for object in &settled.tally.0 {
                    count(&Arc::new(object.clone()), object.count);
                }
                return Some(settled.lifespan);
            }
        };
        for object in ash.objects() {
            count(object, 1);
        }
        Some(self.last_with_other_population(&ash))
    }

    /// The exact generation at which the soup settles, which takes a second run.
    pub(super) fn lifespan(&mut self, number: u64) -> Option<u64> {
        match self.first_with_only_ash(number) {
            Ok(lifespan) => lifespan,
            Err(Overflow) => Some(self.census(number, &Unwatched)?.settled()?.lifespan),
        }
    }

    fn first_with_only_ash(&mut self, number: u64) -> Result<Option<u64>, Overflow> {
        let Some(ash) = self.ash_of(number, &Unwatched)? else {
            return Ok(None);
        };
        let earliest = self.last_with_other_population(&ash);
        let stepper = self.stepper.as_mut().ok_or(Overflow)?;
        stepper.start_with(&self.soups.cells(number))?;
        while stepper.generation() < earliest {
            stepper.advance(SoupGrid::STEP, &mut self.orbit_cache)?;
        }
        while stepper.cells() != ash.cells_at(stepper.generation()) {
            stepper.advance(1, &mut self.orbit_cache)?;
        }
        Ok(Some(stepper.generation()))
    }

    /// The generation of the last step at which the soup's population differed from that of its `ash`.
    fn last_with_other_population(&self, ash: &Ash) -> u64 {
        let mut steps = (1..=self.hints.populations.len()).rev();
        let differs = |&step: &usize| {
            self.hints.populations[step - 1] != ash.population_at(step as u64 * SoupGrid::STEP)
        };
        steps.find(differs).unwrap_or(0) as u64 * SoupGrid::STEP
    }

    fn census(&mut self, number: u64, progress: &dyn Progress) -> Option<Census> {
        let board = board_of(&self.soups.pattern(number)).ok()?;
        Census::with(&mut self.orbit_cache, &board, LIMITS, progress).ok()
    }

    fn ash_of(&mut self, number: u64, progress: &dyn Progress) -> Result<Option<Ash>, Overflow> {
        let stepper = self.stepper.as_mut().ok_or(Overflow)?;
        stepper.start_with(&self.soups.cells(number))?;
        self.hints = Hints::default();
        loop {
            let population = stepper.advance(SoupGrid::STEP, &mut self.orbit_cache)?;
            if population as u128 > LIMITS.population {
                return Ok(None);
            }
            let generation = stepper.generation();
            let is_last = generation >= LIMITS.generations;
            let hint = self.hints.after_step(population, stepper.is_asleep());
            let longest_period = match if is_last { Some(Hint::Strong) } else { hint } {
                Some(Hint::Strong) => (generation / 4).clamp(32, 1024),
                Some(Hint::Weak) => 0,
                None => continue,
            };
            let effort = Effort::for_all(longest_period);
            let ash = Ash::of(
                &stepper.cells(),
                generation,
                &mut self.orbit_cache,
                effort,
                progress,
            );
            let ash = ash.ok().filter(Ash::is_final);
            if ash.is_some() || is_last || progress.is_cancelled() {
                return Ok(ash);
            }
        }
    }
}

fn board_of(pattern: &Pattern) -> Result<Board, BoardError> {
    Board::open(pattern, Space::Plane, MEMORY_MIB, &Unwatched)
}
