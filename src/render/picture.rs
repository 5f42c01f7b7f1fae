//! A picture of a whole board. It depends on the board and the style, and on nothing else.

use std::io;

use image::RgbaImage;

use super::{Camera, Look, Mood, Outline, Scene, Viewport};
use crate::engine::{Board, BoardError, USUAL_MEMORY_MIB};
use crate::model::{Pattern, Rect, grouped};

const SLIDE: Viewport = Viewport {
    width: 1920,
    height: 1080,
};
/// A board too large for a slide keeps a pixel for each cell up to this size.
const LARGEST: Viewport = Viewport {
    width: 4096,
    height: 4096,
};
const LARGEST_USUAL_CELL: f64 = 96.0;
/// Other programs refuse a longer JPEG, and GIF and BMP stop just above it.
const MOST_PIXELS_A_SIDE: u32 = 65_500;
const MOST_PIXELS: u64 = 1 << 27;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PictureStyle {
    pub look: Look,
    /// In pixels; none for whatever suits a slide.
    pub cell_size: Option<u32>,
}

impl PictureStyle {
    pub(crate) const LARGEST_CELL: u32 = 1000;

    pub(super) fn zoom(self, outline: Outline) -> f64 {
        let usual = outline
            .zoom_to_fit(SLIDE)
            .clamp(outline.zoom_to_fit(LARGEST).min(1.0), LARGEST_USUAL_CELL);
        self.cell_size.map_or(usual, f64::from)
    }
}

pub(super) fn framing(outline: Outline, zoom: f64) -> io::Result<Camera> {
    let camera = Camera::framing(outline, zoom);
    let Viewport { width, height } = camera.viewport;
    if width.max(height) > MOST_PIXELS_A_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS
    {
        let side = grouped(MOST_PIXELS_A_SIDE);
        let pixels = grouped(MOST_PIXELS);
        return Err(io::Error::other(format!(
            "the picture would be past the limit of {side} pixels a side and {pixels} in all"
        )));
    }
    Ok(camera)
}

/// Only the cells of `area` are shown, if there is one.
pub(super) fn paint(board: &Board, area: Option<Rect>, camera: Camera, look: Look) -> RgbaImage {
    let mut image = RgbaImage::new(camera.viewport.width, camera.viewport.height);
    Scene::of_area(
        board,
        area.unwrap_or(camera.visible()),
        camera,
        look.inks(Mood::CALM),
    )
    .paint(image.as_chunks_mut().0);
    image
}

pub(crate) fn render(board: &Board, style: PictureStyle) -> io::Result<RgbaImage> {
    let outline = Outline::of_board(board);
    Ok(paint(
        board,
        None,
        framing(outline, style.zoom(outline))?,
        style.look,
    ))
}

/// The live cells of `pattern`, fitted into a square of `side` pixels.
pub(crate) fn thumbnail(pattern: &Pattern, look: Look, side: u32) -> Result<RgbaImage, BoardError> {
    let hexagon = pattern.shape.filter(|shape| shape.hexagon_side().is_some());
    let board = Board::open(pattern, hexagon, USUAL_MEMORY_MIB, &|| false)?;
    Ok(paint(
        &board,
        None,
        Camera::fitting(
            Outline::of_board(&board),
            Viewport {
                width: side,
                height: side,
            },
            0,
        ),
        look,
    ))
}
