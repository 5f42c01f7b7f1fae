//! A picture of a whole board. It depends on the cells and the look, and on nothing else.

use std::io::{self, Cursor, Write};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbaImage};

use crate::engine::Board;
use crate::model::{Pattern, ShapeError};
use crate::view::{Camera, Look, Mood, Outline, Scene, Viewport};

const SLIDE: Viewport = Viewport { width: 1920, height: 1080 };
/// A board too large for a slide keeps a pixel for each cell up to this size.
const LARGEST: Viewport = Viewport { width: 4096, height: 4096 };
const LARGEST_CELL: f64 = 96.0;
const JPEG_QUALITY: u8 = 92;

fn render(board: &Board, look: Look) -> RgbaImage {
    let outline = board.shape().map_or_else(|| around_cells(board), |shape| Outline::of_shape(shape, board.lattice()));
    let zoom = outline.zoom_to_fit(SLIDE).clamp(outline.zoom_to_fit(LARGEST).min(1.0), LARGEST_CELL);
    paint(board, Camera::framing(outline, zoom), look)
}

/// The live cells of `pattern`, fitted into a square of `side` pixels.
pub(crate) fn thumbnail(pattern: &Pattern, look: Look, side: u32) -> Result<RgbaImage, ShapeError> {
    let board = Board::open(pattern)?;
    let hexagon = board.shape().filter(|shape| shape.hexagon_side().is_some());
    let outline = hexagon.map_or_else(|| around_cells(&board), |shape| Outline::of_shape(shape, board.lattice()));
    Ok(paint(&board, Camera::fitting(outline, Viewport { width: side, height: side }, 0), look))
}

fn around_cells(board: &Board) -> Outline {
    Outline::of_area(board.live_bounds().unwrap_or_default().grown(1), board.lattice())
}

fn paint(board: &Board, camera: Camera, look: Look) -> RgbaImage {
    let mut image = RgbaImage::new(camera.viewport.width, camera.viewport.height);
    Scene::new(board, None, camera, look.inks(Mood::CALM)).paint(image.as_chunks_mut().0);
    image
}

pub(super) fn write(pattern: &Pattern, look: Look, format: ImageFormat, out: &mut dyn Write) -> io::Result<()> {
    let board = Board::open(pattern).map_err(io::Error::other)?;
    let image = DynamicImage::from(render(&board, look)).into_rgb8();
    let mut bytes = Cursor::new(Vec::new());
    let encoded = match format {
        ImageFormat::Jpeg => image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
        _ => image.write_to(&mut bytes, format),
    };
    encoded.map_err(io::Error::other)?;
    out.write_all(bytes.get_ref())
}
