//! Shapes and letters with smooth edges, to be laid over a picture in any colour.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::{Colour, Pixel};

/// How finely an edge is graded; few enough for a GIF's palette.
const FULL: u8 = 15;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
});

/// How much of each pixel is covered.
pub(super) struct CoverageMask {
    width: usize,
    covers: Vec<u8>,
}

impl CoverageMask {
    /// A square stencil. `outside` gives a point's distance from the shape, in pixels, with (0, 0)
    /// as the middle.
    pub(super) fn shape(side: usize, outside: impl Fn(f32, f32) -> f32) -> Self {
        let offset = |pixel: usize| pixel as f32 + 0.5 - side as f32 / 2.0;
        let covers =
            (0..side * side).map(|at| graded(0.5 - outside(offset(at % side), offset(at / side))));
        Self {
            width: side,
            covers: covers.collect(),
        }
    }

    /// One line of text, `size` pixels high.
    pub(super) fn text(text: &str, size: f32) -> Self {
        let font = FONT.as_scaled(size);
        let width = width_of(text, size).ceil() as usize + 2;
        let mut covers = vec![0; width * size.ceil() as usize];
        let mut x = 1.0;
        for character in text.chars() {
            let id = font.glyph_id(character);
            let glyph = id.with_scale_and_position(size, point(x, font.ascent().round()));
            x += font.h_advance(id);
            let Some(outline) = FONT.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|across, down, cover| {
                let at = (corner.y as i64 + i64::from(down)) * width as i64
                    + corner.x as i64
                    + i64::from(across);
                if let Some(pixel) = covers.get_mut(at as usize) {
                    // The font is thin, and would be faint in small sizes.
                    *pixel = graded(cover * 1.5).max(*pixel);
                }
            });
        }
        Self { width, covers }
    }

    /// Prints the stencil over `pixels`, which are rows of `width`, with its middle at `middle`.
    pub(super) fn print(&self, pixels: &mut [[u8; 4]], width: usize, middle: Pixel, ink: Colour) {
        let height = self.covers.len() / self.width;
        let left = (middle.x - self.width as f64 / 2.0).round() as i64;
        let top = (middle.y - height as f64 / 2.0).round() as i64;
        let lines = 0..(pixels.len() / width) as i64;
        for (covers, y) in self
            .covers
            .chunks(self.width)
            .zip(top..)
            .filter(|(_, y)| lines.contains(y))
        {
            let line = &mut pixels[y as usize * width..][..width];
            for (&cover, x) in covers.iter().zip(left..).filter(|(cover, _)| **cover > 0) {
                if let Some(pixel) = line.get_mut(x as usize) {
                    let [red, green, blue, _] = *pixel;
                    *pixel = Colour([red, green, blue])
                        .mix(ink, f32::from(cover) / f32::from(FULL))
                        .rgba();
                }
            }
        }
    }
}

fn graded(cover: f32) -> u8 {
    (cover.clamp(0.0, 1.0) * f32::from(FULL) + 0.5) as u8
}

pub(super) fn width_of(text: &str, size: f32) -> f32 {
    let font = FONT.as_scaled(size);
    text.chars()
        .map(|character| font.h_advance(font.glyph_id(character)))
        .sum()
}

/// The first character of `text` that the font lacks.
pub(super) fn unprintable(text: &str) -> Option<char> {
    text.chars()
        .find(|&character| FONT.glyph_id(character).0 == 0)
}
