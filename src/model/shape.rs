//! The outline of a bounded board.

use std::fmt;
use std::ops::Range;

use super::{Point, Rect, grouped};

/// Why there can be no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ShapeError(pub(crate) String);

/// The cells that a bounded board has. It is centred on (0, 0), as in Golly: the top-left cell of
/// a 10 x 8 board is (-5, -4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: u32,
    height: u32,
}

impl Shape {
    pub(crate) const LONGEST_SIDE: u32 = 1 << 16;
    const MOST_CELLS: u64 = 1 << 28;

    pub(crate) const MEDIUM: Self = Self::preset(60, 40);
    pub(crate) const PRESETS: [(&str, Self); 5] = [
        ("Tiny", Self::preset(15, 10)),
        ("Small", Self::preset(30, 20)),
        ("Medium", Self::MEDIUM),
        ("Large", Self::preset(120, 80)),
        ("Huge", Self::preset(150, 100)),
    ];

    const fn preset(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// A board of `width` by `height` cells, beyond whose edges all is dead.
    ///
    /// # Errors
    /// A side must have 1 to 65,536 cells, and the whole board at most 2^28.
    pub fn rectangle(width: u64, height: u64) -> Result<Self, ShapeError> {
        let problem = if width == 0 || height == 0 {
            "has no cells".to_owned()
        } else if width.max(height) > Self::LONGEST_SIDE.into() {
            format!("is past the limit of {} cells a side", grouped(Self::LONGEST_SIDE))
        } else if width * height > Self::MOST_CELLS {
            format!("is past the limit of {} cells (16,384 x 16,384)", grouped(Self::MOST_CELLS))
        } else {
            return Ok(Self::preset(width as u32, height as u32));
        };
        Err(ShapeError(format!("a board of {} x {} {problem}", grouped(width), grouped(height))))
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The rectangle around the board.
    pub fn bounds(self) -> Rect {
        Rect::centred(self.width.into(), self.height.into())
    }

    /// Whether `cell` is on the board.
    pub fn contains(self, cell: Point) -> bool {
        self.row_span(cell.y).contains(&cell.x)
    }

    pub(crate) fn cell_count(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The columns that row `y` has.
    pub(crate) fn row_span(self, y: i64) -> Range<i64> {
        let bounds = self.bounds();
        if bounds.rows().contains(&y) { bounds.columns() } else { 0..0 }
    }

    /// Reads what follows the colon of a rule, such as `P60,40`.
    pub(crate) fn from_suffix(suffix: &str) -> Result<Self, ShapeError> {
        let size = suffix.strip_prefix(['P', 'p']).and_then(|size| {
            let (width, height) = size.split_once(',').unwrap_or((size, size));
            Some((width.parse().ok()?, height.parse().ok()?))
        });
        let (width, height) = size.ok_or_else(|| ShapeError("a board is written like :P60,40".to_owned()))?;
        Self::rectangle(width, height)
    }

    /// The inverse of `from_suffix`.
    pub(crate) fn suffix(self) -> String {
        format!("P{},{}", self.width, self.height)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", grouped(self.width), grouped(self.height))
    }
}
