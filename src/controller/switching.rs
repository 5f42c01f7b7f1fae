//! Answers the requests that open, close and change tabs.

use super::Controller;
use super::jobs::JobKind;
use super::request::TabCommand;
use super::tabs::MOST_TABS;
use crate::files::{Recent, TabId};
use crate::game::Notice;

impl Controller {
    pub(super) fn change_tabs(&mut self, command: TabCommand) {
        let front = self.tabs.front().id;
        if command == TabCommand::Show(front) {
            return;
        }
        self.notice = None;
        match command {
            TabCommand::New(_) if self.tabs.is_full() => {
                self.announce(Notice::problem(format!(
                    "There is room for {MOST_TABS} tabs"
                )));
            }
            TabCommand::New(file) => match self.tabs.game_mut().blank_copy() {
                Ok(game) => {
                    self.tabs.add(game, None);
                    match file {
                        Some(file) => self.open(Recent::File(file), None),
                        None => self.announce(Notice::info("A new tab")),
                    }
                }
                Err(cause) => self.announce(Notice::problem(cause)),
            },
            TabCommand::Show(id) => self.tabs.show(id),
            _ if self.tabs.all().len() == 1 => self.announce(Notice::info("This is the only tab")),
            TabCommand::Turn(by) => self.tabs.turn(by),
            TabCommand::Close(id) => self.close_tab(id.unwrap_or(front)),
        }
        if self.tabs.front().id != front {
            self.turn_studies_from(front);
        }
    }

    fn close_tab(&mut self, id: TabId) {
        let is_failing = self
            .autosaver
            .as_ref()
            .is_some_and(|autosaver| autosaver.warning().is_some());
        if is_failing
            && self
                .tabs
                .get_mut(id)
                .is_some_and(|tab| tab.is_worth_keeping() && !tab.is_kept_elsewhere())
        {
            return self.announce(Notice::problem(
                "Autosave cannot keep this board. Save it, or Reset it, to close its tab",
            ));
        }
        let Some(tab) = self.tabs.remove(id) else {
            return;
        };
        self.jobs.cancel(JobKind::Opening(id));
        let work = tab.is_worth_keeping().then(|| tab.snapshot());
        self.announce(Notice::info(match work {
            Some(_) => "Closed the tab; its board is in File > Recent",
            None => "Closed the tab",
        }));
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.close_tab(id, work, &mut *self.background);
        }
    }
}
