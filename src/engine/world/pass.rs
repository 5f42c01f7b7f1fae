//! Advances one tile by several generations while it is in the cache.
//!
//! The tile is copied, with a halo of its surroundings, into a workspace. What is wrong at the
//! workspace's rim creeps inwards by one cell a generation, so it never reaches the tile.

use std::cell::RefCell;
use std::ops::Range;

use super::World;
use super::activity::Forecast;
use super::sweep::{Generation, ROWS_AT_ONCE, STRIDE};
use super::tiles::{Extent, Slot};
use crate::model::{Edges, span_mask};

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
struct Layout {
    extent: Extent,
    /// The rows of the board that are computed. Those before and after are taken as dead.
    rows: Range<i64>,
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

/// Tile `index` of `world`, `depth` generations on. `spare` gives memory for so many words.
pub(super) fn advance_tile(
    world: &World,
    index: usize,
    depth: u64,
    forecast: Forecast,
    spare: impl FnOnce(usize) -> Vec<u64>,
) -> Slot {
    let old = world.tiles.slot(index);
    let rows = match forecast {
        Forecast::Unchanged => return old.after_pass(depth, old.tile.clone()),
        Forecast::Rows(rows) => rows,
    };
    let layout = Layout {
        extent: world.tiles.extent(index),
        rows,
    };
    let top = layout.extent.rows.start as i64;
    let bottom = layout.extent.rows.end as i64;
    let words = MEMORY.with_borrow_mut(|Memory { lanes, fence }| {
        let (mut now, mut next) = two_workspaces(lanes, layout.len());
        if !load(world, &layout, now) {
            return None;
        }
        layout.lanes_of(next, layout.rows.start - 1).fill(0);
        build_fence(world, &layout, fence);
        for (generation, remaining) in (world.generation..).zip((0..depth as i64).rev()) {
            let rows =
                (top - remaining).max(layout.rows.start)..(bottom + remaining).min(layout.rows.end);
            let sweep = Generation {
                now,
                next,
                lanes: layout.row(rows.start)..layout.row(rows.end),
                width: layout.used_lanes(),
            };
            world.kernel.run(generation, sweep);
            layout.lanes_of(next, rows.end).fill(0);
            for post in fence.iter() {
                next[post.lane] &= post.keep;
            }
            std::mem::swap(&mut now, &mut next);
        }
        Some(store(
            world,
            &layout,
            now,
            spare(layout.extent.words.len() * layout.extent.rows.len()),
        ))
    });
    old.after_pass(depth, words.and_then(|words| old.tile_of(words)))
}

/// Two slices of `len` lanes, each starting on a cache line.
fn two_workspaces(lanes: &mut Vec<u32>, len: usize) -> (&mut [u32], &mut [u32]) {
    // The processor takes a load for a store's twin when they are a multiple of 4 KiB apart.
    let len = len.next_multiple_of(1024) + 512;
    if lanes.len() < 2 * len + STRIDE {
        lanes.resize(2 * len + STRIDE, 0);
    }
    let skip = lanes.as_ptr().align_offset(64).min(STRIDE);
    lanes[skip..][..2 * len].split_at_mut(len)
}

/// Returns whether any cell lives in what was loaded.
fn load(world: &World, layout: &Layout, workspace: &mut [u32]) -> bool {
    let words = &layout.extent.words;
    let mut has_life = false;
    for rim in [layout.rows.start - 1, layout.rows.end] {
        layout.lanes_of(workspace, rim).fill(0);
    }
    for v in layout.rows.clone() {
        let row = layout.lanes_of(workspace, v);
        if (0..i64::from(world.shape.height())).contains(&v) {
            let word = |word: Option<usize>| {
                word.filter(|&word| word < world.tiles.row_words())
                    .map_or(0, |word| world.tiles.piece(v as usize, word)[0])
            };
            row[0] = (word(words.start.checked_sub(1)) >> 32) as u32;
            row[2 * words.len() + 1] = word(Some(words.end)) as u32;
            for (lanes, &word) in row[1..]
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(world.tiles.piece(v as usize, words.start))
            {
                *lanes = [word as u32, (word >> 32) as u32];
            }
        } else {
            row.fill(0);
        }
        if world.shape.edges() != Edges::Dead {
            world.add_joined_cells(row, layout.left(), v);
        }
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

fn store(world: &World, layout: &Layout, workspace: &[u32], mut tile: Vec<u64>) -> Vec<u64> {
    let Extent { words, rows } = &layout.extent;
    let columns = 64 * words.start as i64..64 * words.end as i64;
    tile.clear();

    for v in rows.start as i64..rows.end as i64 {
        let start = tile.len();
        if !layout.rows.contains(&v) {
            tile.resize(start + words.len(), 0);
            continue;
        }
        let lanes = workspace[layout.row(v) + 1..][..2 * words.len()]
            .as_chunks()
            .0;
        tile.extend(
            lanes
                .iter()
                .map(|&[low, high]| u64::from(low) | u64::from(high) << 32),
        );
        let span = world.local_span(v);
        if span.start > columns.start || span.end < columns.end {
            let outside = tile[start..]
                .iter_mut()
                .zip(columns.clone().step_by(64))
                .filter(|&(_, u)| u < span.start || u + 64 > span.end);
            for (word, u) in outside {
                *word &= span_mask(u, &span);
            }
        }
    }

    tile
}
