//! Advances a part of the board, and advances or rewinds a floating paste.

use super::Editor;
use super::command::{EditError, EditOutcome, EditResult};
use super::held::{HeldCells, Lifted};
use crate::analysis::Periodicity;
use crate::engine::{Board, BoardError};
use crate::game::document::{Document, UndoStep};
use crate::model::{Cells, Point, Progress, Space};

/// The longest period looked for when a paste is rewound past its first generation.
const LONGEST_PERIOD: u64 = 4096;

impl Editor {
    pub(super) fn advance_selection(
        &mut self,
        document: &mut Document,
        progress: &dyn Progress,
    ) -> EditResult {
        let mut lifted = self.lift(document, progress)?;
        let board = holding(&lifted.held.cells, document.board(), progress)?;
        let cells = board.later(stride(&board), progress)?.cells();
        // Cells that crossed a joined edge must not stretch the selection across the board.
        let (area, reach) = (
            lifted.held.area,
            stride(&board) as i64 * board.rule().range(),
        );
        let near = cells
            .bounds()
            .map(|bounds| bounds.intersection(area.grown(reach)));
        let area = near
            .filter(|near| !near.is_empty())
            .map_or(area, |near| near.union(area));
        lifted.held = HeldCells::new(cells, area);
        self.set_down(UndoStep::Advance, lifted, document, progress)?;
        Ok(EditOutcome::saying("Advanced the selection"))
    }

    pub(super) fn advance_outside(
        &mut self,
        document: &mut Document,
        progress: &dyn Progress,
    ) -> EditResult {
        let Lifted { under, held } = self.lift(document, progress)?;
        let under = holding(
            &under.later(stride(&under), progress)?.cells(),
            &under,
            progress,
        )?;
        self.set_down(
            UndoStep::Advance,
            Lifted { under, held },
            document,
            progress,
        )?;
        Ok(EditOutcome::saying("Advanced all but the selection"))
    }

    pub(super) fn advance_paste(&mut self, board: &Board, progress: &dyn Progress) -> EditResult {
        let (first, phase) = self.pasted()?.phase();
        self.set_paste_phase(first, phase + stride(board), board, progress)
    }

    pub(super) fn rewind_paste(&mut self, board: &Board, progress: &dyn Progress) -> EditResult {
        let (mut first, mut phase) = self.pasted()?.phase();
        if phase == 0 {
            let alone = on_the_plane(&first, board, progress)?;
            let cycle = match Periodicity::of(&alone, LONGEST_PERIOD, progress)? {
                Periodicity::Repeats(cycle) if cycle.first.generation() == alone.generation() => {
                    cycle
                }
                _ => return Err(EditError::NoEarlierPhase),
            };
            // Start from the pattern as it was one period earlier.
            first = first.moved(Point::default() - cycle.shift);
            phase = cycle.period;
        }
        self.set_paste_phase(first, phase.saturating_sub(stride(board)), board, progress)
    }

    fn set_paste_phase(
        &mut self,
        first: Cells,
        phase: u64,
        board: &Board,
        progress: &dyn Progress,
    ) -> EditResult {
        let cells = on_the_plane(&first, board, progress)?
            .later(phase, progress)?
            .cells();
        let Some(area) = cells.bounds() else {
            return Ok(EditOutcome::saying("It would die out"));
        };
        let paste = self.pasted()?;
        paste.held.cells = cells;
        paste.held.area = area;
        paste.advanced = Some((first, phase));
        Ok(EditOutcome::saying(format!(
            "The paste is in phase {phase}"
        )))
    }
}

/// Generations per advance: two if the background flashes, so that it stays in phase with the rest.
fn stride(board: &Board) -> u64 {
    1 + u64::from(board.rule().alternates())
}

/// A copy of `like`, at the same generation, that has only `cells`.
pub(super) fn holding(
    cells: &Cells,
    like: &Board,
    progress: &dyn Progress,
) -> Result<Board, BoardError> {
    let mut board = like.clone();
    board.clear(like.bounds());
    board.add(cells, progress)?;
    Ok(board)
}

fn on_the_plane(cells: &Cells, like: &Board, progress: &dyn Progress) -> Result<Board, BoardError> {
    let mut board = like
        .emptied()
        .reshaped(Space::Plane, like.rule(), progress)?;
    board.add(cells, progress)?;
    Ok(board)
}
