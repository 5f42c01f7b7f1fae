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

#[cfg(feature = "window")]
mod app;
#[doc(hidden)]
pub mod bench;
mod cli;
mod controller;
mod devices;
mod files;
#[cfg(test)]
mod fuzz;
mod game;

pub use cli::main;
#[doc(inline)]
pub use gameolife_core::{
    Ending, LoopDetector, Notes, Pattern, Point, ReadError, Reading, Rect, Rule, RuleError, Shape,
    ShapeError, World, read_pattern, write_cells, write_macrocell, write_rle,
};
use gameolife_core::{analysis, engine, formats, model, render};

/// The examples of the manual's page run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualPage;
