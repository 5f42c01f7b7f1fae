//! Answers the requests that write a file of the user's.

use std::path::{Path, PathBuf};

use super::Controller;
use super::jobs::JobKind;
use super::output::{Output, SaveRisk};
use super::reader::Reader;
use super::tab::SavePoint;
use super::task::TaskResult;
use crate::export::{Format, write_animation};
use crate::files::{self, Destination, disk, is_pattern_file};
use crate::formats::{GollyLimit, Omission};
use crate::game::{Notice, Snapshot};
use crate::model::Progress;
use crate::render::{AnimationOptions, PictureStyle};

struct Saved {
    path: PathBuf,
    format: Format,
    has_all_cells: bool,
    /// The folder that the file should have gone to, if that folder cannot be written.
    forbidden: Option<PathBuf>,
    warning: Option<GollyLimit>,
}

impl Controller {
    pub(super) fn save_picture(&mut self) {
        let destination = Destination::NextPictureIn(self.picture_folder.clone());
        self.export(destination, self.style_on_screen());
    }

    pub(super) fn save_pattern(&mut self) {
        let Some(file) = self.tabs.front().pattern_file() else {
            return self.outputs.push(Output::AskForFile);
        };
        if file.path.exists() && !file.is_as_left() {
            let question =
                Output::AskBeforeReplacing(self.tabs.front().id, file.path, SaveRisk::Changed);
            return self.outputs.push(question);
        }
        let (reader, snapshot) = (self.reader(), self.game().snapshot());
        let (save_point, style) = (self.tabs.front().save_point(), self.style_on_screen());
        let path = file.path.clone();
        self.start_job(
            JobKind::Saving,
            move |progress| match risk_of_replacing(&file.path, &snapshot, &reader) {
                Some(risk) => Ok(Err(risk)),
                None => save(&snapshot, &style, Destination::File(file.path), progress).map(Ok),
            },
            |controller, outcome| match outcome {
                Ok(saved) => controller.take_in_save(saved, save_point),
                Err(risk) => {
                    let question = Output::AskBeforeReplacing(save_point.tab, path, risk);
                    controller.outputs.push(question);
                }
            },
        );
    }

    pub(super) fn export(&mut self, to: Destination, style: PictureStyle) {
        let mut snapshot = self.game().snapshot();
        // A picture shows what is on screen, even the finale, but a pattern file holds the game's board.
        if !matches!(&to, Destination::File(path) if is_pattern_file(path)) {
            snapshot.board = self.game().shown_board().clone();
        }
        let save_point = self.tabs.front().save_point();
        self.start_job(
            JobKind::Saving,
            move |progress| save(&snapshot, &style, to, progress),
            |controller, saved| controller.take_in_save(saved, save_point),
        );
    }

    fn take_in_save(&mut self, saved: Saved, save_point: SavePoint) {
        let mut text = saved_in(&saved.path);
        if let Some(folder) = saved.forbidden {
            text += &format!(", because {} cannot be written", folder.display());
        }
        self.announce(match saved.warning {
            Some(warning) => Notice::problem(format!("{text}. {warning}")),
            None => Notice::info(text),
        });
        let file = (!saved.format.is_picture()).then_some(saved.path);
        if let Some(tab) = self
            .tabs
            .get_mut(save_point.tab)
            .filter(|_| saved.has_all_cells)
        {
            tab.note_kept(save_point, file.as_deref());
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
            move |progress| {
                snapshot.board = snapshot.board.detached(progress)?;
                Ok(files::record(&path, |out| {
                    write_animation(snapshot.exported(), options, out, progress)
                })?)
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

/// What writing `snapshot` over `file` would destroy. The file is read again to find out, because
/// an earlier start of the program may have opened it.
fn risk_of_replacing(file: &Path, snapshot: &Snapshot, reader: &Reader) -> Option<SaveRisk> {
    let generation = snapshot.generation;
    if !file.exists() {
        return None;
    }
    let Ok(reading) = reader.read_file(file.to_owned()) else {
        return Some(SaveRisk::Unreadable);
    };
    let other_generation =
        (reading.pattern.generation != generation).then_some(SaveRisk::OtherGeneration {
            file: reading.pattern.generation,
            board: generation,
        });
    let has_room = reading.pattern.space == snapshot.board.space()
        || snapshot.board.has_room_for(&reading.pattern.cells);
    reading
        .loss_under(snapshot.board.rule())
        .or((!has_room).then_some(Omission::Cells))
        .map(SaveRisk::Loses)
        .or(other_generation)
}

fn save(
    snapshot: &Snapshot,
    style: &PictureStyle,
    to: Destination,
    progress: &dyn Progress,
) -> TaskResult<Saved> {
    let (path, format) = files::export(&to, progress, |format, out| {
        format.write(snapshot.exported(), style, out)
    })?;
    let forbidden = match to {
        Destination::NextPictureIn(folder) if path.parent() != Some(&folder) => Some(folder),
        _ => None,
    };
    Ok(Saved {
        warning: files::golly_limit(&path, format, &snapshot.board),
        has_all_cells: !format.is_picture() || style.carries_all_cells(),
        path,
        format,
        forbidden,
    })
}

fn saved_in(path: &Path) -> String {
    let folder = path.parent().unwrap_or(path);
    format!("Saved {} in {}", disk::name_of(path), folder.display())
}
