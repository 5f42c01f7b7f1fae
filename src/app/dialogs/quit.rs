//! Asks before quitting loses a board that autosave could not keep.

use egui::Context;

use super::parts::{Dialog, DialogState, answers, modal};
use crate::controller::{Question, WindowRequest};
use crate::game::{Notice, Status};

pub(in crate::app) struct QuitDialog {
    pub reason: Notice,
}

impl Dialog for QuitDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        modal(context, "Quit without saving?", |ui| {
            ui.label(format!("{}.", self.reason.text));
            ui.label("If you quit now, your changes to the board are lost.");
            answers(
                ui,
                [
                    ("Save As...", Some(Question::SaveAs.into())),
                    ("Cancel", None),
                    ("Quit Anyway", Some(WindowRequest::Close.into())),
                ],
            )
        })
    }
}
