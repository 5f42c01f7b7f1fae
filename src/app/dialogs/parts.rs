//! What all dialogs are made of: a frame, rows of options, and closing buttons.

use std::ops::ControlFlow;

use egui::{
    Align, Button, Context, DragValue, Frame, Id, Key, Layout, Modal, RichText, ScrollArea, Ui,
};

use super::field::last_field;
use crate::app::request::UiRequest;
use crate::app::theme;
use crate::controller::SharedBoard;
use crate::game::{Notice, Status};
use crate::model::{RuleChoice, RuleError};
use crate::render::Preview;

/// Whether a dialog stays open, or closes with its requests, if it has any.
pub(in crate::app) type DialogState = ControlFlow<Option<Vec<UiRequest>>>;

pub(in crate::app) trait Dialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState;

    /// Takes the requests that the dialog makes while it stays open.
    fn take_requests(&mut self) -> Vec<UiRequest> {
        Vec::new()
    }

    fn take_preview(&mut self, _context: &Context, _preview: Result<Preview, Notice>) {}

    fn take_shared(&mut self, _shared: Result<SharedBoard, Notice>) {}

    fn take_rule(&mut self, _text: String, _found: Result<RuleChoice, RuleError>) {}
}

/// Shows a dialog over the window; Esc or a click beside it closes it.
pub(super) fn modal<T>(
    context: &Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> ControlFlow<Option<T>>,
) -> ControlFlow<Option<T>> {
    wide_modal(context, title, 400.0, contents)
}

pub(super) fn wide_modal<T>(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> ControlFlow<Option<T>>,
) -> ControlFlow<Option<T>> {
    let frame = Frame::popup(&context.global_style())
        .inner_margin(16)
        .corner_radius(10);
    let response = Modal::new(Id::unique(title))
        .frame(frame)
        .show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 60.0));
            scrolling(ui, "dialog", 48.0, |ui| {
                ui.heading(RichText::new(title).strong());
                ui.add_space(4.0);
                contents(ui)
            })
        });
    if response.should_close() {
        ControlFlow::Break(None)
    } else {
        response.inner
    }
}

/// Shows `contents`, scrolling if they and `other_height` more points of height do not fit the window.
pub(super) fn scrolling<T>(
    ui: &mut Ui,
    name: &str,
    other_height: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let height = (ui.ctx().content_rect().height() - other_height).max(60.0);
    let area = ScrollArea::vertical()
        .id_salt(name)
        .max_height(height)
        .min_scrolled_height(height);
    area.auto_shrink([false, true]).show(ui, contents).inner
}

/// The height of a dialog's frame, title and closing row, in points.
pub(super) fn title_and_buttons(context: &Context) -> f32 {
    if theme::is_for_fingers(context) {
        150.0
    } else {
        128.0
    }
}

/// Allocates the area for a preview, leaving `other_height` points of height for the rest of the dialog.
pub(super) fn preview_room(ui: &mut Ui, other_height: f32) -> egui::Rect {
    let height = (ui.ctx().content_rect().height() - title_and_buttons(ui.ctx()) - other_height)
        .clamp(110.0, 320.0);
    let (rect, response) = ui.allocate_exact_size(
        egui::vec2(ui.available_width(), height).floor(),
        egui::Sense::hover(),
    );
    response.accessible_name("Preview");
    ui.painter()
        .rect_filled(rect, 6, ui.visuals().widgets.inactive.bg_fill);
    rect.shrink(6.0)
}

/// A line of options. They wrap where the window is narrow.
pub(super) fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    if theme::is_narrow(ui.ctx()) {
        ui.weak(label);
        ui.horizontal_wrapped(contents);
        return;
    }
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(90.0, theme::target(ui, 24.0)),
            Layout::left_to_right(Align::Center),
            |ui| theme::steady_label(ui, label, 84.0),
        );
        ui.horizontal_wrapped(contents);
    });
}

pub(super) fn choice<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, name: &str) {
    if ui
        .add(Button::new(name).selected(*current == value))
        .clicked()
    {
        *current = value;
    }
}

/// A number to type or to drag, styled as a text field so that it is not taken for a choice.
pub(in crate::app) fn number_field(ui: &mut Ui, name: &str, number: DragValue) {
    ui.scope(|ui| {
        let visuals = ui.visuals_mut();
        visuals.widgets.inactive.weak_bg_fill = visuals.extreme_bg_color;
        visuals.widgets.inactive.bg_stroke = visuals.window_stroke;
        ui.add(number).accessible_name(name);
    });
}

pub(in crate::app) fn main_button(ui: &Ui, name: &str) -> Button<'static> {
    let (fill, ink) = theme::accent(ui.visuals());
    Button::new(RichText::new(name).color(ink)).fill(fill)
}

/// The closing row: Cancel, and a button (or Enter) that gives `answer` if there is one.
pub(super) fn buttons<T>(ui: &mut Ui, name: &str, answer: Option<T>) -> ControlFlow<Option<T>> {
    ui.add_space(8.0);
    let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let confirm = ui.add_enabled(answer.is_some(), main_button(ui, name));
        let entered = is_confirmed_by_enter(ui);
        // Give the focus back to a field whose text was refused, so that it can be corrected.
        if let Some(field) = ui
            .data_mut(|data| data.remove_temp::<Option<Id>>(last_field()))
            .flatten()
            .filter(|_| entered && answer.is_none())
        {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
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

/// A closing row with a button for each answer, from the right. The first is the main one.
pub(super) fn answers<'a>(
    ui: &mut Ui,
    answers: impl IntoIterator<Item = (&'a str, Option<UiRequest>)>,
) -> DialogState {
    ui.add_space(8.0);
    let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let mut state = ControlFlow::Continue(());
        for (index, (name, request)) in answers.into_iter().enumerate() {
            let button = match index {
                0 => main_button(ui, name),
                _ => Button::new(name),
            };
            if ui.add(button).clicked() {
                state = ControlFlow::Break(request.map(|request| vec![request]));
            }
        }
        state
    });
    row.inner
}

/// Whether Enter was just pressed while no control has the focus.
pub(super) fn is_confirmed_by_enter(ui: &Ui) -> bool {
    ui.input(|input| input.events.iter().any(is_fresh_enter))
        && ui.memory(|memory| memory.focused().is_none())
}

/// Whether `event` is a new press of Enter. A held key must not confirm the next dialog too.
fn is_fresh_enter(event: &egui::Event) -> bool {
    matches!(
        event,
        egui::Event::Key {
            key: Key::Enter,
            pressed: true,
            repeat: false,
            ..
        }
    )
}

/// The closing row of a dialog that only shows something.
pub(super) fn closing_button(ui: &mut Ui) -> DialogState {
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
