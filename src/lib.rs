//! Conway's Game of Life, exact and fast, on square and hexagonal boards.
//!
//! A [`World`] is a bounded board with a [`Rule`] and a [`Shape`]. [`read_pattern`] and
//! [`write_rle`] turn files into a [`Pattern`] and back, and [`World::find_ending`] finds the loop
//! in which a board's life ends. Coordinates are Golly's: (0, 0) is the middle of the board.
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

// Much of the game is asked for by the window alone. The build that has it finds what is really dead.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "window")]
mod app;
#[doc(hidden)]
pub mod bench;
mod cli;
mod controller;
mod devices;
mod engine;
mod files;
mod formats;
#[cfg(test)]
mod fuzz;
mod game;
mod model;
mod render;

pub use analysis::{Ending, LoopDetector};
pub use cli::main;
pub use engine::World;
pub use formats::{ReadError, Reading, read_pattern, write_cells, write_macrocell, write_rle};
pub use model::{Notes, Pattern, Point, Rect, Rule, RuleError, Shape, ShapeError};

/// The examples of the manual's page run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualPage;
