//! Keeps the tabs in the store: as they change, and before the program ends.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::background::{Background, Lane};
use super::output::Output;
use super::save_schedule::{SaveSchedule, SettingsResult};
use super::tabs::Tabs;
use super::task::Task;
use crate::files::{Recent, Store, StoreError, StoreWarning, TabId};
use crate::game::{Notice, SavedView, Snapshot};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quitting {
    No,
    /// The last save has yet to begin.
    Asked,
    Saving,
}

pub(super) struct Autosaver {
    store: Arc<Mutex<Store>>,
    schedule: SaveSchedule,
    saving: Option<Task<SettingsResult>>,
    /// Other changes to the store, oldest first. Each ends by reading File > Recent anew.
    changes: Vec<Task<(Vec<Recent>, Vec<StoreWarning>)>>,
    recent: Arc<[Recent]>,
    quitting: Quitting,
}

impl Autosaver {
    pub(super) fn new(store: Store, tabs: &Tabs, background: &mut dyn Background) -> Self {
        let mut autosaver = Self {
            schedule: SaveSchedule::new(tabs, &store),
            store: Arc::new(Mutex::new(store)),
            saving: None,
            changes: Vec::new(),
            recent: Arc::default(),
            quitting: Quitting::No,
        };
        autosaver.list_recent(background);
        autosaver
    }

    /// Takes in what has been written and read. Returns what the user should be warned of.
    pub(super) fn take_results(&mut self) -> Vec<Notice> {
        if let Some(result) = Task::take_finished(&mut self.saving) {
            self.schedule.end(result);
        }
        let mut notices = Vec::new();
        while let Some(result) = self.changes.first().and_then(Task::take_result) {
            self.changes.remove(0);
            match result {
                Ok((recent, warnings)) => {
                    self.recent = recent.into();
                    notices.extend(Notice::of_warnings(&warnings));
                }
                Err(cause) => notices.push(Notice::problem(cause)),
            }
        }
        notices
    }

    pub(super) fn recent(&self) -> Arc<[Recent]> {
        Arc::clone(&self.recent)
    }

    /// Saves when that is due, and answers a wish to quit once the last save has ended.
    pub(super) fn follow(
        &mut self,
        tabs: &Tabs,
        now: Duration,
        background: &mut dyn Background,
    ) -> Option<Output> {
        let is_due = self.schedule.follow(tabs, now);
        match self.quitting {
            _ if self.schedule.is_writing() => {}
            Quitting::No if is_due => self.save(tabs, background),
            Quitting::No => {}
            Quitting::Asked => {
                self.quitting = Quitting::Saving;
                self.save(tabs, background);
            }
            Quitting::Saving => {
                self.quitting = Quitting::No;
                let reason = self
                    .warning()
                    .filter(|_| self.schedule.has_work_at_risk(tabs));
                return Some(reason.map_or(Output::Quit, Output::AskBeforeQuitting));
            }
        }
        None
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.schedule.due()
    }

    pub(super) fn warning(&self) -> Option<Notice> {
        self.schedule.failure().cloned()
    }

    pub(super) fn is_writing(&self) -> bool {
        self.schedule.is_writing()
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

    pub(super) fn save(&mut self, tabs: &Tabs, background: &mut dyn Background) {
        let unsaved = self.schedule.begin(tabs);
        let store = Arc::clone(&self.store);
        self.saving = Some(Task::start(background, Lane::Store, move |_| {
            Ok(unsaved.write(&mut store.lock())?)
        }));
        self.list_recent(background);
    }

    /// Keeps a board that the game has moved on from in File > Recent.
    pub(super) fn retire(
        &mut self,
        tab: TabId,
        snapshot: Snapshot,
        background: &mut dyn Background,
    ) {
        self.change_store(background, move |store| {
            let view = SavedView::usual_of(&snapshot.board);
            store.retire_board(tab, &snapshot.to_saved(), view)
        });
    }

    /// `work` is its board, if that is to be kept.
    pub(super) fn close_tab(
        &mut self,
        tab: TabId,
        work: Option<Snapshot>,
        background: &mut dyn Background,
    ) {
        match work {
            Some(snapshot) => self.retire(tab, snapshot, background),
            None => self.change_store(background, move |store| {
                store.discard_board(tab);
                Ok(())
            }),
        }
        self.schedule.note_closed_tab();
    }

    /// Puts `file` at the top of File > Recent.
    pub(super) fn note_file(&mut self, file: PathBuf, background: &mut dyn Background) {
        self.change_store(background, move |store| store.note_file(&file));
    }

    fn list_recent(&mut self, background: &mut dyn Background) {
        self.change_store(background, |_| Ok(()));
    }

    /// File > Recent is read anew afterwards.
    fn change_store(
        &mut self,
        background: &mut dyn Background,
        change: impl FnOnce(&mut Store) -> Result<(), StoreError> + Send + 'static,
    ) {
        let store = Arc::clone(&self.store);
        self.changes
            .push(Task::start(background, Lane::Store, move |_| {
                let mut store = store.lock();
                // Autosave reports a store that cannot be written.
                let _ = change(&mut store);
                Ok((store.recent(), store.take_warnings()))
            }));
    }
}
