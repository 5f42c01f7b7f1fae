//! File > Export Picture and Export Animation: first how it should look, then where it goes.

use egui::{Button, Context, DragValue, Grid, Ui};

use super::chooser::FilePlaces;
use super::parts::{Dialog, DialogState, buttons, wide_modal};
use super::save::{SaveDialog, Saving};
use crate::game::{Speed, Status};
use crate::render::AnimationOptions;
use crate::render::Palette;
use crate::render::PictureStyle;

pub(super) struct ExportDialog {
    options: AnimationOptions,
    is_animation: bool,
    places: FilePlaces,
    naming: Option<SaveDialog>,
}

impl ExportDialog {
    pub(super) fn new(is_animation: bool, status: &Status, places: &FilePlaces) -> Self {
        let speed = if let Speed::PerSecond(rate @ 1.0..=AnimationOptions::FASTEST) = status.speed {
            rate
        } else {
            AnimationOptions::USUAL_SPEED
        };
        let options = AnimationOptions {
            style: PictureStyle {
                look: status.look,
                cell_size: None,
            },
            size: AnimationOptions::USUAL_SIZE,
            speed,
            frames: None,
        };
        Self {
            options,
            is_animation,
            places: places.clone(),
            naming: None,
        }
    }

    fn show_options(&mut self, ui: &mut Ui) {
        let AnimationOptions {
            style: PictureStyle { look, cell_size },
            size,
            speed,
            frames,
        } = &mut self.options;
        if self.is_animation {
            row(ui, "Length", |ui| {
                automatic_or(
                    ui,
                    frames,
                    ["One loop", "Frames"],
                    200,
                    AnimationOptions::MOST_FRAMES,
                )
            });
            row(ui, "Speed", |ui| {
                let speed = DragValue::new(speed).range(0.5..=AnimationOptions::FASTEST);
                ui.add(speed.max_decimals(1).suffix(" gen/s"))
                    .accessible_name("Speed");
            });
            row(ui, "Size, about", |ui| {
                let size = DragValue::new(size).range(16..=4096);
                ui.add(size.suffix(" pixels")).accessible_name("Size");
            });
        } else {
            row(ui, "Cell size", |ui| {
                automatic_or(
                    ui,
                    cell_size,
                    ["Fit a slide", "Pixels"],
                    10,
                    PictureStyle::LARGEST_CELL,
                )
            });
        }
        row(ui, "Palette", |ui| {
            for (name, palette) in Palette::ALL {
                choice(ui, &mut look.palette, palette, name);
            }
        });
        row(ui, "Board", |ui| {
            choice(ui, &mut look.dark, false, "Light");
            choice(ui, &mut look.dark, true, "Dark");
            ui.checkbox(&mut look.grid, "Grid lines");
        });
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(contents);
    ui.end_row();
}

fn choice<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, name: &str) {
    if ui
        .add(Button::new(name).selected(*current == value))
        .clicked()
    {
        *current = value;
    }
}

fn automatic_or<T: egui::emath::Numeric>(
    ui: &mut Ui,
    current: &mut Option<T>,
    [automatic, by_hand]: [&str; 2],
    usual: T,
    most: T,
) {
    choice(ui, current, None, automatic);
    choice(ui, current, current.or(Some(usual)), by_hand);
    if let Some(number) = current {
        ui.add(DragValue::new(number).range(T::from_f64(1.0)..=most))
            .accessible_name(format!("Number of {by_hand}"));
    }
}

impl Dialog for ExportDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        if let Some(naming) = &mut self.naming {
            return naming.show(context, status);
        }
        let (title, remark, saving) = match (self.is_animation, status.selection) {
            (false, _) => (
                "Export a picture",
                "A PNG can be opened again, and carries on the game. SVG is for print.",
                Saving::Board(self.options.style),
            ),
            (true, None) => (
                "Export an animation",
                "A GIF of the whole board; select a part first to frame it. A pattern with no short loop gets 200 frames.",
                Saving::Animation(self.options),
            ),
            (true, Some(_)) => (
                "Export an animation",
                "A GIF of the selection. A pattern with no short loop gets 200 frames.",
                Saving::Animation(self.options),
            ),
        };
        let answer = wide_modal(context, title, 480.0, |ui| {
            Grid::new("options").show(ui, |ui| self.show_options(ui));
            ui.weak(remark);
            buttons(ui, "Export...", Some(()))
        });
        if answer == std::ops::ControlFlow::Break(Some(())) {
            self.naming = Some(SaveDialog::new(context, &self.places, saving));
            context.request_repaint();
            return DialogState::Continue(());
        }
        answer.map_break(|_| None)
    }
}
