//! Moving the camera.

use super::Game;
use crate::model::{Point, Rect, Shape};
use crate::render::{Camera, Outline, Pixel, Viewport};

/// At the closest zoom, the shorter side of the view shows this many cells.
const FEWEST_CELLS: f64 = 4.0;

impl Game {
    fn shorter_side(&self) -> u32 {
        self.camera.viewport.width.min(self.camera.viewport.height)
    }

    /// On the plane, the pattern with some room around it.
    fn whole_board(&self) -> Camera {
        let (lattice, shape) = (self.board.lattice(), self.board.shape());
        let around = |cells: Rect| cells.union(Shape::MEDIUM.bounds().moved(cells.centre()));
        let outline = match shape {
            Some(shape) => Outline::of_shape(shape, lattice),
            None => Outline::of_area(
                around(self.board.live_bounds().unwrap_or_default()),
                lattice,
            ),
        };
        let share = if shape.is_some_and(|shape| shape.hexagon_side().is_none()) {
            50
        } else {
            18
        };
        Camera::fitting(outline, self.camera.viewport, self.shorter_side() / share)
    }

    fn closest_zoom(&self) -> f64 {
        (f64::from(self.shorter_side()) / FEWEST_CELLS).max(self.whole_board().zoom())
    }

    /// A pattern on the plane is fitted once, as soon as there is a view; it will not keep its size.
    pub(super) fn fit_board(&mut self) {
        (self.camera, self.is_fitted) = (
            self.whole_board(),
            self.is_bounded() || self.shorter_side() == 0,
        );
    }

    /// Fills the view with the selection, or else with the live cells.
    pub(super) fn fit_pattern(&mut self) {
        match self
            .selection
            .as_ref()
            .map(|selection| selection.area)
            .or_else(|| self.board.live_bounds())
        {
            Some(area) => self.fit_area(area.grown(2), 0.06),
            None => self.fit_board(),
        }
    }

    /// `margin` is a share of the view.
    fn fit_area(&mut self, area: Rect, margin: f64) {
        let margin = (f64::from(self.shorter_side()) * margin) as u32;
        let camera = Camera::fitting(
            Outline::of_area(area, self.board.lattice()),
            self.camera.viewport,
            margin,
        );
        if self.is_bounded() && camera.zoom() <= self.whole_board().zoom() {
            self.fit_board();
        } else {
            (self.camera, self.is_fitted) = (camera, false);
        }
    }

    pub(super) fn set_viewport(&mut self, viewport: Viewport) {
        self.camera.viewport = viewport;
        if self.is_fitted {
            self.fit_board();
        }
    }

    /// Zooms about `about`, or else the middle of the view.
    pub(super) fn zoom(&mut self, factor: f64, about: Option<Pixel>) {
        let (about, widest) = (
            about.unwrap_or(self.camera.middle()),
            self.whole_board().zoom(),
        );
        let mut zoom = self.camera.zoom() * factor;
        // Cell sizes are whole pixels, and a whole notch of the wheel must not be lost in that.
        if factor.ln().abs() > 0.15 && zoom >= 1.0 && zoom.floor() == self.camera.zoom().floor() {
            zoom = if factor > 1.0 {
                zoom.floor() + 1.0
            } else {
                zoom.floor() - 0.2
            };
        }
        if !self.is_bounded() {
            zoom = zoom.max(Camera::WIDEST_ZOOM);
        } else if zoom <= widest {
            return self.fit_board();
        }
        self.camera.zoom_about(about, zoom.min(self.closest_zoom()));
        self.moved_camera();
    }

    /// Moves the picture by `x` and `y` pixels.
    pub(super) fn pan(&mut self, x: f64, y: f64) {
        self.settings.follow = false;
        self.camera.pan(x, y);
        self.moved_camera();
    }

    /// Moves the view by a part of its size in the direction of `step`.
    pub(super) fn scroll(&mut self, step: Point) {
        let pixels = -f64::from(self.shorter_side()) / 10.0;
        self.pan(step.x as f64 * pixels, step.y as f64 * pixels);
    }

    fn moved_camera(&mut self) {
        self.camera.confine(self.board.bounds());
        self.is_fitted = false;
    }

    pub(super) fn follow_pattern(&mut self) {
        if let Some(area) = self
            .board
            .live_bounds()
            .filter(|_| self.settings.follow && self.drag.is_none())
        {
            self.bring_into_view(area, 0.15);
        }
    }

    /// Moves the camera as little as it takes to show `area` with `margin`, a share of the view.
    pub(super) fn bring_into_view(&mut self, area: Rect, margin: f64) {
        if self.is_fitted {
            return;
        }
        let (camera, gap) = (self.camera, f64::from(self.shorter_side()) * margin);
        let [left, right] = [
            Point::new(area.left, area.bottom),
            Point::new(area.right, area.top),
        ]
        .map(|cell| camera.corner_of(cell));
        let way = |low: f64, high: f64, size: u32| {
            let (forwards, backwards) = (gap - low, f64::from(size) - gap - high);
            (forwards <= backwards).then(|| forwards.max(backwards.min(0.0)))
        };
        match way(left.x, right.x, camera.viewport.width).zip(way(
            right.y,
            left.y,
            camera.viewport.height,
        )) {
            Some((x, y)) => self.camera.pan(x, y),
            None => self.fit_area(area, margin * 1.5),
        }
    }
}
