//! Changing a universe by other means than its rule.

use super::error::Error;
use super::universe::Universe;
use crate::engine::{Board, Soup};
use crate::model::{Cells, Combine, Pattern, Point, Progress, Rect, Rule, Shape, Turn, Unwatched};

/// The most bytes of remembered steps that `load` keeps.
const MOST_KEPT_BYTES: usize = 128 << 20;

impl Universe {
    /// Puts a cell in a state: 0 for dead, and 1 for alive under two states.
    ///
    /// # Errors
    /// If the board has no such cell, or the rule no such state.
    pub fn set(&mut self, cell: Point, state: u8) -> Result<(), Error> {
        if !self.board.contains(cell) {
            return Err(Error::OffBoard(cell));
        } else if usize::from(state) >= self.rule().state_count() {
            return Err(Error::NoSuchState(state, self.rule()));
        }
        self.board.set(cell, state);
        Ok(())
    }

    /// Becomes `pattern`. Under the same rule and on the same board, what has been worked out so far
    /// is kept while it is small, which makes many similar runs quicker.
    ///
    /// # Errors
    /// If the memory limit is passed, the rule does not suit the board, or `progress` cancels it.
    pub fn load(&mut self, pattern: &Pattern, progress: &dyn Progress) -> Result<(), Error> {
        let is_alike = (self.rule(), self.space()) == (pattern.rule, pattern.space);
        self.board = if is_alike && self.board.pool_bytes() <= MOST_KEPT_BYTES {
            self.board.with_cells_of(pattern, progress)?
        } else {
            Board::open(pattern, pattern.space, self.board.memory_mib(), progress)?
        };
        self.set_notes(pattern.notes.clone());
        Ok(())
    }

    /// Combines the cells of `pattern` with these, where they are.
    ///
    /// # Errors
    /// If a cell of `pattern` is off this board, the memory limit is passed, or `progress` cancels it.
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        how: Combine,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let cells = Pattern {
            space: self.space(),
            ..pattern.clone().under(self.rule())
        }
        .cells_on(self.space())?;
        let area = match how {
            Combine::And => self.board.bounds(),
            _ => cells.bounds().unwrap_or_default(),
        };
        Ok(self.board.combine(area, &cells, how, progress)?)
    }

    /// Kills the cells of `area`.
    pub fn clear(&mut self, area: Rect) {
        self.board.clear(self.clipped(area));
    }

    /// Replaces the cells of `area` by random ones, of which the share `density` lives. A seed gives
    /// the same cells in every release.
    ///
    /// # Errors
    /// If `density` is not from 0 to 1, or the area is larger than a bounded board may be.
    pub fn randomize(&mut self, area: Rect, seed: u64, density: f64) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::OutOfRange("the density", "from 0 to 1"));
        }
        let area = self.clipped(area);
        if !area.is_empty() {
            self.board.fill(area, Soup { seed, density }, &Unwatched)?;
        }
        Ok(())
    }

    /// The same board with only the cells of `area`, where they are.
    ///
    /// # Errors
    /// If the memory limit is passed.
    pub fn select(&self, area: Rect) -> Result<Self, Error> {
        self.with_cells(self.board.cells_in(self.clipped(area)))
    }

    /// The same board with every cell moved right by `x` and down by `y`.
    ///
    /// # Errors
    /// If a cell would leave the board.
    pub fn shifted(&self, x: i64, y: i64) -> Result<Self, Error> {
        self.with_cells(self.board.to_pattern().shifted(x, y)?.cells)
    }

    /// The same board with every cell turned or mirrored about (0, 0).
    ///
    /// # Errors
    /// If a cell would leave the board.
    pub fn turned(&self, turn: Turn) -> Result<Self, Error> {
        self.with_cells(self.board.turn(&self.board.cells(), turn, &Unwatched)?)
    }

    /// This board, rule and generation, with its cells and those of `other` combined where they are.
    ///
    /// # Errors
    /// The same as for [`paste`](Self::paste).
    pub fn combined(&self, other: &Self, how: Combine) -> Result<Self, Error> {
        let mut both = self.clone();
        both.paste(&other.board.to_pattern(), how, &Unwatched)?;
        Ok(both)
    }

    /// The same cells under another rule, in the states that it has.
    ///
    /// # Errors
    /// If the rule does not suit the board.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, Error> {
        Ok(self.with_board(self.board.reshaped(self.space(), rule, &Unwatched)?))
    }

    /// The same cells at the same coordinates on a bounded board, or with `None` on the plane.
    ///
    /// # Errors
    /// If a cell would be off the board, or the rule does not suit it.
    pub fn with_shape(&self, shape: Option<Shape>) -> Result<Self, Error> {
        let empty = self
            .board
            .emptied()
            .reshaped(shape.into(), self.rule(), &Unwatched)?;
        let pattern = Pattern {
            space: empty.space(),
            ..self.board.to_pattern()
        };
        Ok(self.with_board(empty.with_cells_of(&pattern, &Unwatched)?))
    }

    /// The live cells of a History or Super universe, under its two-state rule. Any other is unchanged.
    ///
    /// # Errors
    /// If the memory limit is passed.
    pub fn live_only(&self) -> Result<Self, Error> {
        if self.rule().has_annotations() {
            self.with_rule(self.rule().without_annotations())
        } else {
            Ok(self.clone())
        }
    }

    fn clipped(&self, area: Rect) -> Rect {
        let area = area.intersection(self.board.bounds());
        if area.is_empty() {
            Rect::default()
        } else {
            area
        }
    }

    fn with_cells(&self, cells: Cells) -> Result<Self, Error> {
        let pattern = Pattern {
            cells,
            rule: self.rule(),
            space: self.space(),
            generation: self.generation(),
            ..Pattern::default()
        };
        Ok(self.with_board(self.board.with_cells_of(&pattern, &Unwatched)?))
    }
}
