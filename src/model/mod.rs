//! Plain values that every other layer shares.

mod bitmap;
mod cells;
mod edges;
mod geometry;
mod pattern;
mod rule;
mod shape;
mod tree;
mod words;

pub(crate) use bitmap::{Bitmap, low_bits, span_mask};
pub(crate) use cells::{Cells, CellsBuilder, Word};
pub(crate) use edges::Edges;
pub(crate) use geometry::{Lattice, Turn};
pub use geometry::{Point, Rect};
pub use pattern::{Notes, Pattern};
pub(crate) use rule::{Neighbourhood, PRESETS as RULE_PRESETS, RuleAndShape};
pub use rule::{Rule, RuleError};
pub use shape::{Shape, ShapeError};
pub(crate) use tree::{
    Census, Forest, HIGHEST_LEVEL, Halt, Id, Known, LEAF_LEVEL, Leaf, Quarters, Square,
};
pub(crate) use words::{counted, excerpt, grouped};

/// Coordinates and generations stay within this, so that sums of a few of them cannot overflow.
pub(crate) const REACH: i64 = 1 << 60;
