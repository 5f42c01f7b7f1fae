//! Asks before Save Pattern destroys something in the tab's file.

use std::path::PathBuf;

use egui::Context;

use super::parts::{Dialog, DialogState, answers, modal};
use crate::app::request::DialogKind;
use crate::controller::{Request, SaveRisk};
use crate::files::disk;
use crate::game::Status;
use crate::render::PictureStyle;

pub(in crate::app) struct ReplaceDialog {
    pub path: PathBuf,
    pub risk: SaveRisk,
}

impl Dialog for ReplaceDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        modal(context, "Replace the file?", |ui| {
            let name = disk::name_of(&self.path);
            ui.label(format!("{name} {}. Save As keeps both.", self.risk));
            let replace = Request::Export(self.path.clone(), PictureStyle::plain(status.look));
            answers(
                ui,
                [
                    ("Save As...", Some(DialogKind::SavePatternAs.into())),
                    ("Cancel", None),
                    ("Replace", Some(replace.into())),
                ],
            )
        })
    }
}
