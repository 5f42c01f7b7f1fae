//! The bounded engine.

mod access;
mod activity;
mod joins;
mod pass;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use self::tiles::Tiles;
use super::kernel::Kernel;
use super::{Interrupt, Soup};
use crate::model::{Notes, Pattern, Point, Rule, Shape, ShapeError, grouped};

/// A bounded board of Life: a rule, a shape, its cells and their generation.
///
/// Clones share their cells until one of them changes, so keeping old generations is cheap.
#[derive(Clone, Debug)]
pub struct World {
    rule: Rule,
    shape: Shape,
    generation: u64,
    kernel: Arc<Kernel>,
    tiles: Tiles,
}

#[derive(Clone, Copy)]
enum Threads {
    One,
    All,
}

impl World {
    /// Below this many cell updates in a pass, waking other threads costs more than it saves.
    const WORTH_THREADS: u64 = 1 << 22;

    /// An empty board at generation 0.
    pub fn new(shape: Shape, rule: Rule) -> Self {
        Self {
            rule,
            shape,
            generation: 0,
            kernel: Arc::new(Kernel::new(rule)),
            tiles: Tiles::new(shape.width() as usize, shape.height() as usize),
        }
    }

    /// A random board on which the share `density` of the cells lives. The same seed gives the
    /// same board on every machine and in every release.
    pub fn random(shape: Shape, rule: Rule, seed: u64, density: f64) -> Self {
        let mut world = Self::new(shape, rule);
        world.fill(shape.bounds(), Soup { seed, density });
        world
    }

    /// `pattern` on a board of `shape`: where it says it is if that is its own board, and
    /// otherwise centred.
    ///
    /// # Errors
    /// If a live cell would be off the board. Nothing is ever cropped.
    pub fn from_pattern(pattern: &Pattern, shape: Shape) -> Result<Self, ShapeError> {
        let at_home = pattern
            .shape
            .is_some_and(|own| own.bounds() == shape.bounds());
        let cells = if at_home {
            pattern.cells.clone()
        } else {
            pattern.cells.centred()
        };
        let bounds = cells.bounds().unwrap_or_default();
        if !shape.holds(&cells) {
            let size = format!("{} x {}", grouped(bounds.width()), grouped(bounds.height()));
            let place = if at_home {
                format!(" at ({}, {})", bounds.left, bounds.top)
            } else {
                String::new()
            };
            return Err(ShapeError(format!(
                "the pattern ({size}{place}) does not fit the board ({shape})"
            )));
        }
        let mut world = Self::new(shape, pattern.rule);
        world.generation = pattern.generation;
        world.add(&cells);
        Ok(world)
    }

    /// The cells, rule, board and generation, ready to be written to a file.
    pub fn to_pattern(&self) -> Pattern {
        Pattern {
            cells: self.cells_in(self.shape.bounds()),
            rule: self.rule,
            shape: Some(self.shape),
            generation: self.generation,
            notes: Notes::default(),
        }
    }

    /// The rule that the board follows.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's outline.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many generations have passed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.tiles.population()
    }

    /// The next generation, computed on the calling thread.
    #[must_use]
    pub fn next_generation(&self) -> Self {
        self.pass(1, Threads::One, Vec::new())
    }

    /// The same as [`World::next_generation`], computed on rayon's threads.
    #[must_use]
    pub fn next_generation_parallel(&self) -> Self {
        self.pass(1, Threads::All, Vec::new())
    }

    /// Moves on by `generations`, several times faster than one at a time. Large boards use
    /// rayon's threads.
    pub fn advance(&mut self, generations: u64) {
        self.advance_unless(generations, &|| false);
    }

    /// Like `advance`, but stops early once interrupted. It always makes some progress.
    pub(crate) fn advance_unless(&mut self, mut generations: u64, interrupt: Interrupt) {
        let worth_it = self.shape.cell_count() * generations.min(self.deepest_pass())
            >= Self::WORTH_THREADS
            && self.tiles.count() > 1
            && rayon::current_num_threads() > 1;
        let threads = if worth_it { Threads::All } else { Threads::One };
        // Each pass writes into the memory of the last but one: fresh pages are slow to come by.
        let mut spare = Vec::new();
        while generations > 0 {
            let depth = generations.min(self.deepest_pass());
            let next = self.pass(depth, threads, std::mem::take(&mut spare));
            let old = std::mem::replace(self, next);
            generations -= depth;
            spare.extend(if generations > 0 {
                old.tiles.into_spare()
            } else {
                Vec::new()
            });
            if generations > 0 && interrupt() {
                return;
            }
        }
    }

    fn pass(&self, depth: u64, threads: Threads, mut spare: Vec<Vec<u64>>) -> Self {
        // Only the memory of whole tiles fits every tile.
        let largest = spare.iter().map(Vec::len).max();
        spare.retain(|words| Some(words.len()) == largest);
        let (forecast, spare) = (self.forecaster(depth), Mutex::new(spare));
        let memory_for = |length: usize| {
            spare
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .pop_if(|words| words.len() == length)
                .unwrap_or_else(|| Vec::with_capacity(length))
        };
        let advance = |index| pass::advance_tile(self, index, depth, forecast(index), memory_for);
        let indices = 0..self.tiles.count();
        let tiles = match threads {
            Threads::One => indices.map(advance).collect(),
            Threads::All => indices.into_par_iter().map(advance).collect(),
        };
        Self {
            generation: self.generation + depth,
            kernel: Arc::clone(&self.kernel),
            tiles: self.tiles.with(tiles),
            ..*self
        }
    }

    fn corner(&self) -> Point {
        self.shape.bounds().corner()
    }

    /// The columns of row `v`, both counted from the top-left corner.
    fn local_span(&self, v: i64) -> Range<i64> {
        let corner = self.corner();
        let span = self.shape.row_span(v + corner.y);
        span.start - corner.x..span.end - corner.x
    }
}

/// Worlds are equal when rule, shape and cells are; the generation does not count.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.shape == other.shape && self.tiles == other.tiles
    }
}

impl Eq for World {}
