//! Cells in the user's hand: a selection that is being moved, or a pattern about to be placed.

use crate::model::{Cells, Lattice, Point, Rect, Turn, grouped};

/// Turning takes 16 bytes for every cell.
const MOST_TURNED_CELLS: u128 = 1 << 25;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub cells: Cells,
    /// The rectangle around it, which may have a dead margin.
    pub area: Rect,
    /// Kept through every turn, so that a full circle ends where it began.
    pivot: Point,
}

impl Piece {
    pub(super) fn new(cells: Cells, area: Rect) -> Self {
        Self {
            cells,
            area,
            pivot: area.centre(),
        }
    }

    pub(super) fn moved(&self, by: Point) -> Self {
        Self {
            cells: self.cells.moved(by),
            area: self.area.moved(by),
            pivot: self.pivot + by,
        }
    }

    /// Centred on `cell`, or as near to that as stays within `room`.
    pub(super) fn held_at(&self, cell: Point, room: Rect) -> Self {
        let piece = self.moved(cell - self.pivot);
        piece.moved(piece.area.way_into(room))
    }

    pub(super) fn turned(&self, turn: Turn, lattice: Lattice) -> Result<Self, String> {
        if self.cells.population() > MOST_TURNED_CELLS {
            return Err(format!(
                "turning is limited to {} live cells",
                grouped(MOST_TURNED_CELLS)
            ));
        }
        let turned = |cell: Point| self.pivot + lattice.turned(cell - self.pivot, turn);
        let cells: Cells = self.cells.points().map(turned).collect();
        Ok(match lattice {
            // A side of even length has no middle cell, so the turned area is centred anew.
            Lattice::Square => {
                let area = Rect::between(turned(self.area.corner()), turned(self.area.last()));
                let shift = self.pivot - area.centre();
                Self {
                    cells: cells.moved(shift),
                    area: area.moved(shift),
                    ..*self
                }
            }
            Lattice::Hex => Self {
                area: cells.bounds().unwrap_or(self.area),
                cells,
                ..*self
            },
        })
    }
}
