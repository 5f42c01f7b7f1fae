//! Keeps the game in the store: as it changes, and before the program ends.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::autosave::{Autosave, AutosaveError, Unsaved};
use super::errands::{ErrandResult, Finished};
use super::output::Output;
use super::task::{TaskKind, Tasks};
use crate::engine::{Board, BoardError};
use crate::files::Store;
use crate::game::{Game, Notice};

/// The game that was last open, if no other window has it.
pub(crate) fn resume_game(store: &mut Store, seed: u64) -> Result<Option<Game>, BoardError> {
    store.resume(|pattern, view| {
        // Whatever the limit is now, the user's own board is not refused.
        let board = Board::open(&pattern, pattern.shape, u32::MAX, &|| false)?;
        let mut game = Game::new(board, pattern.notes, seed);
        game.restore_view(view);
        Ok(game)
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quitting {
    No,
    /// The last save has yet to begin.
    Asked,
    Saving,
}

pub(super) struct Keeper {
    store: Arc<Mutex<Store>>,
    autosave: Autosave,
    quitting: Quitting,
}

impl Keeper {
    pub(super) fn new(store: Store, game: &Game, tasks: &mut Tasks<ErrandResult>) -> Self {
        let keeper = Self {
            autosave: Autosave::new(game, &store),
            store: Arc::new(Mutex::new(store)),
            quitting: Quitting::No,
        };
        keeper.use_store(None, None, tasks);
        keeper
    }

    /// Saves when that is due, and answers a wish to quit once the last save has ended.
    pub(super) fn follow(
        &mut self,
        game: &Game,
        now: Duration,
        tasks: &mut Tasks<ErrandResult>,
    ) -> Option<Output> {
        let is_due = self.autosave.follow(game, now);
        match self.quitting {
            _ if self.autosave.is_writing() => {}
            Quitting::No if is_due => self.save(game, tasks),
            Quitting::No => {}
            Quitting::Asked => {
                self.quitting = Quitting::Saving;
                self.save(game, tasks);
            }
            Quitting::Saving => {
                self.quitting = Quitting::No;
                let reason = self
                    .warning()
                    .filter(|_| self.autosave.has_work_at_risk(game));
                return Some(reason.map_or(Output::Quit, Output::AskBeforeQuitting));
            }
        }
        None
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.autosave.due()
    }

    pub(super) fn warning(&self) -> Option<Notice> {
        self.autosave.failure().cloned()
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.quitting != Quitting::No
    }

    pub(super) fn begin_quitting(&mut self) {
        self.quitting = Quitting::Asked;
    }

    /// Returns whether it was quitting.
    pub(super) fn cancel_quitting(&mut self) -> bool {
        std::mem::replace(&mut self.quitting, Quitting::No) != Quitting::No
    }

    pub(super) fn save(&mut self, game: &Game, tasks: &mut Tasks<ErrandResult>) {
        let unsaved = self.autosave.begin(game);
        self.use_store(Some(unsaved), None, tasks);
    }

    pub(super) fn end_saving(&mut self, result: Result<(), AutosaveError>) {
        self.autosave.end(result);
    }

    /// That board is in a file of the user's.
    pub(super) fn note_kept_elsewhere(&mut self, revision: u64) {
        self.autosave.note_kept_elsewhere(revision);
    }

    /// Puts `file` at the top of File > Recent.
    pub(super) fn note_file(&self, file: PathBuf, tasks: &mut Tasks<ErrandResult>) {
        self.use_store(None, Some(file), tasks);
    }

    /// Each use reads File > Recent anew.
    fn use_store(
        &self,
        unsaved: Option<Unsaved>,
        file: Option<PathBuf>,
        tasks: &mut Tasks<ErrandResult>,
    ) {
        let store = Arc::clone(&self.store);
        tasks.start(TaskKind::Housekeeping, move |_| {
            let mut store = store.lock();
            if let Some(file) = file {
                // Autosave reports a store that cannot be written.
                let _ = store.note_file(&file);
            }
            Ok(Finished::Stored {
                autosave: unsaved.map(|unsaved| unsaved.write(&mut store)),
                recent: store.recent(),
                warnings: store.take_warnings(),
            })
        });
    }
}
