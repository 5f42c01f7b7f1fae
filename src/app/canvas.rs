//! Puts the painted board on the screen, one texture pixel to one screen pixel.

use egui::emath::GuiRounding;
use egui::{
    Color32, ColorImage, CursorIcon, Painter, Pos2, Rect, Sense, Shape, Stroke, TextureHandle,
    TextureOptions, Ui, pos2, vec2,
};

use super::theme;
use crate::controller::Frame;
use crate::game::{Status, Tool};
use crate::model;
use crate::render::{Camera, Colour, Pixel, Scene, Viewport};

#[derive(Default)]
pub(super) struct Canvas {
    /// What the texture shows.
    shown: Option<(Scene, TextureHandle)>,
    /// Where the board was last laid out, and the physical pixels per point there.
    place: Option<(Rect, f32)>,
    /// How many points the picture is moved up, to keep its middle in view above a panel.
    pub raised: f32,
}

impl Canvas {
    pub(super) fn set_scene(&mut self, context: &egui::Context, scene: &Scene) {
        let size =
            [scene.camera.viewport.width, scene.camera.viewport.height].map(|side| side as usize);
        if size.contains(&0) || self.shown.as_ref().is_some_and(|(shown, _)| shown == scene) {
            return;
        }
        let mut pixels = vec![Color32::TRANSPARENT; size[0] * size[1]];
        scene.paint(bytemuck::cast_slice_mut(&mut pixels));
        let image = ColorImage::new(size, pixels);
        let texture = match self.shown.take() {
            Some((_, mut texture)) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            None => context.load_texture("board", image, TextureOptions::NEAREST),
        };
        self.shown = Some((scene.clone(), texture));
    }

    /// Fills the rest of `ui`, with the pointer and selection of `overlays` if given. Returns where
    /// the board is, and the size that scenes should have.
    pub(super) fn show(&mut self, ui: &mut Ui, overlays: Option<&Frame>) -> (Rect, Viewport) {
        let rect = ui
            .available_rect_before_wrap()
            .round_to_pixels(ui.pixels_per_point());
        let response = ui
            .allocate_rect(rect, Sense::hover())
            .accessible_name("Board");
        // The scale is less than the display's only on a screen wider than the largest texture.
        let largest = ui.input(|input| input.max_texture_side) as f32;
        let scale = ui.pixels_per_point().min(largest / rect.size().max_elem());
        self.place = Some((rect, scale));

        let painter = ui.painter_at(rect);
        let backdrop = self
            .shown
            .as_ref()
            .map(|(scene, _)| theme::colour(scene.shading.inks.backdrop));
        painter.rect_filled(rect, 0.0, backdrop.unwrap_or(ui.visuals().panel_fill));
        if let Some((_, texture)) = &self.shown {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(
                texture.id(),
                Rect::from_min_size(self.corner_in(rect), texture.resolution_vec2() / scale),
                whole,
                Color32::WHITE,
            );
        }
        if let (Some((scene, _)), Some(frame)) = (&self.shown, overlays) {
            let ink = theme::colour(scene.shading.inks.dead.legible_ink());
            if let Some(why) = &frame.why {
                for &cell in &why.neighbours {
                    self.outline(
                        &painter,
                        &scene.camera,
                        model::Rect::at(cell, 1, 1),
                        ink.gamma_multiply(0.45),
                    );
                }
            }
            self.draw_overlays(&painter, &scene.camera, &frame.status, ink);
            response.on_hover_cursor(cursor(&frame.status));
        }
        let size = (rect.size() * scale).round();
        (
            rect,
            Viewport {
                width: size.x as u32,
                height: size.y as u32,
            },
        )
    }

    fn draw_overlays(&self, painter: &Painter, camera: &Camera, status: &Status, ink: Color32) {
        let accent = theme::colour(Colour::ACCENT);
        if let Some(area) = status.selection {
            self.outline(painter, camera, area, accent);
        }
        if let Some(area) = status.floating {
            self.outline(painter, camera, area, accent.gamma_multiply(0.6));
        } else if let Some(cell) = status.pointed
            && camera.pitch()[0] >= 4.0
        {
            self.outline(
                painter,
                camera,
                model::Rect::at(cell, 1, 1),
                ink.gamma_multiply(0.8),
            );
        }
    }

    fn outline(&self, painter: &Painter, camera: &Camera, area: model::Rect, colour: Color32) {
        let border = camera.border_of(area).into_iter();
        let mut corners: Vec<Pos2> = border.map(|pixel| self.position_of(pixel)).collect();
        corners.dedup();
        painter.add(Shape::closed_line(corners, Stroke::new(1.5, colour)));
    }

    fn corner_in(&self, rect: Rect) -> Pos2 {
        rect.min - vec2(0.0, self.raised.round())
    }

    /// Physical pixels per point.
    pub(super) fn scale(&self) -> f32 {
        self.place.map_or(1.0, |(_, scale)| scale)
    }

    /// Whether the board itself is at `position`, and no menu or window over it.
    pub(super) fn is_at(&self, context: &egui::Context, position: Pos2) -> bool {
        self.place.is_some_and(|(rect, _)| rect.contains(position))
            && context
                .layer_id_at(position)
                .is_none_or(|layer| layer.order == egui::Order::Background)
    }

    pub(super) fn pixel_at(&self, position: Pos2) -> Pixel {
        // A pointer exactly on a pixel's corner must not be rounded into the pixel before.
        const NUDGE: f64 = 0.01;
        let offset = self.place.map_or(vec2(0.0, 0.0), |(rect, scale)| {
            (position - self.corner_in(rect)) * scale
        });
        Pixel {
            x: f64::from(offset.x) + NUDGE,
            y: f64::from(offset.y) + NUDGE,
        }
    }

    fn position_of(&self, pixel: Pixel) -> Pos2 {
        self.place.map_or(Pos2::ZERO, |(rect, scale)| {
            self.corner_in(rect) + vec2(pixel.x as f32, pixel.y as f32) / scale
        })
    }

    #[cfg(test)]
    pub(super) fn rect(&self) -> Rect {
        self.place.map_or(Rect::NOTHING, |(rect, _)| rect)
    }

    /// Where the middle of `cell` is on the screen.
    #[cfg(test)]
    pub(super) fn centre_of(&self, cell: model::Point) -> Option<Pos2> {
        Some(self.position_of(self.shown.as_ref()?.0.camera.centre_of(cell)))
    }
}

fn cursor(status: &Status) -> CursorIcon {
    let in_selection = status
        .selection
        .zip(status.pointed)
        .is_some_and(|(area, cell)| area.contains(cell));
    match status.tool {
        _ if status.floating.is_some() => CursorIcon::Copy,
        Tool::Draw | Tool::Mark => CursorIcon::Default,
        Tool::Select if in_selection => CursorIcon::Move,
        Tool::Select => CursorIcon::Crosshair,
        Tool::Pan => CursorIcon::Grab,
    }
}
