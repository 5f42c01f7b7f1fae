//! Conway's Game of Life, exact and fast.
//!
//! ```
//! use gameolife::{Shape, World, read_pattern};
//!
//! let glider = read_pattern(b"bo$2bo$3o!")?.pattern;
//! let mut world = World::from_pattern(&glider, Shape::rectangle(60, 40)?)?;
//! world.advance(4);
//! assert_eq!(world.population(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod cli;
mod engine;
mod formats;
mod game;
mod model;
mod output;
mod view;

pub use cli::main;
pub use engine::{Ending, LoopDetector, World};
pub use formats::{ReadError, Reading, read_pattern, write_cells, write_macrocell, write_rle};
pub use model::{Notes, Pattern, Point, Rect, Rule, RuleError, Shape, ShapeError};
