//! Plain values that every other layer shares.

mod bitmap;
mod cells;
mod edges;
mod geometry;
mod pattern;
mod rows;
mod rule;
mod shape;
mod tree;
mod word;
mod wording;

pub(crate) use bitmap::{Bitmap, low_bits, span_mask};
pub(crate) use cells::{Cells, CellsBuilder};
pub(crate) use edges::Edges;
pub(crate) use geometry::{Lattice, Turn};
pub use geometry::{Point, Rect};
pub use pattern::{Notes, Pattern};
pub(crate) use rule::{Neighbourhood, PRESETS as RULE_PRESETS, RuleAndShape, RuleChoice};
pub use rule::{Rule, RuleError};
pub(crate) use shape::ShapeFault;
pub use shape::{Shape, ShapeError};
pub(crate) use tree::{
    Check, Extra, Forest, HIGHEST_LEVEL, Id, LEAF_LEVEL, Leaf, Planter, Populations, Quarters,
    Square, UNCHECKED,
};
pub(crate) use word::{Run, Word};
pub(crate) use wording::{counted, excerpt, grouped};

/// Coordinates and generations stay within this, so that sums of a few of them cannot overflow.
pub(crate) const REACH: i64 = 1 << 60;
