//! Changing a board's cells by other means than its rule.

use std::ops::Range;

use super::{Board, Engine};
use crate::engine::{BoardError, Soup, World};
use crate::model::{
    Budget, Cells, Combine, Halt, Pattern, Point, Progress, Rect, Shape, Turn, Unwatched,
};

impl Board {
    /// A board with this one's rule and space, and only `cells`, at `generation`.
    pub fn holding(&self, cells: Cells, generation: u64) -> Result<Self, BoardError> {
        let pattern = Pattern {
            cells,
            generation,
            rule: self.rule(),
            space: self.space(),
            ..Pattern::default()
        };
        self.with_cells_of(&pattern, &Unwatched)
    }

    /// Puts `cells`, in states that the rule has, over those that are there.
    pub fn add(&mut self, cells: &Cells, progress: &dyn Progress) -> Result<(), BoardError> {
        const WORDS_AT_ONCE: usize = 1 << 16;
        match &mut self.engine {
            Engine::Bounded(world) => {
                let mut changed = world.clone();
                let mut is_first = true;
                for layer in 0..cells.layers().min(world.rule().layers()) {
                    let mut words = cells.words(layer).peekable();
                    while words.peek().is_some() {
                        if !std::mem::take(&mut is_first) && progress.is_cancelled() {
                            return Err(BoardError::Interrupted);
                        }
                        changed.add_words(layer, words.by_ref().take(WORDS_AT_ONCE));
                    }
                }
                *world = changed;
                Ok(())
            }
            Engine::Unbounded(plane) => plane.add(cells, progress),
        }
    }

    /// `cells` turned about the origin of this board's lattice. On the plane, the memory limit applies.
    pub fn turn(
        &self,
        cells: &Cells,
        turn: Turn,
        progress: &dyn Progress,
    ) -> Result<Cells, BoardError> {
        self.within_limit(progress, |budget| cells.turned(self.rule(), turn, budget))
    }

    /// The cells of `area` combined with `cells`.
    pub fn combination(
        &self,
        area: Rect,
        cells: &Cells,
        how: Combine,
        progress: &dyn Progress,
    ) -> Result<Cells, BoardError> {
        let own = self.cells_in(area);
        self.within_limit(progress, |budget| own.combined(cells, how, budget))
    }

    /// Combines the cells of `area` with `cells`, which must lie in it and have states of this rule.
    pub(crate) fn combine(
        &mut self,
        area: Rect,
        cells: &Cells,
        how: Combine,
        progress: &dyn Progress,
    ) -> Result<(), BoardError> {
        if how == Combine::Or {
            return self.add(cells, progress);
        }
        let result = self.combination(area, cells, how, progress)?;
        let mut changed = self.clone();
        changed.clear(area);
        changed.add(&result, progress)?;
        *self = changed;
        Ok(())
    }

    fn within_limit(
        &self,
        progress: &dyn Progress,
        work: impl FnOnce(Budget) -> Result<Cells, Halt>,
    ) -> Result<Cells, BoardError> {
        let bytes = self.plane().map_or(usize::MAX, |_| self.memory_limit());
        work(Budget { bytes, progress }).map_err(|halt| BoardError::of_halt(halt, bytes))
    }

    pub fn clear(&mut self, area: Rect) {
        match &mut self.engine {
            Engine::Bounded(world) => world.clear(area),
            Engine::Unbounded(plane) => plane.clear(area),
        }
    }

    pub fn set(&mut self, cell: Point, state: u8) {
        match &mut self.engine {
            Engine::Bounded(world) => world.set_state(cell, state),
            Engine::Unbounded(plane) if state != 0 => plane.add_cell(cell, state),
            Engine::Unbounded(plane) => plane.clear(Rect::at(cell, 1, 1)),
        }
    }

    /// Replaces the cells of `area` by random ones. `area` may be as large as a bounded board.
    pub fn fill(
        &mut self,
        area: Rect,
        soup: Soup,
        progress: &dyn Progress,
    ) -> Result<(), BoardError> {
        match &mut self.engine {
            Engine::Bounded(world) => {
                let mut filled = world.clone();
                filled.fill(area, soup);
                if progress.is_cancelled() {
                    return Err(BoardError::Interrupted);
                }
                *world = filled;
            }
            Engine::Unbounded(plane) => {
                let area = area.intersection(plane.space.bounds());
                let shape = Shape::rectangle(area.width() as u64, area.height() as u64)?;
                let cells = World::random(shape, plane.rule, soup.seed, soup.density)
                    .cells_in(shape.bounds());
                let mut filled = plane.clone();
                filled.clear(area);
                filled.add(&cells.moved(area.centre()), progress)?;
                *plane = filled;
            }
        }
        Ok(())
    }

    /// See [`World::spread`]. The plane can never be filled, and stays as it is.
    pub fn spread(&mut self, reach: Range<i64>) {
        if let Engine::Bounded(world) = &mut self.engine {
            world.spread(reach);
        }
    }
}
