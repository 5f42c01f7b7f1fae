//! What the two ways of stepping the plane cost. Work is counted, not timed, so the same job always
//! goes the same way.

use crate::engine::kernel::{Circuits, SmallTile};

/// The costs of the units of work, in rough nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct CostModel {
    /// A node whose future HashLife works out.
    pub node: f64,
    /// A pass over one small tile.
    pub small_tile: f64,
    /// Moving one small tile's cells from the tree into the sparse tiles, or back.
    pub transfer: f64,
}

impl CostModel {
    pub(super) fn under(circuits: &Circuits) -> Self {
        Self {
            // When the choice of method matters, most nodes are of the lowest level.
            node: if circuits.is_cheap() {
                400.0 + 14.0 * circuits.window_cost()
            } else {
                300.0 + 2.0 * circuits.window_cost()
            },
            small_tile: 120.0 + 8.0 * circuits.window_cost(),
            transfer: 500.0,
        }
    }

    /// The cost of one generation in sparse tiles, when `left` generations are asked for.
    pub(super) fn of_sparse(self, size: SparseSize, left: u64) -> f64 {
        let depth = left.min(SmallTile::MARGIN as u64);
        self.small_tile * (size.awake + 1) as f64 / depth as f64
            + self.transfer * size.small_tiles as f64 / left as f64
    }

    /// The cost of starting a sparse run and ending it.
    pub(super) fn transfer_cost(self, small_tiles: usize) -> f64 {
        small_tiles as f64 * (2.0 * self.transfer + self.small_tile)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SparseSize {
    pub small_tiles: usize,
    pub awake: usize,
}
