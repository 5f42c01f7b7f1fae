//! Changing a board's cells by other means than its rule.

use std::ops::Range;

use super::{Board, Engine};
use crate::engine::{BoardError, Soup, World};
use crate::model::{Budget, Cells, Point, Progress, Rect, Shape, Turn};

impl Board {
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
        let limit = self.plane().map_or(usize::MAX, |_| self.memory_limit());
        let turned = cells
            .turned(
                self.lattice(),
                turn,
                Budget {
                    bytes: limit,
                    progress,
                },
            )
            .map_err(|halt| BoardError::of_halt(halt, limit))?;
        Ok(match self.rule().file() {
            Some(file) => turned.with_states(self.rule(), |state| file.turned_state(state, turn)),
            None => turned,
        })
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
