//! Game > Size > Custom.

use egui::Context;

use super::{Dialog, Field, Outcome, buttons, modal, verdict};
use crate::app::worker::Request;
use crate::game::{Command, Status};
use crate::model::Shape;

pub(in crate::app) struct SizeDialog {
    width: Field,
    height: Field,
}

impl SizeDialog {
    pub(in crate::app) fn new(shape: Shape) -> Self {
        Self {
            width: Field::focused(shape.width()),
            height: Field::new(shape.height()),
        }
    }

    fn shape(&self) -> Result<Shape, String> {
        Shape::rectangle(self.width.number()?, self.height.number()?)
            .map_err(|error| error.to_string())
    }
}

impl Dialog for SizeDialog {
    fn show(&mut self, context: &Context, _: &Status) -> Outcome {
        modal(context, "Custom size", |ui| {
            ui.horizontal(|ui| {
                self.width.show(ui, "Width", 80.0);
                ui.add_space(10.0);
                self.height.show(ui, "Height", 80.0);
            });
            let shape = verdict(ui, self.shape(), "The cells that fit stay, centred.");
            buttons(
                ui,
                "Resize",
                shape.map(|shape| vec![Request::Game(Command::Resize(Some(shape)))]),
            )
        })
    }
}
