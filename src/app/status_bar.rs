//! The line of figures under the board.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};

use super::theme::steady_label;
use crate::game::Status;
use crate::model::{Shape, grouped};

pub(super) fn show(ui: &mut Ui, status: &Status) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        steady_label(ui, format!("Generation {}", grouped(status.generation)), 104.0);
        steady_label(ui, format!("Population {}", grouped(status.population)), 104.0);
        ui.label(Shape::describe(status.shape));
        ui.label(status.rule.to_string());
        if let Some(ending) = status.ending {
            ui.label(RichText::new(ending.to_string()).strong());
        }
        if let Some(cell) = status.pointed {
            ui.weak(format!("x {}  y {}", grouped(cell.x), grouped(cell.y)));
        }
        if let Some(progress) = &status.progress {
            ui.add(ProgressBar::new(progress.share).desired_width(90.0).desired_height(8.0))
                .accessible_name("Progress");
            ui.add(Label::new(format!("{}. Esc cancels.", progress.text)).truncate());
        } else if let Some(notice) = &status.notice {
            let colour = if notice.is_problem { ui.visuals().error_fg_color } else { ui.visuals().strong_text_color() };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&notice.text).color(colour)).truncate());
            });
        }
    });
}
