//! Keeps the tabs in the store: as they change, and before the program ends.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::output::Output;
use super::save_schedule::{AutosaveError, SaveSchedule};
use super::slow_work::{Finished, TaskResult};
use super::tabs::Tabs;
use super::task::{TaskKind, Tasks};
use crate::files::{Store, StoreError, TabId};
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
    quitting: Quitting,
}

impl Autosaver {
    pub(super) fn new(store: Store, tabs: &Tabs, tasks: &mut Tasks<TaskResult>) -> Self {
        let autosaver = Self {
            schedule: SaveSchedule::new(tabs, &store),
            store: Arc::new(Mutex::new(store)),
            quitting: Quitting::No,
        };
        autosaver.list_recent(tasks);
        autosaver
    }

    /// Saves when that is due, and answers a wish to quit once the last save has ended.
    pub(super) fn follow(
        &mut self,
        tabs: &Tabs,
        now: Duration,
        tasks: &mut Tasks<TaskResult>,
    ) -> Option<Output> {
        let is_due = self.schedule.follow(tabs, now);
        match self.quitting {
            _ if self.schedule.is_writing() => {}
            Quitting::No if is_due => self.save(tabs, tasks),
            Quitting::No => {}
            Quitting::Asked => {
                self.quitting = Quitting::Saving;
                self.save(tabs, tasks);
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

    pub(super) fn save(&mut self, tabs: &Tabs, tasks: &mut Tasks<TaskResult>) {
        let unsaved = self.schedule.begin(tabs);
        let store = Arc::clone(&self.store);
        tasks.start(TaskKind::Housekeeping, move |_| {
            Ok(Finished::Autosaved(unsaved.write(&mut store.lock())))
        });
        self.list_recent(tasks);
    }

    /// Keeps a board that the game has moved on from in File > Recent.
    pub(super) fn retire(&self, tab: TabId, snapshot: Snapshot, tasks: &mut Tasks<TaskResult>) {
        self.change_store(tasks, move |store| {
            let view = SavedView::usual_of(&snapshot.board);
            store.retire_board(tab, &snapshot.to_saved(), view)
        });
    }

    pub(super) fn end_saving(&mut self, result: Result<(), AutosaveError>) {
        self.schedule.end(result);
    }

    /// `work` is its board, if that is to be kept.
    pub(super) fn close_tab(
        &mut self,
        tab: TabId,
        work: Option<Snapshot>,
        tasks: &mut Tasks<TaskResult>,
    ) {
        match work {
            Some(snapshot) => self.retire(tab, snapshot, tasks),
            None => self.change_store(tasks, move |store| {
                store.discard_board(tab);
                Ok(())
            }),
        }
        self.schedule.note_closed_tab();
    }

    /// Puts `file` at the top of File > Recent.
    pub(super) fn note_file(&self, file: PathBuf, tasks: &mut Tasks<TaskResult>) {
        self.change_store(tasks, move |store| store.note_file(&file));
    }

    fn list_recent(&self, tasks: &mut Tasks<TaskResult>) {
        self.change_store(tasks, |_| Ok(()));
    }

    /// File > Recent is read anew afterwards.
    fn change_store(
        &self,
        tasks: &mut Tasks<TaskResult>,
        change: impl FnOnce(&mut Store) -> Result<(), StoreError> + Send + 'static,
    ) {
        let store = Arc::clone(&self.store);
        tasks.start(TaskKind::Housekeeping, move |_| {
            let mut store = store.lock();
            // Autosave reports a store that cannot be written.
            let _ = change(&mut store);
            Ok(Finished::Listed {
                recent: store.recent(),
                warnings: store.take_warnings(),
            })
        });
    }
}
