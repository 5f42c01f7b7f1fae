//! Decides when the game is worth saving, and what of it.

use std::time::Duration;

use super::panic::{Panic, catch_panic};
use crate::files::{Store, StoreError};
use crate::game::{Game, Notice, SavedView, Settings, Snapshot};

const DELAY: Duration = Duration::from_secs(3);
/// Boards of more cells than this are saved less often.
const SLOW_TO_SAVE: u64 = 4096 * 4096;
const LONG_DELAY: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
pub(super) enum AutosaveError {
    #[error(transparent)]
    Board(StoreError),
    /// The board was saved.
    #[error(transparent)]
    Settings(StoreError),
    #[error("cannot autosave: {0}")]
    Panic(#[from] Panic),
}

/// Tells one state of a game from another.
#[derive(Clone, PartialEq)]
struct Stamp {
    /// None for a board that is not in the store.
    revision: Option<u64>,
    view: SavedView,
    settings: Settings,
}

impl Stamp {
    fn of(game: &Game) -> Self {
        Self {
            revision: Some(game.revision()),
            view: game.saved_view(),
            settings: game.settings().clone(),
        }
    }
}

pub(super) struct SaveSchedule {
    stored: Stamp,
    writing: Option<Stamp>,
    due: Option<Duration>,
    /// Until a retry works.
    failure: Option<Notice>,
    /// A revision that the user can get back without the store: the first, or one saved in a file.
    kept_elsewhere: u64,
}

/// What has to be written.
pub(super) struct Unsaved {
    board: Option<Snapshot>,
    view: Option<SavedView>,
    stamp: Stamp,
}

impl Unsaved {
    pub(super) fn write(self, store: &mut Store) -> Result<(), AutosaveError> {
        catch_panic(|| {
            let board = match (self.board, self.view) {
                (Some(snapshot), _) => store.save_board(&snapshot.to_pattern(), self.stamp.view),
                (None, Some(view)) => store.save_view(view),
                (None, None) => Ok(()),
            };
            let settings = store.save_settings(&self.stamp.settings);
            board.map_err(AutosaveError::Board)?;
            settings.map_err(AutosaveError::Settings)
        })?
    }
}

impl SaveSchedule {
    pub(super) fn new(game: &Game, store: &Store) -> Self {
        // A blank board that was never touched is not worth a file.
        let is_stored = store.has_resumed() || game.status().population == 0;
        Self {
            stored: Stamp {
                revision: is_stored.then(|| game.revision()),
                view: game.saved_view(),
                settings: store.settings(),
            },
            writing: None,
            due: None,
            failure: None,
            kept_elsewhere: game.revision(),
        }
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.due.filter(|_| !self.is_writing())
    }

    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    pub(super) fn failure(&self) -> Option<&Notice> {
        self.failure.as_ref()
    }

    /// Whether quitting now would lose some of the user's work.
    pub(super) fn has_work_at_risk(&self, game: &Game) -> bool {
        self.stored.revision != Some(game.revision()) && self.kept_elsewhere != game.revision()
    }

    pub(super) fn note_kept_elsewhere(&mut self, revision: u64) {
        self.kept_elsewhere = revision;
    }

    /// Returns whether it is time to save.
    pub(super) fn follow(&mut self, game: &Game, now: Duration) -> bool {
        let known = self.known();
        if *known != Stamp::of(game) {
            let is_large = game
                .shape()
                .is_some_and(|shape| shape.cell_count() > SLOW_TO_SAVE);
            let is_slow = is_large && known.revision != Some(game.revision());
            let due = now + if is_slow { LONG_DELAY } else { DELAY };
            self.due = Some(self.due.map_or(due, |earlier| earlier.min(due)));
        }
        self.due().is_some_and(|due| due <= now)
    }

    /// Whatever has changed, or could not be saved before.
    pub(super) fn begin(&mut self, game: &Game) -> Unsaved {
        let stamp = Stamp::of(game);
        let known = self.known();
        let unsaved = Unsaved {
            board: (known.revision != stamp.revision).then(|| game.snapshot()),
            view: (known.view != stamp.view).then_some(stamp.view),
            stamp: stamp.clone(),
        };
        self.writing = Some(stamp);
        self.due = None;
        unsaved
    }

    pub(super) fn end(&mut self, result: Result<(), AutosaveError>) {
        match (self.writing.take(), &result) {
            (Some(written), Ok(())) => self.stored = written,
            (Some(written), Err(AutosaveError::Settings(_))) => {
                self.stored.revision = written.revision;
                self.stored.view = written.view;
            }
            _ => {}
        }
        self.failure = result.err().map(Notice::problem);
    }

    /// What is in the store, or on its way there.
    fn known(&self) -> &Stamp {
        self.writing.as_ref().unwrap_or(&self.stored)
    }
}
