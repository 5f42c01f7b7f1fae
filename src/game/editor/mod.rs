//! Changing cells by hand: the tools, the pointer, the selection and the floating paste.

mod advance;
mod command;
mod drag;
mod held;
mod marks;
mod paste;
mod paste_mode;
mod pointer;
mod selection;
#[cfg(test)]
mod tests;

pub(super) use self::command::EditOutcome;
use self::command::EditResult;
pub(crate) use self::command::{EditCommand, PasteMode, Tool};
use self::drag::{Drag, Pointer};
pub(crate) use self::held::Unsuited;
use self::held::{FloatingPaste, HeldCells, Selection, UnsuitedPaste};
pub(crate) use self::paste_mode::Placement;
use super::document::{BoardChange, Cause, Document, UndoStep};
use crate::engine::Board;
use crate::model::{Point, Progress, Rect, Turn};
use crate::render::Camera;

#[derive(Default)]
pub(super) struct Editor {
    tool: Tool,
    /// The state to draw with; `None` means state 1.
    pen: Option<u8>,
    pointer: Pointer,
    drag: Option<Drag>,
    selection: Option<Selection>,
    floating_paste: Option<FloatingPaste>,
    /// The turns applied to the last paste, which the next paste gets too.
    paste_turns: Vec<Turn>,
    paste_mode: PasteMode,
    unsuited_paste: Option<UnsuitedPaste>,
}

impl Editor {
    pub(super) fn apply(
        &mut self,
        command: EditCommand,
        document: &mut Document,
        camera: &Camera,
        progress: &dyn Progress,
    ) -> EditResult {
        let is_floating = self.floating_paste.is_some();
        match command {
            EditCommand::Randomize => self.randomize(document, camera, progress),
            EditCommand::SelectAll => Ok(self.select_all(document.board())),
            EditCommand::Deselect => Ok(self.deselect()),
            EditCommand::Copy => self.copy(document, progress),
            EditCommand::Cut => self.cut(document, progress),
            EditCommand::Delete => self.delete(document, progress),
            EditCommand::ClearOutside => self.clear_outside(document, progress),
            EditCommand::ShrinkSelection => self.shrink_selection(document.board()),
            EditCommand::InvertSelection => self.invert_selection(document, progress),
            EditCommand::Advance if is_floating => self.advance_paste(document.board(), progress),
            EditCommand::Advance => self.advance_selection(document, progress),
            EditCommand::AdvanceOutside => self.advance_outside(document, progress),
            EditCommand::RewindPaste => self.rewind_paste(document.board(), progress),
            EditCommand::SetPasteMode(mode) => Ok(self.set_paste_mode(mode)),
            EditCommand::PasteInPlace => self.paste_in_place(document, progress),
            EditCommand::FillSelection => self.fill_selection(document, progress),
            EditCommand::ClearMarks => Ok(marks::clear(self.selection(), document)),
            EditCommand::Turn(turn) if is_floating => {
                self.turn_paste(turn, document.board(), progress)
            }
            EditCommand::Turn(turn) => self.turn_selection(turn, document, progress),
            EditCommand::Nudge(by) if is_floating && matches!(self.pointer, Pointer::At(_)) => {
                Ok(self.nudge_paste(by, document.board(), camera))
            }
            EditCommand::Nudge(by) if is_floating => {
                self.move_cursor(by, document, camera, progress)
            }
            EditCommand::Nudge(by) => self.move_selection(by, document, progress),
            EditCommand::Paste(pattern) => Ok(self.paste(*pattern, document.board(), progress)),
            EditCommand::Write(text) => self.write(&text, document.board(), progress),
            EditCommand::OpenPasted => self.open_pasted(document, progress),
            EditCommand::DropPaste => Ok(self.drop_paste(document)),
            EditCommand::SetTool(tool) => Ok(self.set_tool(tool)),
            EditCommand::SetPen(state) => Ok(self.set_pen(state, document.board().rule())),
            EditCommand::Press(pixel) => self.press(Pointer::At(pixel), document, camera, progress),
            EditCommand::Grab(pixel) => Ok(self.grab(pixel, document)),
            EditCommand::PointAt(pixel) => {
                self.point(Pointer::At(pixel), document, camera, progress)
            }
            EditCommand::Release | EditCommand::TakeBack => Ok(self.release(document)),
            EditCommand::Leave => self.point(Pointer::Away, document, camera, progress),
            EditCommand::MoveCursor(by) => self.move_cursor(by, document, camera, progress),
            EditCommand::ClickAtCursor => self.click_at_cursor(document, camera, progress),
        }
    }

    pub(super) fn follow(&mut self, change: &BoardChange, board: &Board) {
        if *change != BoardChange::Stepped {
            self.unsuited_paste = None;
        }
        if let BoardChange::Replaced(replacement) = change {
            self.drag = None;
            self.select(replacement.selection, board);
            let is_opened = replacement.cause == Cause::NewGame(UndoStep::Open);
            if is_opened || replacement.is_other_lattice {
                self.paste_turns.clear();
            }
            if is_opened || replacement.lacks_states {
                self.pen = None;
            }
            if is_opened
                || replacement.is_other_shape
                || replacement.is_other_lattice
                || replacement.lacks_states
            {
                self.floating_paste = None;
            }
        }
    }

    /// Copies the tool, the paste mode and the mouse position from `other`.
    pub(super) fn take_over_from(&mut self, other: &Self) {
        self.tool = other.tool;
        self.paste_mode = other.paste_mode;
        self.pointer = match other.pointer {
            Pointer::At(pixel) => Pointer::At(pixel),
            Pointer::Away | Pointer::Cursor(_) => Pointer::Away,
        };
    }

    pub(super) fn tool(&self) -> Tool {
        self.tool
    }

    pub(super) fn pen(&self) -> u8 {
        self.pen.unwrap_or(1)
    }

    pub(super) fn selection(&self) -> Option<Rect> {
        Some(self.selection.as_ref()?.area)
    }

    pub(super) fn pointed_cell(&self, camera: &Camera) -> Option<Point> {
        match self.pointer {
            Pointer::Away => None,
            Pointer::At(pixel) => Some(camera.cell_at(pixel)),
            Pointer::Cursor(cell) => Some(cell),
        }
    }

    /// The floating paste, where it would land.
    pub(super) fn floating_paste(&self, board: &Board, camera: &Camera) -> Option<HeldCells> {
        let paste = self.floating_paste.as_ref()?;
        let cell = self.pointed_or_middle(camera) + paste.offset;
        Some(paste.held.held_at(cell, board.bounds()))
    }

    pub(super) fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    pub(super) fn unsuited_paste(&self) -> Option<Unsuited> {
        Some(self.unsuited_paste.as_ref()?.reason)
    }

    pub(super) fn is_pasting(&self) -> bool {
        self.floating_paste.is_some() || self.unsuited_paste.is_some()
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether cells are being drawn or moved. Generations wait meanwhile, so a stroke stays whole.
    pub(super) fn holds_cells(&self) -> bool {
        matches!(self.drag, Some(Drag::Stroke { .. } | Drag::Move { .. }))
    }

    pub(super) fn is_moving_selection(&self) -> bool {
        matches!(self.drag, Some(Drag::Move { .. }))
    }

    pub(super) fn end_drag(&mut self) {
        self.drag = None;
    }

    fn pointed_or_middle(&self, camera: &Camera) -> Point {
        self.pointed_cell(camera)
            .unwrap_or_else(|| camera.cell_at(camera.middle()))
    }

    fn drop_paste(&mut self, document: &mut Document) -> EditOutcome {
        self.release(document);
        self.floating_paste = None;
        self.unsuited_paste = None;
        EditOutcome::saying("Cancelled")
    }
}
