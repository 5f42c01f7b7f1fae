//! Sends displaced work to My Boards, tells the user what came of it, and changes what is there.

use std::path::PathBuf;

use super::Controller;
use super::autosaver::Autosaver;
use super::drawings::{Drawing, KeepOutcome};
use super::jobs::JobKind;
use super::output::Output;
use crate::files::{Store, StoreError, TabId};
use crate::game::{Notice, Setting, Snapshot};

impl Controller {
    /// `notice` tells of the action that displaced `snapshot` in `tab`.
    pub(super) fn keep_displaced(
        &mut self,
        mut snapshot: Snapshot,
        tab: TabId,
        notice: Option<Notice>,
    ) {
        if let Some(tab) = self.tabs.get(tab) {
            tab.note_files_in(&mut snapshot);
        }
        if let Some(autosaver) = self.autosaver.as_mut().filter(|_| snapshot.has_own_work()) {
            autosaver.keep(
                Drawing::displaced(tab, snapshot, notice),
                &mut *self.background,
            );
        }
    }

    pub(super) fn take_store_results(&mut self) {
        let Some(autosaver) = &mut self.autosaver else {
            return;
        };
        let before = autosaver.my_boards();
        let outcomes = autosaver.take_keep_outcomes(self.now);
        for notice in autosaver.take_results() {
            self.announce(notice);
        }
        for outcome in outcomes {
            self.take_in_keep(outcome);
        }
        let size = self.autosaver.as_ref().map(Autosaver::my_boards);
        if let Some(size) = size.filter(|&size| size != before) {
            self.folders.list_my_boards_anew();
            self.watch_size_of_my_boards(size.bytes);
        }
    }

    fn take_in_keep(&mut self, outcome: KeepOutcome) {
        match outcome {
            KeepOutcome::Kept(told) => {
                self.folders.list_my_boards_anew();
                match told {
                    None => self.announce(Notice::info("Your earlier board is kept in My Boards")),
                    Some(told) => {
                        if let Some(notice) = self.notice.as_mut().filter(|notice| **notice == told)
                        {
                            notice.text += "; your board is kept in My Boards";
                        }
                    }
                }
            }
            KeepOutcome::TabStaysOpen(tab, cause) => {
                let front = self.tabs.front().id;
                self.outputs
                    .push(Output::AskBeforeClosing(tab.id, cause.clone()));
                self.tabs.put_back(*tab);
                self.turn_studies_from(front);
                self.announce(cause);
            }
        }
    }

    /// The user is told once of each further GiB.
    fn watch_size_of_my_boards(&mut self, bytes: u64) {
        let (gibibytes, known) = (bytes >> 30, self.game().settings().known_boards_gib);
        if gibibytes > known {
            self.outputs.push(Output::AskAboutMyBoards(bytes));
        }
        if gibibytes != known {
            self.apply(Setting::KnownBoardsGib(gibibytes));
        }
    }

    pub(super) fn rename_board(&mut self, path: PathBuf, name: String) {
        let done = format!("Renamed the board to {name}");
        self.change_my_boards(move || Store::rename_board(&path, name), done);
    }

    pub(super) fn delete_board(&mut self, path: PathBuf) {
        self.change_my_boards(
            move || Store::delete_board(&path),
            "Deleted the board".to_owned(),
        );
    }

    fn change_my_boards(
        &mut self,
        change: impl FnOnce() -> Result<(), StoreError> + Send + 'static,
        done: String,
    ) {
        self.start_job(
            JobKind::Saving,
            move |_| Ok(change()?),
            |controller, ()| {
                controller.announce(Notice::info(done));
                controller.folders.list_my_boards_anew();
                if let Some(autosaver) = &mut controller.autosaver {
                    autosaver.list_recent(&mut *controller.background);
                }
            },
        );
    }
}
