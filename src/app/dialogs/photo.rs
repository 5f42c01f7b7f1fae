//! Asks how a picture with no board inside should become one.

use egui::{Context, DragValue, Slider, TextureHandle, Ui};

use super::parts::{
    Dialog, DialogState, buttons, choice, number_field, preview_room, row, scrolling,
    title_and_buttons, wide_modal,
};
use crate::app::pictures::{show_fitted, texture_of, viewport_of};
use crate::engine::Board;
use crate::formats::{Photo, Tracing};
use crate::game::{BoardCommand, Status};
use crate::model::{Pattern, Unwatched, counted, excerpt};
use crate::render::{ExportKind, Look, PictureStyle, Viewport};

pub(in crate::app) struct PhotoDialog {
    photo: Photo,
    name: String,
    tracing: Tracing,
    traced: Option<Traced>,
}

struct Traced {
    made_for: (Tracing, Viewport),
    pattern: Pattern,
    preview: TextureHandle,
}

impl PhotoDialog {
    pub(in crate::app) fn new(photo: Photo, name: String) -> Self {
        Self {
            tracing: photo.usual_tracing(),
            photo,
            name: excerpt(&name),
            traced: None,
        }
    }

    fn trace(&self, context: &Context, room: Viewport, look: Look) -> Option<Traced> {
        let mut pattern = self.photo.trace(self.tracing).ok()?;
        pattern.notes.name = Some(self.name.clone());
        let board = Board::open_small(&pattern, pattern.space)?;
        let style = PictureStyle::plain(Look {
            grid: false,
            ..look.flat()
        });
        let preview = ExportKind::Picture(style)
            .preview(&board, room, &Unwatched)
            .ok()?;
        Some(Traced {
            made_for: (self.tracing, room),
            pattern,
            preview: texture_of(context, preview.frames.first()?),
        })
    }

    fn show_body(&mut self, ui: &mut Ui, look: Look) {
        let room = preview_room(ui, 120.0);
        let viewport = viewport_of(ui.ctx(), room.size());
        if self
            .traced
            .as_ref()
            .is_none_or(|traced| traced.made_for != (self.tracing, viewport))
        {
            self.traced = self.trace(ui.ctx(), viewport, look);
        }
        if let Some(Traced {
            pattern, preview, ..
        }) = &self.traced
        {
            show_fitted(ui, preview, room);
            ui.weak(format!(
                "{} on a board of {}",
                counted(pattern.population(), "live cell"),
                pattern.space
            ));
        }
        let Tracing {
            width,
            threshold,
            dark_lives,
        } = &mut self.tracing;
        row(ui, "Alive", |ui| {
            choice(ui, dark_lives, true, "The Dark Parts");
            choice(ui, dark_lives, false, "The Light Parts");
        });
        row(ui, "Threshold", |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 12.0;
            ui.add(Slider::new(threshold, 0.0..=1.0).show_value(false))
                .accessible_name("Between Dark and Light");
        });
        row(ui, "Width", |ui| {
            let width = DragValue::new(width).range(1..=self.photo.width());
            number_field(ui, "Cells Across", width);
            ui.label("cells");
        });
    }
}

impl Dialog for PhotoDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        wide_modal(context, "Make a board from this picture", 520.0, |ui| {
            scrolling(ui, "options", title_and_buttons(context), |ui| {
                self.show_body(ui, status.look)
            });
            let open = |traced: &Traced| {
                vec![BoardCommand::Open(Box::new(traced.pattern.clone()), self.name.clone()).into()]
            };
            buttons(ui, "Open", self.traced.as_ref().map(open))
        })
    }
}
