//! One thread's part of a search: runs a soup until it has settled.

use std::sync::Arc;

use super::runner::Runner;
use super::soups::Soups;
use crate::analysis::census::{Ash, Census, Effort, Isolator, Limits};
use crate::analysis::tally::ObjectCount;
use crate::engine::{Board, BoardError, Dish, Overflow};
use crate::model::{Pattern, Space};

/// A soup that goes past one of these is set aside.
const LIMITS: Limits = Limits {
    generations: 65_536,
    population: 10_000,
    effort: 1 << 27,
    looks_at_growth: false,
};
const MEMORY_MIB: u32 = 256;

pub(super) struct Searcher {
    soups: Soups,
    isolator: Isolator,
    /// None under a rule that only a board can run.
    runner: Option<Runner>,
    populations: Vec<usize>,
}

impl Searcher {
    pub(super) fn new(soups: Soups) -> Result<Self, BoardError> {
        Ok(Self {
            soups,
            isolator: Isolator::new(&board_of(&Pattern {
                rule: soups.rule,
                ..Pattern::default()
            })?),
            runner: Runner::new(soups.rule),
            populations: Vec::new(),
        })
    }

    /// Tells `count` of each kind of object in the ash, perhaps more than once. Returns about when the soup
    /// settles, if it does.
    pub(super) fn settle(
        &mut self,
        number: u64,
        mut count: impl FnMut(&Arc<ObjectCount>, u64),
    ) -> Option<u64> {
        let ash = match self.ash_of(number) {
            Ok(ash) => ash?,
            Err(Overflow) => {
                let census = self.census(number)?;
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

    /// Exactly.
    pub(super) fn lifespan(&mut self, number: u64) -> Option<u64> {
        match self.first_with_only_ash(number) {
            Ok(lifespan) => lifespan,
            Err(Overflow) => Some(self.census(number)?.settled()?.lifespan),
        }
    }

    fn first_with_only_ash(&mut self, number: u64) -> Result<Option<u64>, Overflow> {
        let Some(ash) = self.ash_of(number)? else {
            return Ok(None);
        };
        let earliest = self.last_with_other_population(&ash);
        let runner = self.runner.as_mut().ok_or(Overflow)?;
        runner.start_with(&self.soups.cells(number))?;
        while runner.generation() < earliest {
            runner.advance(Dish::STEP, &mut self.isolator)?;
        }
        while runner.cells() != ash.cells_at(runner.generation()) {
            runner.advance(1, &mut self.isolator)?;
        }
        Ok(Some(runner.generation()))
    }

    /// The last step at which the soup that led to `ash` plainly was not that yet.
    fn last_with_other_population(&self, ash: &Ash) -> u64 {
        let mut steps = (1..=self.populations.len()).rev();
        let differs = |&step: &usize| {
            self.populations[step - 1] != ash.population_at(step as u64 * Dish::STEP)
        };
        steps.find(differs).unwrap_or(0) as u64 * Dish::STEP
    }

    fn census(&mut self, number: u64) -> Option<Census> {
        let board = board_of(&self.soups.pattern(number)).ok()?;
        Census::with(&mut self.isolator, &board, LIMITS, &|_| true).ok()
    }

    /// The population only hints at when to look. Shapes that are known cost next to nothing, so
    /// they are tried on a weak hint, and new ones on a strong one.
    fn ash_of(&mut self, number: u64) -> Result<Option<Ash>, Overflow> {
        let runner = self.runner.as_mut().ok_or(Overflow)?;
        runner.start_with(&self.soups.cells(number))?;
        self.populations.clear();
        // For each of the two kinds of look: the step before which it is not taken, and the wait after.
        let mut pauses = [(0, 6); 2];
        // For how many steps the population has been that of one step before, and of six.
        let mut streaks = [0, 0];
        loop {
            let population = runner.advance(Dish::STEP, &mut self.isolator)?;
            for (streak, period) in streaks.iter_mut().zip([1, 6]) {
                let is_same = self.populations.iter().nth_back(period - 1) == Some(&population);
                *streak = if is_same { *streak + 1 } else { 0 };
            }
            self.populations.push(population);
            let (generation, step) = (runner.generation(), self.populations.len());
            if population as u128 > LIMITS.population {
                return Ok(None);
            }
            let is_last = generation >= LIMITS.generations;
            let repeats = |period, steps| has_period(&self.populations, period, steps);
            let has_long_period = step.is_multiple_of(128)
                && (1..=step / 4).any(|period| repeats(period, 48.max(2 * period)));
            let is_sure = runner.is_asleep() || streaks[1] >= 24 || has_long_period;
            let kind = usize::from(is_sure && step >= pauses[1].0 || is_last);
            if kind == 1 || step >= pauses[0].0 && streaks[0] >= 5 {
                let longest = kind as u64 * (generation / 4).clamp(32, 1024);
                let effort = Effort::for_all(longest);
                let ash = Ash::of(
                    &runner.cells(),
                    generation,
                    &mut self.isolator,
                    effort,
                    &|| false,
                );
                let ash = ash.ok().filter(Ash::is_final);
                if ash.is_some() || is_last {
                    return Ok(ash);
                }
                let wait = pauses[kind].1;
                pauses[kind] = (step + wait, wait + wait / 2);
            }
        }
    }
}

fn board_of(pattern: &Pattern) -> Result<Board, BoardError> {
    Board::open(pattern, Space::Plane, MEMORY_MIB, &|| false)
}

/// Whether each of the last `count` is the same as the one `period` before.
fn has_period(populations: &[usize], period: usize, count: usize) -> bool {
    let newest = populations.iter().rev();
    populations.len() >= period + count
        && newest
            .clone()
            .zip(newest.skip(period))
            .take(count)
            .all(|(now, then)| now == then)
}
