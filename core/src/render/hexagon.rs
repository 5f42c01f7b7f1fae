//! The geometry of one hexagonal cell, shared by painting and pointing so that the two agree.
//!
//! Each cell has a box, one cell wide and one row high. Its tips stick out above and below, and
//! the corners of the box belong to its neighbours.

use crate::model::Point;

/// The distance between rows, in cell widths.
pub(crate) const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

/// How finely the smooth edge is graded; few enough for a GIF's palette.
pub(super) const FULL_COVER: u8 = 15;

/// The step to the cell that owns the position (`u`, `v`), measured from the middle of a box in
/// cell widths and rows.
pub(super) fn owner(u: f64, v: f64) -> Point {
    if u.abs() / 2.0 + v.abs() * 0.75 <= 0.5 {
        return Point::default();
    }
    let y = if v < 0.0 { -1 } else { 1 };
    Point::new(if (u < 0.0) == (v < 0.0) { y } else { 0 }, y)
}

/// One pixel of a box.
#[derive(Clone, Copy)]
pub(super) struct StampPixel {
    /// 0 for the box's own cell; 1 and 2 for the left and right cell of the nearer other row.
    pub owner: u8,
    pub cover: u8,
}

/// The pixels of a box, row by row.
pub(super) fn stamp(width: usize, height: usize) -> Vec<StampPixel> {
    let size = width as f64;
    let gap = (size * 0.06).max(if width >= 8 { 1.0 } else { 0.4 });
    let rounding = size * 0.09;
    let apothem = (size - gap) / 2.0 - rounding;
    let stamped = |(x, y): (usize, usize)| {
        let u = (x as f64 + 0.5) / size - 0.5;
        let v = (y as f64 + 0.5) / height as f64 - 0.5;
        let (owner, u, v) = if owner(u, v) == Point::default() {
            (0, u, v)
        } else {
            (1 + u8::from(u >= 0.0), 0.5 - u.abs(), 1.0 - v.abs())
        };
        let outside =
            distance_from_hexagon(u.abs() * size, v.abs() * size * ROW_PITCH, apothem) - rounding;
        StampPixel {
            owner,
            cover: ((0.5 - outside).clamp(0.0, 1.0) * f64::from(FULL_COVER) + 0.5) as u8,
        }
    };
    (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .map(stamped)
        .collect()
}

/// The distance of (`x`, `y`) from a hexagon's edge, negative inside. Both count from the middle,
/// and must not be negative.
pub(super) fn distance_from_hexagon(x: f64, y: f64, apothem: f64) -> f64 {
    let slanted = x / 2.0 + y * ROW_PITCH;
    let (out, along) = if slanted > x {
        (slanted, (y / 2.0 - x * ROW_PITCH).abs())
    } else {
        (x, y)
    };
    let out = out - apothem;
    let past_corner = along - apothem / (2.0 * ROW_PITCH);
    if past_corner > 0.0 {
        (out * out + past_corner * past_corner).sqrt()
    } else {
        out
    }
}
