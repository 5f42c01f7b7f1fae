//! Cell coordinates. As in Golly, x grows to the right, y downwards, and (0, 0) is the centre.

use std::ops::{Add, Range, Sub};

use serde::{Deserialize, Serialize};

/// The position of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downwards.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A symmetry of the lattice. A rotation is by 90 degrees on squares and 60 on hexagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A rotation to the right.
    Clockwise,
    /// A rotation to the left.
    Anticlockwise,
    /// A mirror that swaps left and right.
    FlipLeftRight,
    /// A mirror that swaps top and bottom.
    FlipTopBottom,
}

/// How cells are laid out. Hexagons are the square array with each row half a cell to the left of
/// the one above, so that the north-east and south-west cells no longer touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lattice {
    #[default]
    Square,
    Hex,
}

impl Lattice {
    /// The steps to the cells that touch a cell.
    pub fn directions(self) -> impl Iterator<Item = Point> {
        let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| Point::new(x, y)));
        around.filter(move |step| {
            *step != Point::default() && (self == Self::Square || step.x != -step.y)
        })
    }

    /// The cells of a line in which each touches the one before, from `from` to `to` inclusive.
    pub fn line(self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        let Point { x, y } = to - from;
        let lacks_diagonal = self == Self::Hex && x.signum() == -y.signum();
        let steps = if lacks_diagonal {
            x.abs() + y.abs()
        } else {
            x.abs().max(y.abs())
        };
        (0..=steps).map(move |step| {
            let share = |of: i64| (of as f64 * step as f64 / steps.max(1) as f64).round() as i64;
            from + Point::new(
                share(x),
                if lacks_diagonal {
                    y.signum() * (step - share(x).abs())
                } else {
                    share(y)
                },
            )
        })
    }

    /// Where `turn`, about the origin, takes `cell`.
    pub fn turned(self, Point { x, y }: Point, turn: Turn) -> Point {
        let (x, y) = match (self, turn) {
            (Self::Square, Turn::Clockwise) => (-y, x),
            (Self::Square, Turn::Anticlockwise) => (y, -x),
            (Self::Square, Turn::FlipLeftRight) => (-x, y),
            (Self::Square, Turn::FlipTopBottom) => (x, -y),
            (Self::Hex, Turn::Clockwise) => (x - y, x),
            (Self::Hex, Turn::Anticlockwise) => (y, y - x),
            (Self::Hex, Turn::FlipLeftRight) => (y - x, y),
            (Self::Hex, Turn::FlipTopBottom) => (x - y, -y),
        };
        Point::new(x, y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// One past the last column.
    pub right: i64,
    /// One past the last row.
    pub bottom: i64,
}

impl Rect {
    /// The rectangle of this size whose top left cell is `corner`.
    pub const fn at(corner: Point, width: i64, height: i64) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x.saturating_add(width),
            bottom: corner.y.saturating_add(height),
        }
    }

    /// The rectangle of this size around (0, 0), as a bounded board is.
    pub const fn centred(width: i64, height: i64) -> Self {
        Self::at(Point::new(-(width / 2), -(height / 2)), width, height)
    }

    /// The smallest rectangle that holds both cells.
    #[doc(hidden)]
    pub fn between(a: Point, b: Point) -> Self {
        Self::at(a, 1, 1).union(Self::at(b, 1, 1))
    }

    /// The number of columns.
    pub fn width(self) -> i64 {
        self.right.saturating_sub(self.left).max(0)
    }

    /// The number of rows.
    pub fn height(self) -> i64 {
        self.bottom.saturating_sub(self.top).max(0)
    }

    #[doc(hidden)]
    pub fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    #[doc(hidden)]
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The cell that `Rect::centred` would put on the origin.
    #[doc(hidden)]
    pub fn centre(self) -> Point {
        self.corner() + Point::new(self.width() / 2, self.height() / 2)
    }

    #[doc(hidden)]
    pub fn columns(self) -> Range<i64> {
        self.left..self.right
    }

    #[doc(hidden)]
    pub fn rows(self) -> Range<i64> {
        self.top..self.bottom
    }

    /// Every cell, in reading order.
    #[doc(hidden)]
    pub fn cells(self) -> impl Iterator<Item = Point> {
        self.rows()
            .flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    #[doc(hidden)]
    pub fn contains(self, cell: Point) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    /// The bottom-right cell.
    #[doc(hidden)]
    pub fn last(self) -> Point {
        Point::new(self.right - 1, self.bottom - 1)
    }

    /// The cell of this rectangle that is nearest to `cell`.
    #[doc(hidden)]
    pub fn nearest(self, cell: Point) -> Point {
        Point::new(
            cell.x.min(self.right - 1).max(self.left),
            cell.y.min(self.bottom - 1).max(self.top),
        )
    }

    /// The shortest move that brings this rectangle inside `outer`, as far as it can be.
    #[doc(hidden)]
    pub fn way_into(self, outer: Self) -> Point {
        let way = |low: i64, high: i64| low.max(high.min(0));
        Point::new(
            way(outer.left - self.left, outer.right - self.right),
            way(outer.top - self.top, outer.bottom - self.bottom),
        )
    }

    #[doc(hidden)]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[doc(hidden)]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// This rectangle, which must not be empty, turned about the origin of the square lattice.
    pub(crate) fn turned(self, turn: Turn) -> Self {
        let [a, b] = [self.corner(), self.last()].map(|cell| Lattice::Square.turned(cell, turn));
        Self::between(a, b)
    }

    #[doc(hidden)]
    pub fn moved(self, by: Point) -> Self {
        Self::at(self.corner() + by, self.width(), self.height())
    }

    #[doc(hidden)]
    pub fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// The squares of `2^level` cells a side that this rectangle touches.
    #[doc(hidden)]
    pub fn in_blocks(self, level: u32) -> Self {
        Self {
            left: self.left >> level,
            top: self.top >> level,
            right: ((self.right - 1) >> level) + 1,
            bottom: ((self.bottom - 1) >> level) + 1,
        }
    }
}
