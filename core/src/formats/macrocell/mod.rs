//! Golly's macrocell format: a quadtree, a node a line. It is never expanded into cells.
//!
//! With two states its leaves are pictures of 8 x 8 cells. With more, it goes down to squares of
//! 2 x 2, which list their states.

mod read;
mod write;

pub(super) use self::read::read;
pub use self::write::write_macrocell;
