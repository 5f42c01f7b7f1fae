//! The one way by which the board is changed by hand, and undoing it.

use std::sync::Arc;

use super::Game;
use super::history::{Deed, Moment, Timeline};
use crate::engine::Board;
use crate::model::Notes;
use crate::render::Ages;

impl Game {
    pub(super) fn moment(&self) -> Moment {
        Moment {
            board: self.board.clone(),
            timeline: self.timeline.clone(),
            selection: self.selection.as_ref().map(|selection| selection.area),
            notes: Arc::clone(&self.notes),
        }
    }

    /// Makes the present undoable, unless `deed` is already under way.
    pub(super) fn remember(&mut self, deed: Deed) {
        self.settle_job();
        if !self.history.continues(deed) {
            self.history.begin(deed, self.moment());
        }
    }

    /// Changes cells of the present generation, which starts a new future.
    pub(super) fn edit(&mut self, deed: Deed, board: Board) {
        self.remember(deed);
        self.timeline.note_edit(&board);
        self.show_board(board);
    }

    /// Starts a game that has no past to rewind into.
    pub(super) fn begin_game(&mut self, deed: Deed, board: Board, notes: Arc<Notes>) {
        self.remember(deed);
        (self.timeline, self.notes, self.ages) =
            (Timeline::starting_with(&board), notes, Ages::default());
        (self.drag, self.selection) = (None, None);
        self.show_board(board);
    }

    fn show_board(&mut self, board: Board) {
        let old = std::mem::replace(&mut self.board, board);
        old.give_way_to(&self.board);
        self.set_speed(self.pace.speed());
        if (old.shape(), old.lattice()) != (self.board.shape(), self.board.lattice()) {
            (self.selection, self.floating, self.drag) = (None, None, None);
            self.fit_board();
        }
        self.watch =
            crate::analysis::EndWatch::since(self.timeline.origin_of(self.board.generation()));
        (self.finale, self.change, self.offer, self.paused_for_ending) = (None, None, None, false);
        self.finding = None;
        self.board_changed();
    }

    /// To be called whenever the board is another than it was.
    pub(super) fn board_changed(&mut self) {
        self.revision += 1;
        if let Some(selection) = &mut self.selection {
            selection.lifted = None;
        }
        self.history.make_room(&mut self.timeline, &self.board);
    }

    pub(super) fn undo(&mut self) {
        self.settle_job();
        let undone = self.history.undo(self.moment());
        self.return_to(undone, "Undid", "Nothing to undo");
    }

    pub(super) fn redo(&mut self) {
        self.settle_job();
        let redone = self.history.redo(self.moment());
        self.return_to(redone, "Redid", "Nothing to redo");
    }

    fn return_to(&mut self, entry: Option<(Deed, Moment)>, verb: &str, otherwise: &str) {
        let Some((deed, moment)) = entry else {
            return self.say(otherwise);
        };
        self.pace.stop();
        self.restore(moment);
        self.say(format!("{verb} {deed}"));
    }

    pub(super) fn restore(&mut self, moment: Moment) {
        (self.timeline, self.notes, self.drag, self.ages) =
            (moment.timeline, moment.notes, None, Ages::default());
        self.show_board(moment.board);
        self.select(moment.selection);
    }
}
