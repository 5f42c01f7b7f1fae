//! A game that comes back from the store, takes the place of another, or shares memory with others.

use super::Game;
use super::snapshot::{SavedGame, SavedView};
use crate::engine::BoardError;
use crate::model::{Notes, Unwatched};

impl Game {
    pub(crate) fn resumed(
        saved: SavedGame,
        view: SavedView,
        seed: u64,
    ) -> Result<Self, BoardError> {
        // Whatever the limit is now, the user's own board is not refused.
        let opened = saved.open(u32::MAX, &Unwatched)?;
        let mut game = Self::new(opened.first.clone(), opened.notes.clone(), seed);
        game.document.catch_up(opened);
        game.pass_on_changes();
        game.restore_view(view);
        Ok(game)
    }

    pub(crate) fn restore_view(&mut self, saved: SavedView) {
        self.view.show_trail(saved.trail);
        let board = self.document.board();
        self.playback.set_speed(saved.speed(), board);
        if let Some(position) = saved.camera() {
            self.view.move_to(position, board);
        }
    }

    /// Another game, on an empty board like this one's.
    pub(crate) fn blank_copy(&mut self) -> Result<Self, BoardError> {
        let board = self.document.board().emptied().detached(&Unwatched)?;
        Ok(Self::new(
            board,
            Notes::default(),
            self.document.next_soup().seed,
        ))
    }

    /// Stops, and frees what only serves to run. Returns the bytes that it still holds of the
    /// memory limit.
    pub(crate) fn rest(&mut self) -> usize {
        self.halt();
        self.document.board().tidy()
    }

    /// Goes on with the screen and the tool that `other` has.
    pub(crate) fn take_over_from(&mut self, other: &Self) {
        self.playback.take_over_from(&other.playback);
        self.editor.take_over_from(&other.editor);
        self.set_screen(other.view.screen());
    }

    /// It is one of so many `games`, and the others hold `taken_mib` of the memory limit.
    pub(crate) fn share_memory(&mut self, games: usize, taken_mib: u32) {
        self.taken_mib = taken_mib;
        self.document.set_memory_limit(self.memory_mib());
        self.document.share_history_among(games);
    }

    /// What is left for it of the memory limit.
    pub(crate) fn memory_mib(&self) -> u32 {
        self.settings
            .memory_mib
            .saturating_sub(self.taken_mib)
            .max(1)
    }
}
