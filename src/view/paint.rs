//! Paints a scene. The cost follows the number of pixels, not of cells.

use super::Scene;
use super::scene::shade;
use crate::model::Point;

/// Smaller cells would be all grid.
const SMALLEST_GRIDDED_CELL: f64 = 5.0;

impl Scene {
    /// Fills `pixels`, which are the viewport's rows of RGBA from the top.
    pub(crate) fn paint(&self, pixels: &mut [[u8; 4]]) {
        if !pixels.is_empty() {
            self.paint_squares(pixels);
        }
    }

    fn paint_squares(&self, pixels: &mut [[u8; 4]]) {
        // Columns are stepped through in fixed point, which is exact enough across any screen.
        const ONE: f64 = (1u64 << 32) as f64;
        let colours: [[u8; 4]; 256] = std::array::from_fn(|shade| self.colour(shade as u8).rgba());
        let level = self.camera.level();
        let [block_width, block_height] = self.camera.pitch().map(|pitch| pitch * (1u64 << level) as f64);
        let corner = |y: i64| self.camera.corner_of(Point::new(self.blocks.left << level, y << level));
        let top = corner(self.blocks.top).y;
        let gridded = block_width >= SMALLEST_GRIDDED_CELL;
        let width = self.camera.viewport.width as usize;

        let mut previous = None;
        for line in 0..pixels.len() / width {
            let row_at = |line: usize| self.blocks.top + ((line as f64 + 0.5 - top) / block_height).floor() as i64;
            let (y, on_grid) = (row_at(line), gridded && row_at(line + 1) != row_at(line));
            if previous.replace((y, on_grid)) == Some((y, on_grid)) {
                pixels.copy_within((line - 1) * width..line * width, line * width);
                continue;
            }
            let (shades, pixels) = (self.row(y), &mut pixels[line * width..][..width]);
            let (mut column, step) = (((0.5 - corner(y).x) / block_width * ONE) as i64, (ONE / block_width) as i64);
            for pixel in pixels {
                let shade = shades.get((column >> 32) as usize).copied().unwrap_or(shade::OFF_BOARD);
                let on_line =
                    gridded && (on_grid || (column + step) >> 32 != column >> 32) && shade != shade::OFF_BOARD;
                *pixel = if on_line { self.inks.grid.rgba() } else { colours[usize::from(shade)] };
                column += step;
            }
        }
    }
}
