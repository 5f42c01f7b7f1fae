//! Advances one tile by several generations while it is in the cache.
//!
//! The tile is copied, with a halo of its surroundings, into a workspace. What is wrong at the
//! workspace's rim creeps inwards by one cell a generation, so it never reaches the tile.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Simd, SimdBase};

use super::World;
use super::tiles::{Extent, Tile};
use crate::engine::kernel::{Circuit, Kernel, Sweep, Trio};
use crate::model::{Edges, span_mask};

/// The most generations in one pass: the halo is one 32-bit lane wide.
pub(super) const DEEPEST: u64 = 32;

/// Rows swept together, few enough to stay in the first-level cache.
const BAND_ROWS: usize = 32;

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
    /// The rows of the board that the workspace holds.
    rows: Range<i64>,
    /// Lanes from one row to the next.
    stride: usize,
}

impl Layout {
    /// Room before and after the rows, for vector loads that reach one lane beyond them.
    const PADDING: usize = Kernel::MOST_LANES;

    fn row(&self, v: i64) -> usize {
        Self::PADDING + (v - self.rows.start) as usize * self.stride
    }

    fn len(&self) -> usize {
        self.row(self.rows.end).next_multiple_of(Self::PADDING) + Self::PADDING
    }

    fn used_lanes(&self) -> usize {
        2 * self.extent.words.len() + 2
    }

    /// The column of the first cell of the halo.
    fn left(&self) -> i64 {
        64 * self.extent.words.start as i64 - 32
    }
}

/// Tile `index` of `world`, `depth` generations on.
pub(super) fn advance_tile(world: &World, index: usize, depth: u64) -> Option<Arc<Tile>> {
    let extent = world.tiles.extent(index);
    let (depth, height) = (depth as i64, i64::from(world.shape.height()));
    let (top, bottom) = (extent.rows.start as i64, extent.rows.end as i64);
    let is_joined = world.shape.edges() != Edges::Dead;
    // Beyond a dead edge nothing is computed, and one row of dead cells is all that is read.
    let computed = if is_joined { -depth..height + depth } else { 0..height };
    let layout = Layout {
        rows: (top - depth).max(computed.start - 1)..(bottom + depth).min(computed.end + 1),
        stride: (2 * extent.words.len() + 2).next_multiple_of(world.kernel.lanes()),
        extent,
    };
    MEMORY.with_borrow_mut(|Memory { lanes, fence }| {
        let (mut now, mut next) = two_workspaces(lanes, layout.len());
        load(world, &layout, now);
        for rim in [layout.rows.start, layout.rows.end - 1] {
            next[layout.row(rim)..][..layout.stride].fill(0);
        }
        fence.clear();
        if is_joined {
            for v in layout.rows.clone() {
                world.add_joined_cells(&mut now[layout.row(v)..][..layout.used_lanes()], layout.left(), v);
            }
        } else {
            build_fence(world, &layout, fence);
        }
        for (generation, remaining) in (world.generation..).zip((0..depth).rev()) {
            let lanes =
                layout.row((top - remaining).max(computed.start))..layout.row((bottom + remaining).min(computed.end));
            world.kernel.run(generation, Generation { now, next, lanes, stride: layout.stride });
            for post in fence.iter() {
                next[post.lane] &= post.keep;
            }
            std::mem::swap(&mut now, &mut next);
        }
        store(world, &layout, now)
    })
}

/// Two slices of `len` lanes, each starting on a cache line.
fn two_workspaces(lanes: &mut Vec<u32>, len: usize) -> (&mut [u32], &mut [u32]) {
    let needed = 2 * len + Layout::PADDING;
    if lanes.len() < needed {
        lanes.resize(needed, 0);
    }
    let skip = lanes.as_ptr().align_offset(64).min(Layout::PADDING);
    lanes[skip..][..2 * len].split_at_mut(len)
}

fn load(world: &World, layout: &Layout, workspace: &mut [u32]) {
    let words = &layout.extent.words;
    for v in layout.rows.clone() {
        let row = &mut workspace[layout.row(v)..][..layout.used_lanes()];
        if !(0..i64::from(world.shape.height())).contains(&v) {
            row.fill(0);
            continue;
        }
        row[0] = (world.tiles.word_at(64 * (words.start as i64 - 1), v) >> 32) as u32;
        row[2 * words.len() + 1] = world.tiles.word_at(64 * words.end as i64, v) as u32;
        for (lanes, &word) in row[1..].chunks_exact_mut(2).zip(world.tiles.piece(v as usize, words.start)) {
            lanes.copy_from_slice(&[word as u32, (word >> 32) as u32]);
        }
    }
}

fn build_fence(world: &World, layout: &Layout, fence: &mut Vec<Post>) {
    for v in layout.rows.start + 1..layout.rows.end - 1 {
        let span = world.local_span(v);
        // The rows of a hexagon are staggered, so the next row reaches one cell further.
        let reach = if world.shape.hexagon_side().is_some() { 2 } else { 1 };
        for beyond in (span.start - reach..span.start).chain(span.end..span.end + reach) {
            let column = beyond - layout.left();
            if (0..32 * layout.stride as i64).contains(&column) {
                fence.push(Post { lane: layout.row(v) + column as usize / 32, keep: !(1 << (column % 32)) });
            }
        }
    }
}

fn store(world: &World, layout: &Layout, workspace: &[u32]) -> Option<Arc<Tile>> {
    let Extent { words, rows } = &layout.extent;
    let columns = 64 * words.start as i64..64 * words.end as i64;
    let mut tile = Vec::with_capacity(words.len() * rows.len());
    for v in rows.start as i64..rows.end as i64 {
        let start = tile.len();
        let lanes = workspace[layout.row(v) + 1..][..2 * words.len()].chunks_exact(2);
        tile.extend(lanes.map(|pair| u64::from(pair[0]) | u64::from(pair[1]) << 32));
        let span = world.local_span(v);
        if span.start > columns.start || span.end < columns.end {
            for (word, u) in tile[start..].iter_mut().zip(columns.clone().step_by(64)) {
                *word &= span_mask(u, &span);
            }
        }
    }
    Tile::of(tile)
}

/// One generation of the rows that make up `lanes`.
struct Generation<'a> {
    now: &'a [u32],
    next: &'a mut [u32],
    lanes: Range<usize>,
    stride: usize,
}

impl Sweep for Generation<'_> {
    /// Walks down each column of vectors, so that the sums of the last two rows stay in registers.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        let Self { now, next, lanes, stride } = self;
        let width = S::u32s::LEN;
        for band in lanes.clone().step_by(BAND_ROWS * stride) {
            let end = lanes.end.min(band + BAND_ROWS * stride);
            for first in (band..band + stride).step_by(width) {
                let mut above = trio(simd, now, first - stride);
                let mut here = trio(simd, now, first);
                let mut lane = first;
                while lane < end {
                    let below = trio(simd, now, lane + stride);
                    circuit.next(&above, &here, &below).store_slice(&mut next[lane..lane + width]);
                    (above, here) = (here, below);
                    lane += stride;
                }
            }
        }
    }
}

#[inline(always)]
fn trio<S: Simd>(simd: S, workspace: &[u32], lane: usize) -> Trio<S::u32s> {
    let width = S::u32s::LEN;
    let lanes = &workspace[lane - 1..lane + width + 1];
    let before = S::u32s::from_slice(simd, &lanes[..width]);
    let centre = S::u32s::from_slice(simd, &lanes[1..width + 1]);
    let after = S::u32s::from_slice(simd, &lanes[2..]);
    Trio::new((centre << 1) | (before >> 31), centre, (centre >> 1) | (after << 31))
}
