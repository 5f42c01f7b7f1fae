//! What the pattern's file says about it, as plain text.

use egui::{Context, Label, RichText, ScrollArea};

use super::parts::{Dialog, DialogState, closing_button, wide_modal};
use crate::game::Status;
use crate::model::{Notes, counted, grouped};

/// The most characters shown, since laying out more would stall the window.
const MOST_SHOWN: usize = 50_000;

pub(super) struct AboutDialog;

impl Dialog for AboutDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        wide_modal(context, "About this pattern", 640.0, |ui| {
            let notes = &*status.notes;
            ScrollArea::vertical()
                .max_height(context.content_rect().height() - 190.0)
                .show(ui, |ui| {
                    let text = |text: &str| {
                        RichText::new(text.chars().take(MOST_SHOWN).collect::<String>())
                    };
                    let comments: String = notes
                        .comments
                        .iter()
                        .flat_map(|line| line.chars().chain(['\n']))
                        .take(MOST_SHOWN)
                        .collect();
                    let parts = [
                        notes.name.as_deref().map(|name| text(name).strong()),
                        notes.author.as_deref().map(text),
                    ];
                    for part in parts.into_iter().flatten().chain(
                        (!comments.is_empty()).then(|| text(comments.trim_end()).monospace()),
                    ) {
                        ui.add(Label::new(part).selectable(true));
                    }
                    if *notes == Notes::default() {
                        ui.label("This board has no name, author or comments.");
                    }
                });
            ui.weak(format!(
                "{} at generation {}, under {}",
                counted(status.population, "cell"),
                grouped(status.generation),
                status.rule
            ));
            closing_button(ui)
        })
    }
}
