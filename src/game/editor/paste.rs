//! A pattern that floats under the pointer until it is placed.

use super::Editor;
use super::command::{EditOutcome, EditResult, Tool};
use super::held::{HeldCells, Lifted, Unsuited, UnsuitedPaste};
use crate::engine::{Board, Interrupt};
use crate::game::document::{Document, UndoStep};
use crate::model::{Pattern, Point, Turn, counted};
use crate::render::Camera;

impl Editor {
    pub(super) fn paste(&mut self, pattern: Pattern, board: &Board) -> EditOutcome {
        self.floating_paste = None;
        self.unsuited_paste = None;
        self.paste_offset = Point::default();
        self.drag = None;
        if pattern.cells.population() == 0 {
            return EditOutcome::saying("That pattern has no live cells");
        }
        let cells = pattern
            .cells
            .carried_over(pattern.rule, board.rule())
            .centred();
        let area = cells.bounds().unwrap_or_default();
        let room = board.bounds();
        let is_too_large = area.width() > room.width() || area.height() > room.height();
        let is_at_home = [board.rule(), board.rule().without_marks()].contains(&pattern.rule);
        let reason = if is_too_large {
            Some(Unsuited::TooLarge {
                pattern: area,
                board: board.space(),
            })
        } else {
            (!is_at_home).then(|| Unsuited::OtherRule {
                pattern: pattern.rule,
                board: board.rule(),
            })
        };
        self.unsuited_paste = reason.map(|reason| UnsuitedPaste { reason, pattern });
        if is_too_large || area.is_empty() {
            return EditOutcome::saying("Nothing was pasted");
        }
        self.floating_paste = Some(HeldCells::new(cells, area));
        EditOutcome::saying("Click to place it; < > X Y turn it, and Esc cancels")
    }

    pub(super) fn open_pasted(
        &mut self,
        document: &mut Document,
        interrupt: Interrupt,
    ) -> EditResult {
        let Some(UnsuitedPaste { pattern, .. }) = self.unsuited_paste.take() else {
            return Ok(EditOutcome::Nothing);
        };
        let name = pattern.notes.name.as_deref().unwrap_or("the pattern");
        Ok(EditOutcome::Notice(
            document.open(&pattern, name, interrupt)?,
        ))
    }

    pub(super) fn place_paste(
        &mut self,
        held: HeldCells,
        document: &mut Document,
        interrupt: Interrupt,
    ) -> EditResult {
        let population = held.cells.population();
        let under = document.board().clone();
        self.set_down(UndoStep::Paste, Lifted { under, held }, document, interrupt)?;
        self.floating_paste = None;
        if self.tool != Tool::Select {
            self.selection = None;
        }
        Ok(EditOutcome::saying(format!(
            "Placed {}",
            counted(population, "cell")
        )))
    }

    /// Moves it away from the pointer, and there it stays as the pointer moves on.
    pub(super) fn nudge_paste(&mut self, by: Point, board: &Board, camera: &Camera) -> EditOutcome {
        if let Some(paste) = self.floating_paste(board, camera) {
            self.paste_offset = paste.pivot + by - self.pointed_or_middle(camera);
        }
        EditOutcome::Nothing
    }

    pub(super) fn turn_paste(
        &mut self,
        turn: Turn,
        board: &Board,
        interrupt: Interrupt,
    ) -> EditResult {
        if let Some(paste) = &mut self.floating_paste {
            *paste = paste.turned(turn, board, interrupt)?;
        }
        Ok(EditOutcome::Nothing)
    }
}
