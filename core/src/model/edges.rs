//! What lies just outside a rectangular board, and Golly's notation for it.

use std::mem::discriminant;

use super::Point;

/// What is wrong with the text after a rule's colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EdgesError {
    #[error("a board is written like :P60,40 or :T60,40")]
    Spelling,
    #[error("the kind of board is P, T, K, C or S")]
    UnknownKind,
    #[error("an endless strip (a size of 0) cannot be shifted")]
    ShiftedStrip,
    #[error("only a Klein bottle has a twist (*)")]
    Twist,
    #[error("only a torus or a Klein bottle has a shift")]
    Shift,
    #[error("only one pair of edges can be shifted or twisted")]
    BothPairs,
    #[error("a Klein bottle is shifted on its twisted edge only")]
    ShiftOnStraightEdge,
    #[error("a sphere is square, and written like :S40")]
    SphereWithTwoSides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Dead,
    /// Going down over the edge shifts a cell by `shift.x`, going right by `shift.y`. At least one
    /// of the two is 0.
    Torus {
        shift: Point,
    },
    /// One pair of edges is joined with a twist: top and bottom, or else left and right.
    Klein {
        twists_top: bool,
        shifted: bool,
    },
    CrossSurface,
    /// The top edge is joined to the left, and the bottom to the right. The board is square.
    Sphere,
}

impl Edges {
    pub const TORUS: Self = Self::Torus {
        shift: Point::new(0, 0),
    };
    pub const KINDS: [Self; 5] = [
        Self::Dead,
        Self::TORUS,
        Self::Klein {
            twists_top: true,
            shifted: false,
        },
        Self::CrossSurface,
        Self::Sphere,
    ];

    /// The one of `KINDS` that these edges are, whatever their shift or the side of their twist.
    pub fn kind(self) -> Self {
        let is_same_kind = |kind: &Self| discriminant(kind) == discriminant(&self);
        Self::KINDS.into_iter().find(is_same_kind).unwrap_or(self)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead edges",
            Self::Torus { .. } => "torus",
            Self::Klein { .. } => "Klein bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        }
    }

    /// The cell that is seen at `outside`, on a board of `width` by `height`; both count from the
    /// top-left cell. A torus repeats for ever, but the other edges are defined only one step from the
    /// board.
    pub(crate) fn cell_seen_at(self, outside: Point, width: i64, height: i64) -> Option<Point> {
        let Point { x: u, y: v } = outside;
        let is_beside = !(0..width).contains(&u);
        let is_beyond = !(0..height).contains(&v);
        let (u, v) = match self {
            Self::Dead => return None,
            Self::Torus { shift } => (u + laps(v, height) * shift.x, v + laps(u, width) * shift.y),
            Self::Klein {
                twists_top: true,
                shifted,
            } if is_beyond => (width - 1 - i64::from(shifted) - u, v),
            Self::Klein {
                twists_top: false,
                shifted,
            } if is_beside => (u, height - 1 - i64::from(shifted) - v),
            Self::Klein { .. } => (u, v),
            Self::CrossSurface | Self::Sphere if is_beside && is_beyond => {
                (u.clamp(0, width - 1), v.clamp(0, height - 1))
            }
            Self::CrossSurface if is_beyond => (width - 1 - u, v),
            Self::CrossSurface => (u, height - 1 - v),
            Self::Sphere => (v.clamp(0, width - 1), u.clamp(0, height - 1)),
        };
        Some(Point::new(
            u - laps(u, width) * width,
            v - laps(v, height) * height,
        ))
    }

    /// Reads what follows the colon of a rule, such as `T60+1,40`: the edges, width and height.
    /// A side of 0 is endless.
    pub(super) fn parse(suffix: &str) -> Result<(Self, u64, u64), EdgesError> {
        let suffix = suffix.replace(char::is_whitespace, "").to_ascii_uppercase();
        let (letter, sides) = suffix.split_at_checked(1).unwrap_or_default();
        let side = |text| Side::parse(text).ok_or(EdgesError::Spelling);
        let (across, other) = match sides.split_once(',') {
            Some((across, down)) => (side(across)?, Some(side(down)?)),
            None => (side(sides)?, None),
        };
        let down = other.unwrap_or(Side {
            size: across.size,
            twisted: false,
            shift: None,
        });
        let shifts = usize::from(across.shift.is_some()) + usize::from(down.shift.is_some());
        let twists = usize::from(across.twisted) + usize::from(down.twisted);
        let (twisted, straight) = if across.twisted {
            (across, down)
        } else {
            (down, across)
        };
        let edges = match letter {
            "P" | "T" if across.size == 0 && down.size == 0 => Self::Dead,
            "T" if shifts > 0 && (across.size == 0 || down.size == 0) => {
                return Err(EdgesError::ShiftedStrip);
            }
            "P" | "T" | "C" | "S" if twists > 0 => {
                return Err(EdgesError::Twist);
            }
            "P" | "C" | "S" if shifts > 0 => {
                return Err(EdgesError::Shift);
            }
            "T" | "K" if shifts > 1 || twists > 1 => {
                return Err(EdgesError::BothPairs);
            }
            "K" if straight.shift.is_some() => {
                return Err(EdgesError::ShiftOnStraightEdge);
            }
            "S" if other.is_some() => return Err(EdgesError::SphereWithTwoSides),
            "P" => Self::Dead,
            "T" => Self::Torus {
                shift: Point::new(across.reduced_shift(), down.reduced_shift()),
            },
            "K" => Self::Klein {
                twists_top: across.twisted,
                shifted: twisted.reduced_shift() != 0 && twisted.size % 2 == 0,
            },
            "C" => Self::CrossSurface,
            "S" => Self::Sphere,
            _ => return Err(EdgesError::UnknownKind),
        };
        Ok((edges, across.size, down.size))
    }

    /// The inverse of `parse`.
    pub(super) fn suffix(self, width: u64, height: u64) -> String {
        let plus = |shift: i64| {
            if shift == 0 {
                String::new()
            } else {
                format!("{shift:+}")
            }
        };
        match self {
            Self::Dead => format!("P{width},{height}"),
            Self::Torus { shift } => format!("T{width}{},{height}{}", plus(shift.x), plus(shift.y)),
            Self::Klein {
                twists_top: true,
                shifted,
            } => format!("K{width}*{},{height}", plus(shifted.into())),
            Self::Klein {
                twists_top: false,
                shifted,
            } => format!("K{width},{height}*{}", plus(shifted.into())),
            Self::CrossSurface => format!("C{width},{height}"),
            Self::Sphere => format!("S{width}"),
        }
    }
}

/// `place` divided by `side`, rounded down. Dividing is slow, and seldom needed.
fn laps(place: i64, side: i64) -> i64 {
    if (-side..2 * side).contains(&place) {
        i64::from(place >= side) - i64::from(place < 0)
    } else {
        place.div_euclid(side)
    }
}

/// One side in a board's notation, such as `60*+1`: its size, twist and shift.
#[derive(Clone, Copy)]
struct Side {
    size: u64,
    twisted: bool,
    shift: Option<i64>,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = if shift.is_empty() {
            None
        } else {
            Some(shift.parse().ok()?)
        };
        Some(Self {
            size: size.strip_suffix('*').unwrap_or(size).parse().ok()?,
            twisted: size.ends_with('*'),
            shift,
        })
    }

    fn reduced_shift(self) -> i64 {
        self.shift.unwrap_or(0) % self.size.clamp(1, i64::MAX as u64) as i64
    }
}
