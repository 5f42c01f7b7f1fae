//! Runs a rule's circuit on one tile for several generations while it is in the cache.
//!
//! The tile is copied, with a halo of its surroundings, into a workspace. What is wrong at the
//! workspace's rim creeps inwards by one cell a generation, so it never reaches the tile.

use std::cell::RefCell;
use std::ops::Range;

use super::World;
use super::fence::Fence;
use super::layout::Layout;
use super::new_tiles::NewTiles;
use super::sheet::Sheet;
use super::sweep::{Generation, STRIDE};
use super::tiles::Tiles;
use crate::engine::kernel::{Circuits, Lanes, aligned};
use crate::model::{Point, Rect};

/// The most generations in one pass: the halo is one 32-bit lane wide.
pub(super) const DEEPEST: u64 = 32;

/// Rows, of all layers together, that stay in the first-level cache.
const CACHED_ROWS: usize = 96;

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

/// Kept between passes, since fresh memory would cost more than the generations.
#[derive(Default)]
struct Memory {
    lanes: Vec<u32>,
    fence: Fence,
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
        if !load(world, &world.tiles, &layout, depth, now) {
            return;
        }
        for (old, workspace) in world.upper.iter().zip(upper.chunks_mut(len)) {
            load(world, old, &layout, depth, workspace);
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
        for rim in [layout.rows.start - 1, layout.rows.end] {
            layout.lanes_of(next, rim).fill(0);
        }
        fence.build(world, &layout, depth);
        // A band goes through all generations while it is in the first-level cache. Each lags a row
        // behind the one before, which has then done what it needs.
        let band_rows = (CACHED_ROWS / (2 + world.upper.len())).next_multiple_of(8);
        let depth = depth as i64;
        for band in (layout.rows.start..layout.rows.end + depth).step_by(band_rows) {
            for step in 0..depth {
                let remaining = depth - 1 - step;
                let first = (band - step).max(top - remaining).max(layout.rows.start);
                let end = (band + band_rows as i64 - step)
                    .min(bottom + remaining)
                    .min(layout.rows.end);
                if first < end {
                    let lanes = layout.row(first)..layout.row(end);
                    circuits.run(
                        world.generation + step as u64,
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
                    fence.clear_beyond(first - layout.rows.start..end - layout.rows.start, next);
                }
                std::mem::swap(&mut now, &mut next);
            }
            if depth % 2 == 1 {
                std::mem::swap(&mut now, &mut next);
            }
        }
        if depth % 2 == 1 {
            now = next;
        }
        upper.add_dead(now);
        for workspace in std::iter::once(&*now).chain(upper.layers()) {
            tiles.store(layout.rows.clone(), |v| &workspace[layout.row(v) + 1..]);
        }
    });
}

/// Returns whether any cell lives in what was loaded.
fn load(world: &World, tiles: &Tiles, layout: &Layout, depth: u64, workspace: &mut [u32]) -> bool {
    let Range { start, end } = layout.rows;
    workspace[layout.row(start - 1)..layout.row(end + 1)].fill(0);
    let lanes = &mut workspace[layout.row(start)..layout.row(end)];
    let area = Rect::at(
        Point::new(layout.left(), start),
        32 * layout.used_lanes() as i64,
        end - start,
    );
    world.load(
        tiles,
        &mut Sheet {
            lanes,
            stride: STRIDE,
            area,
        },
        depth as i64,
    );
    lanes
        .chunks(STRIDE)
        .any(|row| row.iter().fold(0, |any, lane| any | lane) != 0)
}
