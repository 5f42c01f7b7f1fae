//! Where cells can be: on the plane, on an endless strip, or on a bounded board.

use std::fmt;

use super::shape::ShapeFault;
use super::{Cells, Edges, Point, REACH, Rect, Rule, Shape, ShapeError, grouped};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    #[default]
    Plane,
    Strip(Strip),
    Bounded(Shape),
}

/// A board that is endless in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    /// Either the width or the height is 0, as in Golly's notation.
    pub size: Point,
    /// Whether its two edges are joined into a tube.
    pub is_tube: bool,
}

impl Strip {
    pub(crate) fn breadth(self) -> i64 {
        self.size.x + self.size.y
    }

    fn edges(self) -> Edges {
        if self.is_tube {
            Edges::TORUS
        } else {
            Edges::Dead
        }
    }
}

impl Space {
    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Bounded(shape) => Some(shape),
            _ => None,
        }
    }

    /// The rectangle around all its cells. An endless side goes to the limit for coordinates.
    pub const fn bounds(self) -> Rect {
        const fn side(size: i64) -> i64 {
            if size == 0 { 2 * REACH } else { size }
        }
        match self {
            Self::Plane => Rect::centred(side(0), side(0)),
            Self::Strip(Strip { size, .. }) => Rect::centred(side(size.x), side(size.y)),
            Self::Bounded(shape) => shape.bounds(),
        }
    }

    pub fn contains(self, cell: Point) -> bool {
        self.bounds().contains(cell) && self.shape().is_none_or(|shape| shape.contains(cell))
    }

    /// Whether there is room for all of `cells`.
    pub(crate) fn holds(self, cells: &Cells) -> bool {
        match self {
            Self::Bounded(shape) => shape.holds(cells),
            _ => cells
                .bounds()
                .is_none_or(|area| area.intersection(self.bounds()) == area),
        }
    }

    /// The cell that is seen at `cell`, across an edge if need be.
    pub fn seen_at(self, cell: Point) -> Option<Point> {
        let edges = match self {
            Self::Plane => Edges::Dead,
            Self::Strip(strip) => strip.edges(),
            Self::Bounded(shape) if shape.hexagon_side().is_some() => {
                return shape.contains(cell).then_some(cell);
            }
            Self::Bounded(shape) => shape.edges(),
        };
        let bounds = self.bounds();
        if bounds.contains(cell) {
            return Some(cell);
        }
        let seen = edges.cell_seen_at(cell - bounds.corner(), bounds.width(), bounds.height())?;
        Some(seen + bounds.corner())
    }

    /// Reads what follows the colon of a rule, such as `P60,40`.
    pub fn from_suffix(suffix: &str) -> Result<Self, ShapeError> {
        let parsed = Edges::parse(suffix).map_err(|cause| ShapeError(ShapeFault::Edges(cause)))?;
        match parsed {
            (Edges::Dead, 0, 0) => Ok(Self::Plane),
            (edges @ (Edges::Dead | Edges::Torus { .. }), width, height)
                if width.min(height) == 0 =>
            {
                if width.max(height) > REACH as u64 / 2 {
                    return Err(ShapeError(ShapeFault::StripTooBroad));
                }
                Ok(Self::Strip(Strip {
                    size: Point::new(width as i64, height as i64),
                    is_tube: edges != Edges::Dead,
                }))
            }
            (edges, width, height) => Shape::with_edges(width, height, edges).map(Self::Bounded),
        }
    }

    /// The inverse of `from_suffix`.
    pub fn suffix(self) -> String {
        match self {
            Self::Plane => "T0,0".to_owned(),
            Self::Strip(strip) => strip
                .edges()
                .suffix(strip.size.x as u64, strip.size.y as u64),
            Self::Bounded(shape) => shape.suffix(),
        }
    }

    /// This space, or the nearest one on which `rule` can run. As in Golly, a side that is shorter than
    /// twice the range of Larger than Life is made that long.
    pub(crate) fn fitted_to(self, rule: Rule) -> Result<Self, ShapeError> {
        let range = rule.range();
        let (width, height, edges) = match self {
            _ if !rule.is_ranged() => return Ok(self),
            Self::Plane => return Ok(self),
            Self::Strip(strip) => (strip.size.x, strip.size.y, strip.edges()),
            Self::Bounded(shape) => match shape.hexagon_side() {
                Some(side) => {
                    return Ok(Shape::hexagon((range as u64 + 1).max(side.into()))?.into());
                }
                None => (shape.width().into(), shape.height().into(), shape.edges()),
            },
        };
        if !matches!(edges, Edges::Dead | Edges::Torus { .. }) {
            return Err(ShapeError(ShapeFault::TwistedWithRange));
        }
        let [width, height] = [width, height].map(|side| side.max(2 * range) as u64);
        Shape::with_edges(width, height, edges).map(Self::Bounded)
    }
}

impl From<Shape> for Space {
    fn from(shape: Shape) -> Self {
        Self::Bounded(shape)
    }
}

/// `None` stands for the plane.
impl From<Option<Shape>> for Space {
    fn from(shape: Option<Shape>) -> Self {
        shape.map_or(Self::Plane, Self::Bounded)
    }
}

/// Writes the name that the status bar shows.
impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => f.write_str("unbounded"),
            Self::Strip(strip) => write!(
                f,
                "endless {} {} {}",
                if strip.is_tube { "tube" } else { "strip" },
                grouped(strip.breadth()),
                if strip.size.x == 0 { "high" } else { "wide" }
            ),
            Self::Bounded(shape) => shape.fmt(f),
        }
    }
}
