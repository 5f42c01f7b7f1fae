//! The selection, and what can be done with it.

use super::Game;
use super::history::Deed;
use super::piece::Piece;
use crate::engine::Board;
use crate::model::{Pattern, Point, Rect, Turn, counted};

pub(super) struct Selection {
    pub area: Rect,
    /// While the selection is moved and turned: the board under it, and its cells. Whatever it
    /// passes over therefore stays behind, and is not swept along.
    pub lifted: Option<(Board, Piece)>,
}

impl Game {
    pub(super) fn select(&mut self, area: Option<Rect>) {
        let area = area
            .map(|area| area.intersection(self.board.bounds()))
            .filter(|area| !area.is_empty());
        self.selection = area.map(|area| Selection { area, lifted: None });
    }

    pub(super) fn select_all(&mut self) {
        self.select(
            self.board
                .shape()
                .map(|shape| shape.bounds())
                .or_else(|| self.board.live_bounds()),
        );
        self.say("Selected everything");
    }

    /// The selected area; if there is none, the user is told.
    fn selected(&mut self) -> Option<Rect> {
        let area = self.selection.as_ref().map(|selection| selection.area);
        if area.is_none() {
            self.say("Select some cells first, or all of them with Edit > Select All");
        }
        area
    }

    /// The board without the selection's cells, and those cells.
    fn lift(&mut self) -> Option<(Board, Piece)> {
        let area = self.selected()?;
        self.selection.as_ref()?.lifted.clone().or_else(|| {
            let mut under = self.board.clone();
            under.clear(area);
            Some((under, Piece::new(self.board.cells_in(area), area)))
        })
    }

    pub(super) fn copy(&mut self) {
        let Some((_, piece)) = self.lift() else {
            return;
        };
        self.say(format!(
            "Copied {}",
            counted(piece.cells.population(), "cell")
        ));
        self.copied = Some(Pattern {
            cells: piece.cells,
            rule: self.board.rule(),
            ..Pattern::default()
        });
    }

    /// What was copied since the last call, for the system's clipboard.
    pub(crate) fn take_copied(&mut self) -> Option<Pattern> {
        self.copied.take()
    }

    pub(super) fn delete(&mut self, deed: Deed, verb: &str) {
        let Some((under, piece)) = self.lift() else {
            return;
        };
        self.edit(deed, under);
        self.say(format!(
            "{verb} {}",
            counted(piece.cells.population(), "cell")
        ));
    }

    pub(super) fn fill_selection(&mut self) {
        let Some(area) = self.selected() else { return };
        let mut board = self.board.clone();
        if let Err(cause) = board.fill(area, self.next_soup()) {
            return self.complain(format!("Cannot fill so much: {cause}"));
        }
        self.edit("Random Fill", board);
        self.say("Filled the selection at random");
    }

    /// Returns whether there was room.
    pub(super) fn move_selection(&mut self, by: Point) -> bool {
        let Some((under, piece)) = self.lift() else {
            return false;
        };
        self.set_down("Move", under, piece.moved(by), "Moved the selection")
    }

    pub(super) fn turn_selection(&mut self, turn: Turn) {
        let Some((under, piece)) = self.lift() else {
            return;
        };
        let (deed, answer) = match turn {
            Turn::Clockwise | Turn::Anticlockwise => ("Rotate", "Rotated the selection"),
            Turn::FlipLeftRight | Turn::FlipTopBottom => ("Flip", "Flipped the selection"),
        };
        match piece.turned(turn, self.board.lattice()) {
            Ok(piece) => _ = self.set_down(deed, under, piece, answer),
            Err(cause) => self.complain(cause),
        }
    }

    /// Puts `piece` on `under` and selects it, if every cell of it is on the board.
    pub(super) fn set_down(
        &mut self,
        deed: Deed,
        under: Board,
        piece: Piece,
        answer: &str,
    ) -> bool {
        let area = piece.area.intersection(under.bounds());
        if area.is_empty() || !under.has_room_for(&piece.cells) {
            self.complain("There is no room for that on the board");
            return false;
        }
        let mut board = under.clone();
        board.add(&piece.cells);
        self.edit(deed, board);
        self.selection = Some(Selection {
            area,
            lifted: Some((under, piece)),
        });
        self.say(answer);
        true
    }
}
