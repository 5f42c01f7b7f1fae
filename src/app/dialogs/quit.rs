//! Asks before quitting loses a board that autosave could not keep.

use egui::{Align, Context, Layout};

use super::parts::{Dialog, DialogState, main_button, modal};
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
            ui.add_space(8.0);
            let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                let save = ui.add(main_button(ui, "Save As..."));
                let cancel = ui.button("Cancel");
                let quit = ui.button("Quit Anyway");
                if save.clicked() {
                    DialogState::Break(Some(vec![Question::SaveAs.into()]))
                } else if quit.clicked() {
                    DialogState::Break(Some(vec![WindowRequest::Close.into()]))
                } else if cancel.clicked() {
                    DialogState::Break(None)
                } else {
                    DialogState::Continue(())
                }
            });
            row.inner
        })
    }
}
