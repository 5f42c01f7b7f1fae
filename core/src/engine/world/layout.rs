//! Where the cells of a tile and its halo lie in a workspace.

use std::ops::Range;

use super::sweep::STRIDE;
use super::tiles::Extent;

pub(super) struct Layout {
    pub extent: Extent,
    /// The rows of the board that are computed. Those before and after are taken as dead.
    pub rows: Range<i64>,
}

impl Layout {
    /// The first lane of row `v`. Before the rows come a dead one, and room for loads that reach one
    /// lane further back.
    pub(super) fn row(&self, v: i64) -> usize {
        (v - self.rows.start + 2) as usize * STRIDE
    }

    /// The lanes in a layer. After the rows come a dead one, and room for loads that reach further on.
    pub(super) fn len(&self) -> usize {
        self.row(self.rows.end) + 3 * STRIDE
    }

    pub(super) fn used_lanes(&self) -> usize {
        2 * self.extent.words.len() + 2
    }

    /// The column of the first cell of the halo.
    pub(super) fn left(&self) -> i64 {
        64 * self.extent.words.start as i64 - 32
    }
}
