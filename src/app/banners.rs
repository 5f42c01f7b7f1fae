//! The lines of text that float over the top of the board.

use egui::{Align2, Area, Context, CursorIcon, Frame, Id, Label, Order, Rect, RichText, Ui, vec2};

use super::actions::Intent;
use crate::game::{Command, Finding, Lesson, Status};

/// How long ambient mode shows the pointer, and the way out, after the pointer has moved.
const POINTER_SECONDS: f32 = 2.5;
const FIRST_HINT: &str = "Click a few cells or press Randomize, then press Start.";

pub(super) fn show(
    context: &Context,
    board: Rect,
    status: &Status,
    lesson: Option<&Lesson>,
    intents: &mut Vec<Intent>,
) {
    if let Some(reason) = &status.offer {
        banner(context, board, true, |ui| {
            ui.add(Label::new(RichText::new(reason).strong()).wrap());
            ui.horizontal(|ui| {
                for (name, command) in [
                    ("Open It as It Is", Command::OpenOffered),
                    ("Cancel", Command::Cancel),
                ] {
                    if ui.button(name).clicked() {
                        intents.push(command.into());
                    }
                }
            });
        });
    } else if let Some(Finding { text, apgcode }) = &status.finding {
        banner(context, board, true, |ui| {
            ui.add(Label::new(RichText::new(text).strong()).wrap());
            ui.horizontal(|ui| {
                if ui.button("Close").clicked() {
                    intents.push(Command::Cancel.into());
                }
                if let Some(code) = apgcode {
                    if ui.button("Copy apgcode").clicked() {
                        ui.ctx().copy_text(code.clone());
                    }
                    ui.add(Label::new(RichText::new(code).monospace()).truncate());
                }
            });
        });
    } else if let Some(lesson) = lesson {
        hint(context, board, &lesson.text);
    } else if status.is_lost {
        hint(
            context,
            board,
            "The pattern is out of view. Press F to find it.",
        );
    } else if status.population == 0 && status.generation == 0 && status.floating.is_none() {
        hint(context, board, FIRST_HINT);
    }
}

pub(super) fn show_way_out(context: &Context, board: Rect) {
    let left = POINTER_SECONDS - context.input(|input| input.pointer.time_since_last_movement());
    if left > 0.0 {
        hint(context, board, "Esc or F11 leaves ambient mode");
        context.request_repaint_after_secs(left);
    } else {
        context.set_cursor_icon(CursorIcon::None);
    }
}

fn hint(context: &Context, board: Rect, text: &str) {
    banner(context, board, false, |ui| {
        _ = ui.add(Label::new(RichText::new(text).strong()).extend())
    });
}

/// One without buttons lets clicks through to the board.
fn banner(context: &Context, board: Rect, has_buttons: bool, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(("banner", has_buttons)))
        .interactable(has_buttons)
        .order(Order::Middle);
    area.pivot(Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + vec2(0.0, 36.0))
        .show(context, |ui| {
            ui.set_max_width((board.width() - 40.0).min(520.0));
            Frame::popup(ui.style())
                .inner_margin(vec2(16.0, 9.0))
                .corner_radius(14)
                .show(ui, contents);
        });
}
