//! Moves a part of the board on in time, or a floating paste on and back.

use super::Editor;
use super::command::{EditError, EditOutcome, EditResult};
use super::held::{HeldCells, Lifted};
use crate::analysis::Fate;
use crate::engine::{Board, BoardError, Interrupt};
use crate::game::document::{Document, UndoStep};
use crate::model::{Cells, Point, Space};

/// The longest period through which a paste goes back beyond its first generation.
const LONGEST_PERIOD: u64 = 4096;

impl Editor {
    pub(super) fn advance_selection(
        &mut self,
        document: &mut Document,
        interrupt: Interrupt,
    ) -> EditResult {
        let mut lifted = self.lift(document, interrupt)?;
        let board = holding(&lifted.held.cells, document.board(), interrupt)?;
        let cells = board.later(stride(&board), interrupt)?.cells();
        // What has gone over a join must not stretch the selection across the board.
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
        self.set_down(UndoStep::Advance, lifted, document, interrupt)?;
        Ok(EditOutcome::saying("Advanced the selection"))
    }

    pub(super) fn advance_outside(
        &mut self,
        document: &mut Document,
        interrupt: Interrupt,
    ) -> EditResult {
        let Lifted { under, held } = self.lift(document, interrupt)?;
        let under = holding(
            &under.later(stride(&under), interrupt)?.cells(),
            &under,
            interrupt,
        )?;
        self.set_down(
            UndoStep::Advance,
            Lifted { under, held },
            document,
            interrupt,
        )?;
        Ok(EditOutcome::saying("Advanced all but the selection"))
    }

    pub(super) fn advance_paste(&mut self, board: &Board, interrupt: Interrupt) -> EditResult {
        let (first, phase) = self.pasted()?.phase();
        self.set_paste_phase(first, phase + stride(board), board, interrupt)
    }

    pub(super) fn rewind_paste(&mut self, board: &Board, interrupt: Interrupt) -> EditResult {
        let (mut first, mut phase) = self.pasted()?.phase();
        if phase == 0 {
            let alone = on_the_plane(&first, board, interrupt)?;
            let cycle = match Fate::of(&alone, LONGEST_PERIOD, &|_| !interrupt())? {
                Fate::Repeats(cycle) if cycle.first.generation() == alone.generation() => cycle,
                _ => return Err(EditError::NoEarlierPhase),
            };
            // As it was a period ago.
            first = first.moved(Point::default() - cycle.shift);
            phase = cycle.period;
        }
        self.set_paste_phase(first, phase.saturating_sub(stride(board)), board, interrupt)
    }

    fn set_paste_phase(
        &mut self,
        first: Cells,
        phase: u64,
        board: &Board,
        interrupt: Interrupt,
    ) -> EditResult {
        let cells = on_the_plane(&first, board, interrupt)?
            .later(phase, interrupt)?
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

/// A background that flashes must stay in step with the rest.
fn stride(board: &Board) -> u64 {
    1 + u64::from(board.rule().alternates())
}

/// A board like this one, at the same generation, with only `cells`.
pub(super) fn holding(
    cells: &Cells,
    like: &Board,
    interrupt: Interrupt,
) -> Result<Board, BoardError> {
    let mut board = like.clone();
    board.clear(like.bounds());
    board.add(cells, interrupt)?;
    Ok(board)
}

fn on_the_plane(cells: &Cells, like: &Board, interrupt: Interrupt) -> Result<Board, BoardError> {
    let mut board = like
        .emptied()
        .reshaped(Space::Plane, like.rule(), interrupt)?;
    board.add(cells, interrupt)?;
    Ok(board)
}
