//! Changing a universe by other means than its rule.

use super::error::Error;
use super::universe::Universe;
use crate::engine::{BoardError, Soup};
use crate::model::{Cells, Combine, Pattern, Point, REACH, Rect, Rule, Shape, Turn, Unwatched};

/// The most cells that `combine` compares one by one.
const MOST_COMPARED_CELLS: u128 = 1 << 24;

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
        if x.unsigned_abs().max(y.unsigned_abs()) > 2 * REACH as u64 {
            return Err(BoardError::OutOfReach.into());
        }
        self.with_cells(self.board.cells().moved(Point::new(x, y)))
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
    /// If a cell would be off this board. Any way but [`Combine::Or`] is limited to 2^24 cells.
    pub fn combined(&self, other: &Self, how: Combine) -> Result<Self, Error> {
        let own = self.board.cells();
        let theirs = other.board.cells().carried_over(other.rule(), self.rule());
        if how == Combine::Or && self.board.has_room_for(&theirs) {
            let mut both = self.clone();
            both.board.add(&theirs, &Unwatched)?;
            return Ok(both);
        } else if own.population() + theirs.population() > MOST_COMPARED_CELLS {
            return Err(Error::TooManyCells(MOST_COMPARED_CELLS));
        }
        self.with_cells(how.apply(&own, &theirs))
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
