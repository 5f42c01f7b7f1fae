//! Fills a halo where it reaches over an edge that is joined to another. The kernel then steps it
//! like any other cells.

use super::World;
use crate::model::{Edges, Point, low_bits};

impl World {
    /// The most generations that one halo is good for. Beyond a twist the cells are mirrored, and
    /// the corners do not lie flat, so there it must be fetched anew for each.
    pub(super) fn deepest_pass(&self) -> u64 {
        match self.shape.edges() {
            Edges::Dead | Edges::Torus { .. } => super::pass::DEEPEST,
            _ => 1,
        }
    }

    /// Adds to `lanes`, which hold row `v` from column `left` on, the cells that are off the board.
    pub(super) fn add_joined_cells(&self, lanes: &mut [u32], left: i64, v: i64) {
        let width = i64::from(self.shape.width());
        let height = i64::from(self.shape.height());
        let edges = self.shape.edges();
        let reach = self.deepest_pass() as i64;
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
                // On a torus, a whole stretch of cells keeps its order.
                let length = reach.min(end - u).min(32 - bit).min(width - seen.x);
                lanes[lane as usize] |=
                    ((self.tiles.word_at(seen.x, seen.y) & low_bits(length)) as u32) << bit;
                u += length;
            }
        }
    }
}
