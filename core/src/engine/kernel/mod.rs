//! A rule, ready to run on this processor.
//!
//! A rule of the nearest neighbours is a logic circuit that computes one cell in every bit of a
//! vector register. A long range is counted with running sums. Both only see which cells live, and
//! any further states follow from that. A table is looked up, a byte for each cell.

mod asymmetric;
mod bits;
mod cell_sweep;
mod circuit;
mod circuits;
mod counting;
mod isotropic;
mod leaf_sweep;
mod lookup;
mod patch;
mod ready;
mod small_tile;
mod soup_grid;
mod square;
mod square_batch;
mod sums;
mod super_cells;
mod totals;
mod upper;

pub(super) use self::cell_sweep::CellSweep;
pub(super) use self::circuit::{Circuit, Sweep, Trio};
pub(super) use self::circuits::Circuits;
pub(super) use self::leaf_sweep::{LeafSweep, Links};
pub(super) use self::patch::{Patch, aligned};
pub(super) use self::ready::Kernel;
pub(super) use self::small_tile::{Change, SmallTile, Window};
pub(crate) use self::soup_grid::{Overflow, SoupGrid};
pub(super) use self::upper::Lanes;
