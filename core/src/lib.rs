//! Conway's Game of Life, exact and fast, on square and hexagonal boards.

// The `gameolife` crate is built on these five. They are no part of the library's promise.
#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod render;

pub use analysis::{Ending, LoopDetector};
pub use engine::World;
pub use formats::{ReadError, Reading, read_pattern, write_cells, write_macrocell, write_rle};
pub use model::{Notes, Pattern, Point, Rect, Rule, RuleError, Shape, ShapeError};
