//! Runs a rule's circuit on one tile for several generations while it is in the cache.
//!
//! The tile is copied, with a halo of its surroundings, into a workspace. What is wrong at the
//! workspace's rim creeps inwards by one cell a generation, so it never reaches the tile.

use std::cell::RefCell;
use std::ops::Range;

use super::World;
use super::new_tiles::NewTiles;
use super::sweep::{BAND_ROWS, Generation, ROWS_AT_ONCE, STRIDE};
use super::tiles::{Extent, Tiles};
use crate::engine::kernel::{Circuits, Lanes, aligned};
use crate::model::Edges;

/// The most generations in one pass: the halo is one 32-bit lane wide.
pub(super) const DEEPEST: u64 = 32;

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

/// Kept between passes, since fresh memory would cost more than the generations.
#[derive(Default)]
struct Memory {
    lanes: Vec<u32>,
    fence: Vec<Post>,
}

/// A lane that holds a cell just beyond a dead edge, which must be cleared in every generation.
struct Post {
    lane: usize,
    keep: u32,
}

/// Where the cells of a tile and its halo lie in a workspace.
pub(super) struct Layout {
    pub extent: Extent,
    /// The rows of the board that are computed. Those before and after are taken as dead.
    pub rows: Range<i64>,
}

impl Layout {
    /// Before the rows come a dead one, and room for loads that reach one lane further back.
    fn row(&self, v: i64) -> usize {
        (v - self.rows.start + 2) as usize * STRIDE
    }

    /// The sweep may run past the last row, and reads past that.
    fn len(&self) -> usize {
        self.row(self.rows.end) + (ROWS_AT_ONCE + 2) * STRIDE
    }

    fn used_lanes(&self) -> usize {
        2 * self.extent.words.len() + 2
    }

    /// The column of the first cell of the halo.
    fn left(&self) -> i64 {
        64 * self.extent.words.start as i64 - 32
    }

    fn lanes_of<'a>(&self, workspace: &'a mut [u32], v: i64) -> &'a mut [u32] {
        &mut workspace[self.row(v)..][..self.used_lanes()]
    }
}

/// Stores the tile as it is `depth` generations on.
pub(super) fn advance(
    world: &World,
    circuits: &Circuits,
    layout: Layout,
    depth: u64,
    tiles: &mut NewTiles,
) {
    let top = layout.extent.rows.start as i64;
    let bottom = layout.extent.rows.end as i64;
    MEMORY.with_borrow_mut(|Memory { lanes, fence }| {
        // The processor takes a load for a store's twin when they are a multiple of 4 KiB apart.
        let len = layout.len().next_multiple_of(1024) + 512;
        let marks = usize::from(world.rule.has_marks());
        let lanes = aligned(lanes, (2 + marks + world.upper.len()) * len);
        let (mut now, lanes) = lanes.split_at_mut(len);
        let (mut next, lanes) = lanes.split_at_mut(len);
        let (doomed, upper) = lanes.split_at_mut(marks * len);
        if !load(world, &world.tiles, &layout, now) {
            return;
        }
        for (old, workspace) in world.upper.iter().zip(upper.chunks_mut(len)) {
            load(world, old, &layout, workspace);
        }
        let mut upper = world.kernel.upper_layers(upper, len);
        upper.keep_live(now);
        let width = layout.used_lanes();
        let has_boundary = upper.find_boundary(&mut next[..marks * len]);
        if has_boundary {
            let lanes = layout.row(layout.rows.start)..layout.row(layout.rows.end);
            circuits.run_any_neighbour(Generation {
                now: next,
                next: doomed,
                lanes,
                width,
            });
        }
        let doomed = has_boundary.then_some(&*doomed);
        layout.lanes_of(next, layout.rows.start - 1).fill(0);
        build_fence(world, &layout, fence);
        // Further states follow band by band, while the cells are in the first-level cache.
        let at_once = if world.upper.is_empty() {
            len
        } else {
            BAND_ROWS * STRIDE
        };
        for (generation, remaining) in (world.generation..).zip((0..depth as i64).rev()) {
            let rows =
                (top - remaining).max(layout.rows.start)..(bottom + remaining).min(layout.rows.end);
            let end = layout.row(rows.end);
            for start in (layout.row(rows.start)..end).step_by(at_once) {
                let lanes = start..end.min(start + at_once);
                circuits.run(
                    generation,
                    Generation {
                        now,
                        next,
                        lanes: lanes.clone(),
                        width,
                    },
                );
                upper.follow(
                    now,
                    next,
                    doomed,
                    Lanes {
                        lanes,
                        stride: STRIDE,
                        width,
                    },
                );
            }
            layout.lanes_of(next, rows.end).fill(0);
            for post in fence.iter() {
                next[post.lane] &= post.keep;
            }
            std::mem::swap(&mut now, &mut next);
        }
        upper.add_dead(now);
        for workspace in std::iter::once(&*now).chain(upper.layers()) {
            tiles.store(layout.rows.clone(), |v| &workspace[layout.row(v) + 1..]);
        }
    });
}

/// Returns whether any cell lives in what was loaded.
fn load(world: &World, tiles: &Tiles, layout: &Layout, workspace: &mut [u32]) -> bool {
    let mut has_life = false;
    for rim in [layout.rows.start - 1, layout.rows.end] {
        layout.lanes_of(workspace, rim).fill(0);
    }
    for v in layout.rows.clone() {
        let row = layout.lanes_of(workspace, v);
        world.load_row(tiles, row, layout.left(), v);
        has_life = has_life || row.iter().fold(0, |any, lane| any | lane) != 0;
    }
    has_life
}

fn build_fence(world: &World, layout: &Layout, fence: &mut Vec<Post>) {
    fence.clear();
    // The rows of a hexagon are staggered, so the next row reaches one cell further.
    let reach = if world.shape.hexagon_side().is_some() {
        2
    } else {
        1
    };
    for v in layout
        .rows
        .clone()
        .filter(|_| world.shape.edges() == Edges::Dead)
    {
        let span = world.local_span(v);
        for step in 0..reach {
            for column in
                [span.start - 1 - step, span.end + step].map(|beyond| beyond - layout.left())
            {
                if (0..32 * layout.used_lanes() as i64).contains(&column) {
                    fence.push(Post {
                        lane: layout.row(v) + column as usize / 32,
                        keep: !(1 << (column % 32)),
                    });
                }
            }
        }
    }
}
