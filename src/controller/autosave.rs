//! Decides when the game is worth saving, and what of it.

use std::time::Duration;

use crate::files::{Store, StoreError};
use crate::game::{Game, SavedView, Settings, Snapshot};

const DELAY: Duration = Duration::from_secs(3);
/// Boards of more cells than this are saved less often.
const SLOW_TO_SAVE: u64 = 4096 * 4096;
const LONG_DELAY: Duration = Duration::from_secs(60);

pub(super) struct Autosave {
    /// The revision and view that are on disk, or on their way there. A blank board that was never
    /// touched counts as that.
    board: Option<(u64, SavedView)>,
    settings: Settings,
    due: Option<Duration>,
    is_writing: bool,
    has_failed: bool,
}

/// What has to be written.
pub(super) struct Unsaved {
    board: Option<(Snapshot, SavedView)>,
    settings: Settings,
}

impl Unsaved {
    pub(super) fn write(self, store: &mut Store) -> Result<(), StoreError> {
        let board = match self.board {
            Some((snapshot, view)) => store.save_board(&snapshot.to_pattern(), view),
            None => Ok(()),
        };
        let settings = store.save_settings(&self.settings);
        board.and(settings)
    }
}

impl Autosave {
    pub(super) fn new(game: &Game, store: &Store) -> Self {
        let is_stored = store.has_own_board() || game.status().population == 0;
        Self {
            board: is_stored.then(|| (game.revision(), game.saved_view())),
            settings: store.settings(),
            due: None,
            is_writing: false,
            has_failed: false,
        }
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.due.filter(|_| !self.is_writing)
    }

    /// Returns whether it is time to save.
    pub(super) fn follow(&mut self, game: &Game, now: Duration) -> bool {
        if self.has_other_board(game) || self.settings != *game.settings() {
            let is_slow = game
                .shape()
                .is_some_and(|shape| shape.cell_count() > SLOW_TO_SAVE);
            let due = now + if is_slow { LONG_DELAY } else { DELAY };
            self.due = Some(self.due.map_or(due, |earlier| earlier.min(due)));
        }
        self.due().is_some_and(|due| due <= now)
    }

    /// Whatever has changed, or could not be saved before.
    pub(super) fn begin(&mut self, game: &Game) -> Unsaved {
        let needs_board = self.has_other_board(game) || self.has_failed;
        self.board = Some((game.revision(), game.saved_view()));
        self.settings = game.settings().clone();
        self.due = None;
        self.is_writing = true;
        Unsaved {
            board: needs_board.then(|| (game.snapshot(), game.saved_view())),
            settings: self.settings.clone(),
        }
    }

    /// Returns a failure that is news, so that it is announced once and not every few seconds.
    pub(super) fn end(&mut self, result: Result<(), StoreError>) -> Option<StoreError> {
        let is_news = !self.has_failed;
        self.is_writing = false;
        self.has_failed = result.is_err();
        result.err().filter(|_| is_news)
    }

    fn has_other_board(&self, game: &Game) -> bool {
        self.board != Some((game.revision(), game.saved_view()))
    }
}
