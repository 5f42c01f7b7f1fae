//! Holds on to the user's displaced work until it has been written to My Boards.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::background::{Background, Lane};
use super::tab::Tab;
use super::tabs::Tabs;
use super::task::Task;
use crate::files::{Store, TabId};
use crate::game::{Notice, SavedView, Snapshot};

const BETWEEN_TRIES: Duration = Duration::from_secs(3);

/// What has come of writing a drawing.
pub(super) enum KeepOutcome {
    /// With the notice of the action that displaced it, if there was one.
    Kept(Option<Notice>),
    /// This tab was closed, but its work could not be written, for this reason.
    TabStaysOpen(Box<Tab>, Notice),
}

/// A game with the user's own work, on its way to My Boards.
pub(super) struct Drawing {
    tab: TabId,
    snapshot: Arc<Snapshot>,
    notice: Option<Notice>,
    /// Its tab, if the user has closed that.
    closed: Option<Tab>,
    /// None after a failure, until the next try.
    task: Option<Task<()>>,
    failure: Option<Notice>,
}

impl Drawing {
    /// `notice` tells of the action that displaced it in `tab`.
    pub(super) fn displaced(tab: TabId, snapshot: Snapshot, notice: Option<Notice>) -> Self {
        Self {
            tab,
            snapshot: Arc::new(snapshot),
            notice,
            closed: None,
            task: None,
            failure: None,
        }
    }

    pub(super) fn of_closed(tab: Tab, snapshot: Snapshot, notice: Notice) -> Self {
        let drawing = Self::displaced(tab.id, snapshot, Some(notice));
        Self {
            closed: Some(tab),
            ..drawing
        }
    }

    fn write(&mut self, store: &Arc<Mutex<Store>>, background: &mut dyn Background) {
        let (store, snapshot) = (Arc::clone(store), Arc::clone(&self.snapshot));
        let (tab, is_closed, is_first_try) =
            (self.tab, self.closed.is_some(), self.failure.is_none());
        self.task = Some(Task::start(background, Lane::Store, move |_| {
            let mut store = store.lock();
            let result = store.keep(&snapshot.to_saved(), SavedView::usual_of(&snapshot.board));
            match result {
                Ok(()) if is_closed => store.discard_board(tab),
                // The tab's file may have the drawing, and must not be written over.
                Err(_) if !is_closed && is_first_try => store.release_board(tab),
                _ => {}
            }
            Ok(result?)
        }));
    }

    /// Whether it would be lost with its tab. After an Undo, the user may have saved it in a file.
    fn is_at_risk(&self, tabs: &Tabs) -> bool {
        let mut snapshot = Snapshot::clone(&self.snapshot);
        if let Some(tab) = tabs.get(self.tab) {
            tab.note_files_in(&mut snapshot);
        }
        snapshot.has_own_work()
    }
}

#[derive(Default)]
pub(super) struct UnkeptDrawings {
    drawings: Vec<Drawing>,
    next_try: Option<Duration>,
}

impl UnkeptDrawings {
    pub(super) fn add(
        &mut self,
        mut drawing: Drawing,
        store: &Arc<Mutex<Store>>,
        background: &mut dyn Background,
    ) {
        drawing.write(store, background);
        self.drawings.push(drawing);
    }

    /// Writes the drawings again whose last write has failed.
    pub(super) fn retry(&mut self, store: &Arc<Mutex<Store>>, background: &mut dyn Background) {
        self.next_try = None;
        for drawing in self
            .drawings
            .iter_mut()
            .filter(|drawing| drawing.task.is_none())
        {
            drawing.write(store, background);
        }
    }

    pub(super) fn take_outcomes(&mut self, now: Duration) -> Vec<KeepOutcome> {
        let mut outcomes = Vec::new();
        self.drawings.retain_mut(|drawing| {
            let Some(result) = Task::take_finished(&mut drawing.task) else {
                return true;
            };
            match (result.map_err(Notice::problem), drawing.closed.take()) {
                (Ok(()), _) => outcomes.push(KeepOutcome::Kept(drawing.notice.take())),
                (Err(cause), Some(tab)) => {
                    outcomes.push(KeepOutcome::TabStaysOpen(Box::new(tab), cause))
                }
                (Err(mut cause), None) => {
                    cause.text += "; Undo brings it back";
                    (drawing.failure, drawing.notice) = (Some(cause), None);
                    self.next_try = Some(now + BETWEEN_TRIES);
                    return true;
                }
            }
            false
        });
        outcomes
    }

    pub(super) fn next_try(&self) -> Option<Duration> {
        self.next_try
    }

    pub(super) fn is_writing(&self) -> bool {
        self.drawings.iter().any(|drawing| drawing.task.is_some())
    }

    pub(super) fn failure(&self) -> Option<&Notice> {
        self.drawings
            .iter()
            .find_map(|drawing| drawing.failure.as_ref())
    }

    /// Why closing `tab`, or with none all tabs, would lose a drawing. None if it would not.
    pub(super) fn risk_of_closing(&self, tab: Option<TabId>, tabs: &Tabs) -> Option<Notice> {
        let is_meant = |drawing: &&Drawing| tab.is_none_or(|tab| tab == drawing.tab);
        let failed = self.drawings.iter().filter(is_meant);
        failed
            .filter(|drawing| drawing.is_at_risk(tabs))
            .find_map(|drawing| drawing.failure.clone())
    }

    /// For a tab whose work the user has given up.
    pub(super) fn forget(&mut self, tab: TabId) {
        self.drawings
            .retain(|drawing| drawing.tab != tab || drawing.failure.is_none());
    }
}
