//! Answers the requests that write a file of the user's.

use std::path::{Path, PathBuf};

use super::Controller;
use super::jobs::JobKind;
use super::output::Output;
use super::tab::Taken;
use crate::files::{self, Destination, Format, disk};
use crate::formats::TooFarForGolly;
use crate::game::Notice;
use crate::render::{AnimationOptions, PictureStyle};

struct Saved {
    path: PathBuf,
    format: Format,
    /// The folder that it should have gone to, if that cannot be written.
    forbidden: Option<PathBuf>,
    warning: Option<TooFarForGolly>,
}

impl Controller {
    pub(super) fn save_picture(&mut self) {
        let destination = Destination::NextPictureIn(self.picture_folder.clone());
        self.export(destination, self.style_on_screen());
    }

    pub(super) fn save_pattern(&mut self) {
        match self.tabs.front().pattern_file() {
            Some(file) if file.path.exists() && !file.is_as_left() => {
                self.outputs.push(Output::AskBeforeReplacing(file.path));
            }
            Some(file) => self.export(Destination::File(file.path), self.style_on_screen()),
            None => self.outputs.push(Output::AskForFile),
        }
    }

    pub(super) fn export(&mut self, to: Destination, style: PictureStyle) {
        let mut snapshot = self.game().snapshot();
        // A picture may be of the finale, but a pattern file stands for the game.
        if !matches!(&to, Destination::File(path) if Format::is_pattern_file(path)) {
            snapshot.board = self.game().shown_board().clone();
        }
        let taken = self.tabs.front().take();
        self.start_job(
            JobKind::Saving,
            move |on_progress| {
                let (path, format) = files::export(&snapshot, &style, &to, &|| !on_progress(0.0))?;
                let forbidden = match to {
                    Destination::NextPictureIn(folder) if path.parent() != Some(&folder) => {
                        Some(folder)
                    }
                    _ => None,
                };
                Ok(Saved {
                    warning: format.warning(&snapshot.board),
                    path,
                    format,
                    forbidden,
                })
            },
            |controller, saved| controller.take_in_save(saved, taken),
        );
    }

    fn take_in_save(&mut self, saved: Saved, taken: Taken) {
        let mut text = saved_in(&saved.path);
        if let Some(folder) = saved.forbidden {
            text += &format!(", because {} cannot be written", folder.display());
        }
        self.announce(match saved.warning {
            Some(warning) => Notice::problem(format!("{text}. {warning}")),
            None => Notice::info(text),
        });
        let file = (!saved.format.is_picture()).then_some(saved.path);
        if let Some(tab) = self.tabs.get_mut(taken.tab) {
            tab.note_kept(taken, file.as_deref());
        }
        if let (Some(autosaver), Some(file)) = (&mut self.autosaver, file) {
            autosaver.note_file(file, &mut *self.background);
            self.folders.list_anew();
        }
    }

    pub(super) fn record(&mut self, path: PathBuf, options: AnimationOptions) {
        let (mut snapshot, text) = (self.game().snapshot(), saved_in(&path));
        self.start_job(
            JobKind::Recording,
            move |on_progress| {
                snapshot.board = snapshot.board.detached(&|| !on_progress(0.0))?;
                Ok(files::record(&snapshot, options, &path, on_progress)?)
            },
            move |controller, recording| {
                controller.announce(Notice::info(format!("{text}: {recording}")));
            },
        );
    }

    pub(super) fn export_curve(&mut self, path: PathBuf) {
        let (status, text) = (self.game().status(), saved_in(&path));
        self.start_job(
            JobKind::Saving,
            move |_| {
                let samples = status.curve.points_from(*status.span.start());
                Ok(files::export_populations(samples, &path)?)
            },
            |controller, ()| controller.announce(Notice::info(text)),
        );
    }

    pub(super) fn style_on_screen(&self) -> PictureStyle {
        PictureStyle::plain(self.game().look())
    }
}

fn saved_in(path: &Path) -> String {
    let folder = path.parent().unwrap_or(path);
    format!("Saved {} in {}", disk::name_of(path), folder.display())
}
