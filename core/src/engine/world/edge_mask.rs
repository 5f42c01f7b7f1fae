//! Keeps life in a workspace from crossing a dead edge.

use std::ops::Range;

use super::World;
use super::layout::Layout;
use super::quarters;

#[derive(Default)]
pub(super) struct EdgeMask {
    lanes_beyond: Vec<EdgeLane>,
    /// How many of `lanes_beyond` come before each row of the workspace.
    before: Vec<usize>,
}

/// A lane that holds a cell just beyond a dead edge, which must be cleared in every generation.
struct EdgeLane {
    lane: usize,
    keep: u32,
}

impl EdgeMask {
    pub(super) fn build(&mut self, world: &World, layout: &Layout, depth: u64, is_dealt: bool) {
        self.lanes_beyond.clear();
        self.before.clear();
        // A single generation needs no mask, since what crosses in the last generation is not stored.
        if world.is_joined() || depth == 1 {
            return;
        }
        // The rows of a hexagon are staggered, so the next row reaches one cell further.
        let reach = if world.shape.hexagon_side().is_some() {
            2
        } else {
            1
        };
        let columns = 0..32 * layout.used_lanes() as i64;
        for v in layout.rows.clone() {
            self.before.push(self.lanes_beyond.len());
            let span = world.local_span(v);
            for step in 0..reach {
                for column in
                    [span.start - 1 - step, span.end + step].map(|beyond| beyond - layout.left())
                {
                    if columns.contains(&column) {
                        let column = column as usize;
                        let place = if is_dealt {
                            quarters::place_of(column)
                        } else {
                            column
                        };
                        self.lanes_beyond.push(EdgeLane {
                            lane: layout.row(v) + place / 32,
                            keep: !(1 << (place % 32)),
                        });
                    }
                }
            }
        }
        self.before.push(self.lanes_beyond.len());
    }

    /// Clears the cells beyond the edge in `rows`, which count from the first row of the workspace.
    pub(super) fn clear_beyond(&self, rows: Range<i64>, workspace: &mut [u32]) {
        if self.lanes_beyond.is_empty() {
            return;
        }
        for edge_lane in
            &self.lanes_beyond[self.before[rows.start as usize]..self.before[rows.end as usize]]
        {
            workspace[edge_lane.lane] &= edge_lane.keep;
        }
    }
}
