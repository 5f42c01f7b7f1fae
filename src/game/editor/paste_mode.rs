//! What becomes of the cells that a paste lands on.

use rustc_hash::FxHashMap;

use super::command::{EditError, MOST_VISITED_CELLS, PasteMode, check_size};
use crate::engine::Board;
use crate::model::{Cells, Progress, Rect};

impl PasteMode {
    /// Clears from `board` what a paste into `area` replaces. Returns the cells to add.
    pub(super) fn make_way(
        self,
        board: &mut Board,
        cells: &Cells,
        area: Rect,
    ) -> Result<Cells, EditError> {
        let mut cells = cells.clone();
        if matches!(self, Self::Xor | Self::And) {
            let old = board.cells_in(area);
            let count = old.population() + cells.population();
            check_size("this paste mode", count, MOST_VISITED_CELLS)?;
            cells = self.combine(&old, &cells);
        }
        if self != Self::Or {
            board.clear(area);
        }
        Ok(cells)
    }

    /// What is left of `pasted`, and of the `old` cells in its rectangle.
    fn combine(self, old: &Cells, pasted: &Cells) -> Cells {
        let mut old: FxHashMap<_, _> = old.states().collect();
        let mut result = Vec::new();
        for (at, state) in pasted.states() {
            let is_in_both = old.remove(&at).is_some();
            if !matches!((self, is_in_both), (Self::Xor, true) | (Self::And, false)) {
                result.push((at, state));
            }
        }
        if matches!(self, Self::Or | Self::Xor) {
            result.extend(old);
        }
        result.into_iter().collect()
    }
}

/// A paste where it floats, or else the board under a selection that is being dragged.
#[derive(Clone, PartialEq)]
pub(crate) struct Placement {
    pub revision: u64,
    pub(in crate::game) paste: Option<(Cells, Rect, PasteMode)>,
}

impl Placement {
    pub(crate) fn has_paste(&self) -> bool {
        self.paste.is_some()
    }

    pub(crate) fn population(&self) -> u128 {
        self.paste
            .as_ref()
            .map_or(0, |(cells, ..)| cells.population())
    }

    /// `board` as it would be, unless it cannot be done.
    pub(crate) fn made_on(&self, mut board: Board, progress: &dyn Progress) -> Option<Board> {
        if let Some((cells, area, mode)) = &self.paste {
            let cells = mode
                .make_way(&mut board, cells, *area)
                .ok()
                .filter(|cells| board.has_room_for(cells))?;
            board.add(&cells, progress).ok()?;
        }
        Some(board)
    }
}
