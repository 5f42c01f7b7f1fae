//! Questions that the window asks, one at a time.

mod about;
mod chooser;
mod export;
mod help;
mod number;
mod open;
mod rule;
mod save;
mod size;

use std::ops::ControlFlow;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, RichText, TextEdit, Ui};

pub(super) use self::about::AboutDialog;
pub(super) use self::chooser::Chooser;
pub(super) use self::export::ExportDialog;
pub(super) use self::help::HelpDialog;
pub(super) use self::number::NumberDialog;
pub(super) use self::open::OpenDialog;
pub(super) use self::rule::RuleDialog;
pub(super) use self::save::{SaveDialog, Saving};
pub(super) use self::size::SizeDialog;
use super::theme;
use super::worker::Request;
use crate::game::{Notice, Status};

/// A dialog goes on, or closes with what it wants done, if anything.
pub(super) type Outcome = ControlFlow<Option<Vec<Request>>>;

pub(super) trait Dialog {
    fn show(&mut self, context: &Context, status: &Status) -> Outcome;
}

/// Shows a dialog over the window; Esc or a click beside it closes it.
fn modal<T>(
    context: &Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> ControlFlow<Option<T>>,
) -> ControlFlow<Option<T>> {
    wide_modal(context, title, 400.0, contents)
}

fn wide_modal<T>(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> ControlFlow<Option<T>>,
) -> ControlFlow<Option<T>> {
    let frame = Frame::popup(&context.global_style())
        .inner_margin(18)
        .corner_radius(10);
    let response = Modal::new(Id::unique(title))
        .frame(frame)
        .show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 60.0));
            ui.heading(RichText::new(title).strong());
            ui.add_space(6.0);
            contents(ui)
        });
    if response.should_close() {
        ControlFlow::Break(None)
    } else {
        response.inner
    }
}

/// The closing row: Cancel, and a button (or Enter) that gives `answer` if there is one.
fn buttons<T>(ui: &mut Ui, name: &str, answer: Option<T>) -> ControlFlow<Option<T>> {
    ui.add_space(8.0);
    let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let (fill, ink) = theme::accent(ui);
        let confirm = ui.add_enabled(
            answer.is_some(),
            Button::new(RichText::new(name).color(ink)).fill(fill),
        );
        let entered = ui.input(|input| input.key_pressed(Key::Enter))
            && ui.memory(|memory| memory.focused().is_none());
        if ui.button("Cancel").clicked() {
            ControlFlow::Break(None)
        } else if answer.is_some() && (confirm.clicked() || entered) {
            ControlFlow::Break(answer)
        } else {
            ControlFlow::Continue(())
        }
    });
    row.inner
}

/// The closing row of a dialog that only shows something.
fn closing_button(ui: &mut Ui) -> Outcome {
    ui.add_space(8.0);
    let clicked = ui
        .with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.button("Close").clicked()
        })
        .inner;
    if clicked {
        ControlFlow::Break(None)
    } else {
        ControlFlow::Continue(())
    }
}

/// A text field with its label.
struct Field {
    text: String,
    wants_focus: bool,
}

impl Field {
    fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            wants_focus: false,
        }
    }

    /// A field that starts with the keyboard and its text selected, ready to be typed over.
    fn focused(text: impl ToString) -> Self {
        Self {
            wants_focus: true,
            ..Self::new(text)
        }
    }

    fn show(&mut self, ui: &mut Ui, label: &str, width: f32) -> egui::Response {
        let label = ui.label(label);
        let mut output = TextEdit::singleline(&mut self.text)
            .desired_width(width)
            .margin(egui::vec2(6.0, 4.0))
            .show(ui);
        let response = egui::Response::clone(&output.response);
        // A dialog's first frame is only measured, and forgets the focus.
        self.wants_focus &= !response.has_focus();
        if self.wants_focus {
            response.request_focus();
        }
        if self.wants_focus || response.gained_focus() && !response.is_pointer_button_down_on() {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), response.id);
        }
        response.labelled_by(label.id)
    }

    /// The whole number in the field, with or without separators.
    fn number(&self) -> Result<u64, String> {
        let digits = self.text.replace([',', '_', ' '], "");
        digits.parse().map_err(|_| {
            format!(
                "\"{}\" is not a whole number within range",
                crate::model::excerpt(&self.text)
            )
        })
    }
}

/// Explains under a dialog's fields why they cannot be accepted, or else shows `remark`.
fn verdict<T>(ui: &mut Ui, result: Result<T, impl ToString>, remark: &str) -> Option<T> {
    match &result {
        Ok(_) => ui.weak(remark),
        Err(cause) => ui.colored_label(
            ui.visuals().error_fg_color,
            Notice::problem(cause.to_string()).text,
        ),
    };
    result.ok()
}
