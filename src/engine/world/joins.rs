//! Fills a halo where it reaches over an edge that is joined to another. The kernel then steps it
//! like any other cells.

use super::World;
use super::tiles::Tiles;
use crate::model::{Edges, Point};

impl World {
    /// The most generations that one halo is good for. Beyond a twist the cells are mirrored, and
    /// the corners do not lie flat, so there it must be fetched anew for each.
    pub(super) fn deepest_pass(&self) -> u64 {
        match self.shape.edges() {
            _ if self.rule.is_ranged() => 1,
            Edges::Dead | Edges::Torus { .. } => super::workspace::DEEPEST,
            _ => 1,
        }
    }

    /// Fills `lanes` with what is seen of `tiles` in row `v`, from column `left` on.
    #[inline]
    pub(super) fn load_row(&self, tiles: &Tiles, lanes: &mut [u32], left: i64, v: i64) {
        tiles.copy_row(v, left / 32, lanes);
        if self.shape.edges() != Edges::Dead {
            self.add_joined_cells(tiles, lanes, left, v);
        }
    }

    /// Adds to `lanes`, which hold row `v` of `tiles` from column `left` on, the cells that are off
    /// the board.
    fn add_joined_cells(&self, tiles: &Tiles, lanes: &mut [u32], left: i64, v: i64) {
        let width = i64::from(self.shape.width());
        let height = i64::from(self.shape.height());
        let edges = self.shape.edges();
        let reach = self.deepest_pass() as i64 * self.rule.range();
        // On a torus, a whole stretch of cells keeps its order.
        let longest = if matches!(edges, Edges::Torus { .. }) {
            32
        } else {
            1
        };
        let spans = if (0..height).contains(&v) {
            [-reach..0, width..width + reach]
        } else {
            [-reach..width + reach, 0..0]
        };
        for span in spans {
            let mut u = span.start.max(left);
            let end = span.end.min(left + 32 * lanes.len() as i64);
            while u < end
                && let Some(seen) = edges.cell_seen_at(Point::new(u, v), width, height)
            {
                let lane = (u - left) / 32;
                let bit = (u - left) % 32;
                let length = longest.min(end - u).min(32 - bit).min(width - seen.x);
                lanes[lane as usize] |= tiles.bits_at(seen, length) << bit;
                u += length;
            }
        }
    }
}
