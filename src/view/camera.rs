//! Which cell is under which pixel.

use crate::model::{Point, Rect};

/// A position in physical pixels from the top-left corner of the view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pixel {
    pub x: f64,
    pub y: f64,
}

/// The size of the view in physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewport {
    pub width: u32,
    pub height: u32,
}

/// Positions are kept as a whole cell plus a small offset, so they stay exact at any distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Camera {
    pub viewport: Viewport,
    /// A cell near the middle of the view.
    anchor: Point,
    /// From the anchor's corner to the middle of the view, in cell widths and rows.
    offset: [f64; 2],
    /// The width of a cell in pixels, before it is rounded to a crisp one.
    zoom: f64,
}

impl Camera {
    /// A view of all of `area`, leaving at least `margin` pixels around it.
    pub(crate) fn fitting(area: Rect, viewport: Viewport, margin: u32) -> Self {
        let room = |pixels: u32| f64::from(pixels.saturating_sub(2 * margin).max(1));
        let zoom = (room(viewport.width) / area.width() as f64).min(room(viewport.height) / area.height() as f64);
        let offset = [area.width() % 2, area.height() % 2].map(|odd| odd as f64 / 2.0);
        Self { viewport, anchor: area.centre(), offset, zoom }
    }

    /// A view that holds `area` and nothing else, with cells about `zoom` pixels wide.
    pub(crate) fn framing(area: Rect, zoom: f64) -> Self {
        let mut camera = Self { zoom, ..Self::fitting(area, Viewport::default(), 0) };
        let [width, height] = camera.pitch();
        let pixels = |cells: i64, pitch: f64| (cells as f64 * pitch).ceil() as u32;
        camera.viewport = Viewport { width: pixels(area.width(), width), height: pixels(area.height(), height) };
        camera
    }

    /// The distance between columns and between rows: whole pixels, unless cells are smaller.
    pub(crate) fn pitch(&self) -> [f64; 2] {
        [if self.zoom >= 1.0 { self.zoom.floor() } else { self.zoom }; 2]
    }

    /// Cells are drawn in squares of `2^level` a side. A square is never smaller than a pixel, so
    /// no live cell can fall between two pixels.
    pub(crate) fn level(&self) -> u32 {
        (-self.pitch()[1].log2()).ceil().max(0.0) as u32
    }

    /// Where the anchor's top-left corner is.
    fn origin(&self) -> Pixel {
        let [width, height] = self.pitch();
        let x = f64::from(self.viewport.width) / 2.0 - self.offset[0] * width;
        let y = f64::from(self.viewport.height) / 2.0 - self.offset[1] * height;
        if width >= 1.0 { Pixel { x: x.round(), y: y.round() } } else { Pixel { x, y } }
    }

    /// Where the top-left corner of `cell` is.
    pub(crate) fn corner_of(&self, cell: Point) -> Pixel {
        let (origin, [width, height], from_anchor) = (self.origin(), self.pitch(), cell - self.anchor);
        Pixel { x: origin.x + from_anchor.x as f64 * width, y: origin.y + from_anchor.y as f64 * height }
    }

    /// The cell that is drawn at `pixel`.
    pub(crate) fn cell_at(&self, pixel: Pixel) -> Point {
        let (origin, [width, height]) = (self.origin(), self.pitch());
        let steps = |pixel: f64, origin: f64, pitch: f64| ((pixel.floor() + 0.5 - origin) / pitch).floor() as i64;
        self.anchor + Point::new(steps(pixel.x, origin.x, width), steps(pixel.y, origin.y, height))
    }

    /// A rectangle that holds every cell in view.
    pub(crate) fn visible(&self) -> Rect {
        let far = Pixel { x: self.viewport.width.into(), y: self.viewport.height.into() };
        let [first, last] = [Pixel::default(), far].map(|pixel| Rect::at(self.cell_at(pixel), 1, 1));
        first.union(last).grown(1 << self.level())
    }
}
