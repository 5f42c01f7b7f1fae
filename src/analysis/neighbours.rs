//! Which neighbours a cell has, across the board's edges too, and what they will do to it.

use crate::engine::Board;
use crate::model::{Bitmap, Lattice, Point, Rect, Rule};

/// One cell, now and in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outlook {
    pub is_alive: bool,
    /// The live ones.
    pub neighbours: u32,
    pub will_live: bool,
}

/// Answers for the cells of one area.
pub(crate) struct Neighbours<'a> {
    board: &'a Board,
    rule: Rule,
    /// The area and its rim.
    near: Bitmap,
}

impl<'a> Neighbours<'a> {
    pub(crate) fn new(board: &'a Board, area: Rect) -> Self {
        Self {
            board,
            rule: board.rule().as_shown(board.generation()),
            near: board.sample(area.grown(1), 0),
        }
    }

    pub(crate) fn outlook(&self, cell: Point) -> Outlook {
        let mut around = 0;
        for (bit, step) in Lattice::Square.directions().enumerate() {
            let is_alive = match self.seen_at(cell + step) {
                Some(seen) if seen == cell + step => self.near.has(seen),
                Some(seen) => self.board.is_alive(seen),
                None => false,
            };
            around |= u8::from(is_alive) << bit;
        }
        let is_alive = self.near.has(cell);
        Outlook {
            is_alive,
            neighbours: self.rule.neighbourhood().count(around),
            will_live: self.rule.lives(is_alive, around),
        }
    }

    /// The cells that count for `cell`, live or dead.
    pub(crate) fn of(&self, cell: Point) -> Vec<Point> {
        let steps = Lattice::Square.directions().enumerate();
        steps
            .filter(|(bit, _)| self.rule.neighbourhood().count(1 << bit) == 1)
            .filter_map(|(_, step)| self.seen_at(cell + step))
            .collect()
    }

    /// The cell that is seen at `cell`, which is on the board or one step from it.
    fn seen_at(&self, cell: Point) -> Option<Point> {
        let Some(shape) = self.board.shape().filter(|shape| !shape.contains(cell)) else {
            return Some(cell);
        };
        let bounds = shape.bounds();
        let local =
            shape
                .edges()
                .cell_seen_at(cell - bounds.corner(), bounds.width(), bounds.height())?;
        Some(local + bounds.corner())
    }
}
