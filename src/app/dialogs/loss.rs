//! Asks before quitting, or closing a tab, loses a board that could not be stored.

use egui::Context;

use super::parts::{Dialog, DialogState, answers, modal};
use crate::app::request::{DialogKind, UiRequest, WindowRequest};
use crate::controller::TabCommand;
use crate::files::TabId;
use crate::game::{Notice, Status};

pub(in crate::app) struct LossDialog {
    pub reason: Notice,
    /// The tab that is to be closed. None for quitting.
    pub tab: Option<TabId>,
}

impl Dialog for LossDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        let (verb, request): (&str, UiRequest) = match self.tab {
            Some(tab) => ("Close", TabCommand::Abandon(tab).into()),
            None => ("Quit", WindowRequest::Close.into()),
        };
        modal(context, &format!("{verb} without saving?"), |ui| {
            ui.label(format!("{}.", self.reason.text));
            ui.label(format!(
                "If you {} now, your changes to the board are lost.",
                verb.to_lowercase()
            ));
            answers(
                ui,
                [
                    ("Save As...", Some(DialogKind::SaveAs.into())),
                    ("Cancel", None),
                    (&format!("{verb} Anyway"), Some(request)),
                ],
            )
        })
    }
}
