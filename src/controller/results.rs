//! Takes in what background work has come up with.

use std::path::Path;

use super::Controller;
use super::output::Output;
use super::panic::Panic;
use super::request::TabCommand;
use super::slow_work::{Finished, Opened, Saved, TaskError, TaskResult};
use crate::files::{TabId, disk};
use crate::game::{EditCommand, Notice, ViewCommand};

impl Controller {
    pub(super) fn take_in(&mut self, result: Result<TaskResult, Panic>) {
        match result {
            Ok(Ok(finished)) => self.take_in_finished(finished),
            Ok(Err(error @ TaskError::Search(_))) => {
                self.search = None;
                self.announce(Notice::problem(error));
            }
            Ok(Err(error)) => self.announce(Notice::problem(error)),
            Err(panic) => self.announce(Notice::problem(panic)),
        }
    }

    fn take_in_finished(&mut self, finished: Finished) {
        match finished {
            Finished::Opened(tab, opened) => self.take_in_board(tab, *opened),
            Finished::Photo(tab, photo, name) => {
                self.ask_in(tab, Output::AskAboutPhoto(photo, name))
            }
            Finished::Zip(tab, zip, members) => self.ask_in(tab, Output::AskAboutZip(zip, members)),
            Finished::Previewed(preview) => self
                .outputs
                .push(Output::Preview(preview.map_err(Notice::problem))),
            Finished::Pasted(reading) => {
                self.apply(EditCommand::Paste(Box::new(reading.pattern)), &|| false);
                self.warn(&reading.warnings);
            }
            Finished::Saved(saved) => self.take_in_save(saved),
            Finished::Recorded(path, recording) => {
                self.announce(Notice::info(format!("{}: {recording}", saved(&path))));
            }
            Finished::Copied(copied) => {
                self.outputs.push(Output::CopyText(copied.text));
                self.long_copy = copied.long_copy;
                if let Some(remark) = copied.remark {
                    self.announce(remark);
                }
            }
            Finished::CopiedPicture => self.announce(Notice::info("Copied a picture of the board")),
            Finished::Identified(identity) => {
                self.tabs.game_mut().show_identity(identity);
                self.notice = None;
            }
            Finished::Counted(result) => {
                if let Some(census) = &mut self.census {
                    census.take_in(result.map_err(Notice::problem));
                }
            }
            Finished::FoundEnd(census, course) => self.skip_to_the_end(&census, course),
            Finished::Searched(search, findings) => {
                if let Some(searching) = &mut self.search {
                    searching.take_in(search, findings, self.tasks.now());
                }
            }
            Finished::Filled(batch) => {
                if let Some(filler) = &mut self.curve {
                    filler.take_in(batch, self.tabs.game_mut());
                }
            }
            Finished::Forecast(forecast) => self.forecaster.take_in(forecast),
            Finished::Traced(result) => {
                if let Err(cause) = self.trail.take_in(result) {
                    self.apply(ViewCommand::ShowTrail(false), &|| false);
                    self.announce(Notice::problem(format!("No trail: {cause}")));
                }
            }
            Finished::Collected(collection) => self.take_in_collection(collection),
            Finished::LookedInto => {}
            Finished::AddedToOwn(path) => {
                self.announce(Notice::info(format!(
                    "Added {} to My Patterns",
                    disk::name_of(&path)
                )));
                self.list_folder();
            }
            Finished::SavedCurve(path) => self.announce(Notice::info(saved(&path))),
            Finished::Autosaved(result) => {
                if let Some(autosaver) = &mut self.autosaver {
                    autosaver.end_saving(result);
                }
            }
            Finished::Listed { recent, warnings } => {
                self.recent = recent.into();
                self.warn(&warnings);
            }
        }
    }

    /// The answer goes to the tab in front.
    fn ask_in(&mut self, tab: TabId, question: Output) {
        if tab != self.tabs.front().id {
            self.change_tabs(TabCommand::Show(tab));
        }
        self.outputs.push(question);
    }

    fn take_in_board(&mut self, id: TabId, opened: Opened) {
        let Some(tab) = self.tabs.get_mut(id) else {
            return;
        };
        let effects = tab.game.open(opened.board, opened.notes, &opened.name);
        tab.game.catch_up(opened.later, opened.marks);
        if let Some(file) = &opened.file {
            tab.note_kept(tab.take(), Some(file));
        }
        self.tabs.weigh_anew(id);
        self.carry_out(effects, id);
        self.warn(&opened.warnings);
        if let (Some(autosaver), Some(file)) = (&self.autosaver, opened.file) {
            autosaver.note_file(file, &mut self.tasks);
        }
    }

    fn take_in_save(
        &mut self,
        Saved {
            path,
            format,
            taken,
            forbidden,
            warning,
        }: Saved,
    ) {
        let mut text = saved(&path);
        if let Some(folder) = forbidden {
            text += &format!(", because {} cannot be written", folder.display());
        }
        self.announce(match warning {
            Some(warning) => Notice::problem(format!("{text}. {warning}")),
            None => Notice::info(text),
        });
        let file = (!format.is_picture()).then_some(path);
        if let Some(tab) = self.tabs.get_mut(taken.tab) {
            tab.note_kept(taken, file.as_deref());
        }
        if let (Some(autosaver), Some(file)) = (&self.autosaver, file) {
            autosaver.note_file(file, &mut self.tasks);
            self.list_folder();
        }
    }

    fn warn(&mut self, warnings: &[impl ToString]) {
        if let Some(notice) = Notice::of_warnings(warnings) {
            self.announce(notice);
        }
    }
}

fn saved(path: &Path) -> String {
    let folder = path.parent().unwrap_or(path);
    format!("Saved {} in {}", disk::name_of(path), folder.display())
}
