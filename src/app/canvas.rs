//! Puts the painted board on the screen, one texture pixel to one screen pixel.

use egui::emath::GuiRounding;
use egui::{
    Align2, Area, Color32, ColorImage, Frame, Id, Pos2, Rect, Sense, TextureHandle, TextureOptions, Ui, pos2, vec2,
};

use super::theme;
use crate::view::{Pixel, Scene, Viewport};

#[derive(Default)]
pub(super) struct Canvas {
    /// What the texture shows.
    shown: Option<(Scene, TextureHandle)>,
    /// Where the board was last laid out, and the physical pixels to a point there.
    place: Option<(Rect, f32)>,
}

impl Canvas {
    pub(super) fn set_scene(&mut self, context: &egui::Context, scene: Scene) {
        let size = [scene.camera.viewport.width, scene.camera.viewport.height].map(|side| side as usize);
        if size.contains(&0) || self.shown.as_ref().is_some_and(|(shown, _)| *shown == scene) {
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
        self.shown = Some((scene, texture));
    }

    /// Fills the rest of `ui`, and returns the size that scenes should have.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Viewport {
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        ui.allocate_rect(rect, Sense::hover()).accessible_name("Board");
        // Only a screen wider than the largest texture makes this less than the display's scale.
        let largest = ui.input(|input| input.max_texture_side) as f32;
        let scale = ui.pixels_per_point().min(largest / rect.size().max_elem());
        self.place = Some((rect, scale));

        let painter = ui.painter_at(rect);
        let backdrop = self.shown.as_ref().map(|(scene, _)| theme::colour(scene.shading.inks.backdrop));
        painter.rect_filled(rect, 0.0, backdrop.unwrap_or(ui.visuals().panel_fill));
        if let Some((_, texture)) = &self.shown {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(
                texture.id(),
                Rect::from_min_size(rect.min, texture.resolution_vec2() / scale),
                whole,
                Color32::WHITE,
            );
        }
        let size = (rect.size() * scale).round();
        Viewport { width: size.x as u32, height: size.y as u32 }
    }

    /// A line of text that floats over the board and lets clicks through.
    pub(super) fn show_hint(&self, context: &egui::Context, text: &str) {
        let Some((rect, _)) = self.place else { return };
        let area = Area::new(Id::unique("hint")).interactable(false).pivot(Align2::CENTER_TOP);
        area.fixed_pos(rect.center_top() + vec2(0.0, 44.0)).order(egui::Order::Middle).show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(vec2(16.0, 9.0)).corner_radius(18).show(ui, |ui| {
                ui.add(egui::Label::new(egui::RichText::new(text).strong()).extend());
            });
        });
    }

    /// Whether the board itself is at `position`, and no menu or window over it.
    pub(super) fn is_at(&self, context: &egui::Context, position: Pos2) -> bool {
        self.place.is_some_and(|(rect, _)| rect.contains(position))
            && context.layer_id_at(position).is_none_or(|layer| layer.order == egui::Order::Background)
    }

    pub(super) fn pixel_at(&self, position: Pos2) -> Pixel {
        // A pointer exactly on a pixel's corner must not be rounded into the pixel before.
        const NUDGE: f64 = 0.01;
        let offset = self.place.map_or(vec2(0.0, 0.0), |(rect, scale)| (position - rect.min) * scale);
        Pixel { x: f64::from(offset.x) + NUDGE, y: f64::from(offset.y) + NUDGE }
    }

    /// Where the middle of `cell` is on the screen.
    #[cfg(test)]
    pub(super) fn position_of(&self, cell: crate::model::Point) -> Option<Pos2> {
        let (camera, (rect, scale)) = (self.shown.as_ref()?.0.camera, self.place?);
        let (corner, [width, height]) = (camera.corner_of(cell), camera.pitch());
        Some(rect.min + vec2((corner.x + width / 2.0) as f32, (corner.y + height / 2.0) as f32) / scale)
    }
}
