//! Decides when the game is worth saving.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Message;
use super::clerk::Clerk;
use crate::game::{Command, Game, Notice, SavedView, Settings};

const DELAY: Duration = Duration::from_secs(3);
const DELAY_FOR_VAST_BOARDS: Duration = Duration::from_secs(60);
const VAST_BOARD: u64 = 4096 * 4096;

pub(super) struct Autosave {
    /// What is on disk, or on its way there. A blank board that was never touched counts as that.
    board: Option<(u64, SavedView)>,
    settings: Settings,
    due: Option<Duration>,
    is_writing: bool,
    /// So that a failure is announced once, and not every few seconds.
    has_failed: Arc<AtomicBool>,
}

impl Autosave {
    pub(super) fn new(game: &Game, stored: Settings, is_stored: bool) -> Self {
        let board = (is_stored || game.status().population == 0)
            .then(|| (game.revision(), game.viewpoint()));
        Self {
            board,
            settings: stored,
            due: None,
            is_writing: false,
            has_failed: Arc::default(),
        }
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.due.filter(|_| !self.is_writing)
    }

    pub(super) fn written(&mut self) {
        self.is_writing = false;
    }

    pub(super) fn follow(&mut self, game: &Game, now: Duration, clerk: &Clerk) {
        if self.board != Some((game.revision(), game.viewpoint()))
            || self.settings != *game.settings()
        {
            let delay = if game
                .status()
                .shape
                .is_some_and(|shape| shape.cell_count() > VAST_BOARD)
            {
                DELAY_FOR_VAST_BOARDS
            } else {
                DELAY
            };
            self.due = Some(self.due.unwrap_or(Duration::MAX).min(now + delay));
        }
        if self.due().is_some_and(|due| due <= now) {
            self.save(game, clerk);
        }
    }

    /// Saves whatever has changed, or could not be saved before.
    pub(super) fn save(&mut self, game: &Game, clerk: &Clerk) {
        let (state, has_failed) = (
            (game.revision(), game.viewpoint()),
            Arc::clone(&self.has_failed),
        );
        let still = (self.board.replace(state) != Some(state)
            || has_failed.load(Ordering::Relaxed))
        .then(|| game.still());
        (self.settings, self.due, self.is_writing) = (game.settings().clone(), None, true);
        let settings = self.settings.clone();
        clerk.ask(move |store| {
            let board = still.map_or(Ok(()), |still| {
                store.save_board(&still.to_pattern(), state.1)
            });
            let failure = board.and(store.save_settings(&settings)).err();
            let is_news = !has_failed.swap(failure.is_some(), Ordering::Relaxed);
            let notice = failure
                .filter(|_| is_news)
                .map(|cause| Message::Report(Command::Announce(Notice::problem(cause))));
            Ok(notice
                .into_iter()
                .chain([Message::Autosaved, Message::Recent(store.recent())])
                .collect())
        });
    }
}
