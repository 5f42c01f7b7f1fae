//! A pattern that floats under the pointer until it is placed.

use super::piece::Piece;
use super::{Game, Tool};
use crate::model::{Pattern, Point, Shape, Turn, counted, grouped};

/// A pasted pattern that does not suit the board, and could be opened as it is.
pub(super) struct Offer {
    pub reason: String,
    pub pattern: Pattern,
}

impl Game {
    pub(super) fn paste(&mut self, pattern: Pattern) {
        (self.floating, self.offer, self.drag) = (None, None, None);
        let cells = pattern.cells.centred();
        let Some(area) = cells.bounds() else {
            return self.say("That pattern has no live cells");
        };
        let room = self.board.bounds();
        let fits = area.width() <= room.width() && area.height() <= room.height();
        let reason = if !fits {
            let (width, height) = (grouped(area.width()), grouped(area.height()));
            Some(format!(
                "The pattern ({width} x {height}) does not fit the board ({}).",
                Shape::describe(self.board.shape())
            ))
        } else if pattern.rule != self.board.rule() {
            Some(format!(
                "The pattern is for {}, and this board runs {}.",
                pattern.rule,
                self.board.rule()
            ))
        } else {
            None
        };
        self.floating = fits.then(|| Piece::new(cells, area));
        self.offer = reason.map(|reason| Offer { reason, pattern });
        self.say(if fits {
            "Click to place it; < > X Y turn it, and Esc cancels"
        } else {
            "Nothing was pasted"
        });
    }

    pub(super) fn open_offered(&mut self) {
        if let Some(Offer { pattern, .. }) = self.offer.take() {
            self.open(
                &pattern,
                pattern.notes.name.as_deref().unwrap_or("the pattern"),
            );
        }
    }

    /// The floating pattern where it would land.
    pub(super) fn floating_piece(&self) -> Option<Piece> {
        let cell = self
            .pointed_cell()
            .unwrap_or_else(|| self.camera.cell_at(self.camera.middle()));
        Some(self.floating.as_ref()?.held_at(cell, self.board.bounds()))
    }

    pub(super) fn place_floating(&mut self) {
        let Some(piece) = self.floating_piece() else {
            return;
        };
        let answer = format!("Placed {}", counted(piece.cells.population(), "cell"));
        if self.set_down("Paste", self.board.clone(), piece, &answer) {
            self.floating = None;
            if self.tool != Tool::Select {
                self.selection = None;
            }
        }
    }

    /// Turns the floating pattern, or else the selection.
    pub(super) fn turn(&mut self, turn: Turn) {
        match self
            .floating
            .as_ref()
            .map(|piece| piece.turned(turn, self.board.lattice()))
        {
            Some(Ok(piece)) => self.floating = Some(piece),
            Some(Err(cause)) => self.complain(cause),
            None => self.turn_selection(turn),
        }
    }

    /// Moves the floating pattern, or else the selection, by a cell.
    pub(super) fn nudge(&mut self, by: Point) {
        if self.floating.is_some() {
            self.move_cursor(by);
        } else {
            self.move_selection(by);
        }
    }
}
