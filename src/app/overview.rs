//! The small map in the corner of the board. A click or a drag on it moves the view.

use std::sync::Arc;

use egui::{
    Align2, Area, Color32, ColorImage, Context, CursorIcon, Frame, Id, Order, Rect, Sense,
    StrokeKind, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

use super::theme;
use crate::controller::{self, Request};
use crate::game::ViewCommand;
use crate::render::{Colour, Pixel, Scene};

/// What its texture shows.
#[derive(Default)]
pub(super) struct Overview(Option<(Arc<Scene>, TextureHandle)>);

impl Overview {
    pub(super) fn show(
        &mut self,
        context: &Context,
        board: Rect,
        frame: &controller::Frame,
        requests: &mut Vec<Request>,
    ) {
        self.0.take_if(|(shown, _)| {
            !frame
                .overview
                .as_ref()
                .is_some_and(|map| Arc::ptr_eq(map, shown))
        });
        let Some(map) = frame.overview.as_ref().filter(|_| board.width() > 420.0) else {
            return;
        };
        let (_, texture) = self.0.get_or_insert_with(|| {
            let image = map.to_image();
            let size = [image.width(), image.height()].map(|side| side as usize);
            let image = ColorImage::from_rgba_unmultiplied(size, &image);
            (
                Arc::clone(map),
                context.load_texture("overview", image, TextureOptions::NEAREST),
            )
        });
        let area = Area::new(Id::unique("overview"))
            .order(Order::Middle)
            .pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(board.right_bottom() - Vec2::splat(10.0))
            .show(context, |ui| {
                Frame::popup(ui.style())
                    .stroke((1.0, ui.visuals().weak_text_color()))
                    .inner_margin(2)
                    .corner_radius(3)
                    .show(ui, |ui| {
                        let (rect, response) = ui.allocate_exact_size(
                            texture.resolution_vec2(),
                            Sense::click_and_drag(),
                        );
                        let painter = ui.painter_at(rect);
                        painter.image(
                            texture.id(),
                            rect,
                            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                            Color32::WHITE,
                        );
                        let corners = map.camera.border_of(frame.scene.camera.visible());
                        let seen = Rect::from_points(&Vec::from_iter(
                            corners
                                .iter()
                                .map(|at| rect.min + vec2(at.x as f32, at.y as f32)),
                        ));
                        let seen = Rect::from_center_size(
                            rect.clamp(seen.center()),
                            seen.size().max(Vec2::splat(5.0)),
                        );
                        painter.rect_stroke(
                            seen,
                            0,
                            (1.5, theme::colour(Colour::ACCENT)),
                            StrokeKind::Outside,
                        );
                        let has_moved = ui.input(|input| {
                            input.pointer.any_pressed() || input.pointer.delta() != Vec2::ZERO
                        });
                        if let Some(at) = response.interact_pointer_pos().filter(|_| has_moved) {
                            let at = rect.clamp(at) - rect.min;
                            let cell = map.camera.cell_at(Pixel {
                                x: at.x.into(),
                                y: at.y.into(),
                            });
                            requests.push(ViewCommand::CentreOn(cell).into());
                        }
                        response
                            .accessible_name("Overview")
                            .on_hover_cursor(CursorIcon::Crosshair);
                    });
            });
    }
}
