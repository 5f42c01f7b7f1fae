//! Takes in what background work has come up with.

use std::path::Path;

use super::Controller;
use super::output::Output;
use super::panic::Panic;
use super::slow_work::{self, Finished, Opened, Saved, TaskError, TaskResult};
use super::title::NamedFile;
use crate::game::{EditCommand, Notice};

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
            Finished::Opened(opened) => self.take_in_board(*opened),
            Finished::Photo(photo, name) => self.outputs.push(Output::AskAboutPhoto(photo, name)),
            Finished::Zip(zip, members) => self.outputs.push(Output::AskAboutZip(zip, members)),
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
                self.game.show_identity(identity);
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
                    filler.take_in(batch, &mut self.game);
                }
            }
            Finished::Forecast(forecast) => self.forecaster.take_in(forecast),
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

    fn take_in_board(&mut self, opened: Opened) {
        let effects = self.game.open(opened.board, opened.notes, &opened.name);
        self.carry_out(effects);
        self.named_file = opened
            .file
            .as_deref()
            .map(|file| NamedFile::new(&self.game, file));
        self.warn(&opened.warnings);
        if let (Some(autosaver), Some(file)) = (&mut self.autosaver, opened.file) {
            autosaver.note_kept_elsewhere(self.game.revision());
            autosaver.note_file(file, &mut self.tasks);
        }
    }

    fn take_in_save(
        &mut self,
        Saved {
            path,
            format,
            revision,
            warning,
        }: Saved,
    ) {
        self.announce(match warning {
            Some(warning) => Notice::problem(format!("{}. {warning}", saved(&path))),
            None => Notice::info(saved(&path)),
        });
        let Some(autosaver) = &mut self.autosaver else {
            return;
        };
        autosaver.note_kept_elsewhere(revision);
        if !format.is_picture() {
            autosaver.note_file(path, &mut self.tasks);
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
    format!("Saved {} in {}", slow_work::name_of(path), folder.display())
}
