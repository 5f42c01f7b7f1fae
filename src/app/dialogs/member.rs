//! Asks which of the patterns in a zip should be opened.

use std::ops::ControlFlow;
use std::path::PathBuf;

use egui::{Button, Context, ScrollArea, vec2};

use super::parts::{Dialog, DialogState, closing_button, title_and_buttons, wide_modal};
use crate::controller::Request;
use crate::game::Status;

pub(in crate::app) struct MemberDialog {
    pub zip: PathBuf,
    pub members: Vec<String>,
}

impl Dialog for MemberDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        wide_modal(context, "Which pattern in this zip?", 480.0, |ui| {
            const ROW: f32 = 24.0;
            let height =
                (context.content_rect().height() - title_and_buttons(context)).clamp(60.0, 360.0);
            let list = ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height);
            let mut chosen = None;
            list.show_rows(ui, ROW, self.members.len(), |ui, rows| {
                for member in &self.members[rows] {
                    let button = Button::selectable(false, member).right_text("").truncate();
                    if ui
                        .add(button.min_size(vec2(ui.available_width(), ROW)))
                        .clicked()
                    {
                        chosen = Some(Request::OpenMember(self.zip.clone(), member.clone()));
                    }
                }
            });
            closing_button(ui)?;
            chosen.map_or(ControlFlow::Continue(()), |request| {
                ControlFlow::Break(Some(vec![request.into()]))
            })
        })
    }
}
