//! One generation of some linked tiles under a rule file. Only the cells near a change are looked up,
//! so a turmite costs a few cells in each generation.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::leaf_sweep::{Links, rows_around};
use crate::model::{Leaf, LeafStates, Point, RuleTree, bits_of};

/// The bytes from one row of a sheet to the next. A sheet is a tile with a rim of one cell.
const STRIDE: usize = 32;
/// The place in a sheet of the tile's first cell. The sheet is large enough for any 10-bit index.
const FIRST: usize = STRIDE + 8;
type Sheet = [u8; 1024];

/// A rule's tree in one list, in which a branch is the place of its node.
#[derive(Debug)]
pub(in crate::engine) struct FlatTree {
    level: Level,
    branches: Vec<u32>,
    /// For each cell that the tree tests, its place in a sheet, for the tile's first cell.
    places: Vec<usize>,
    /// All ones for each of the nine steps that is a neighbour or the cell itself.
    is_seen: [[u16; 3]; 3],
}

/// The arguments of one generation. `next` holds the generation before `now`, and is overwritten.
pub(in crate::engine) struct CellSweep<'a> {
    pub now: &'a [LeafStates],
    pub next: &'a mut [LeafStates],
    /// The cells in which `now` differs from two generations before, and the same for `next`.
    pub changed: &'a [Leaf],
    pub next_changed: &'a mut [Leaf],
    pub links: &'a [Links],
    pub awake: &'a [u32],
    /// Whether the cells that `next_changed` holds are looked up too, since `next` is not yet what
    /// the rule made of the generation before it.
    pub is_first: bool,
}

impl FlatTree {
    pub(super) fn new(level: Level, tree: &RuleTree) -> Self {
        let mut branches = Vec::new();
        for (depth, nodes) in tree.levels().iter().enumerate() {
            let (next_level, node_size) = if depth + 1 < tree.levels().len() {
                (branches.len() + nodes.len(), tree.state_count())
            } else {
                (0, 1)
            };
            branches.extend(
                nodes
                    .iter()
                    .map(|&node| next_level as u32 + node * node_size as u32),
            );
        }
        let place = |step: &Point| (FIRST as i64 + STRIDE as i64 * step.y + step.x) as usize;
        let is_seen = |x, y| u16::MAX * u16::from(tree.order().contains(&Point::new(x, y)));
        Self {
            level,
            branches,
            places: tree.order().iter().map(place).collect(),
            is_seen: [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| is_seen(x, y))),
        }
    }

    /// Runs `sweep`, and returns how many cells it has looked up.
    pub(in crate::engine) fn run(&self, sweep: CellSweep) -> usize {
        match self.places.len() {
            5 => dispatch!(self.level, simd => self.run_with::<_, 5>(simd, sweep)),
            _ => dispatch!(self.level, simd => self.run_with::<_, 9>(simd, sweep)),
        }
    }

    /// `MOST` is at least the number of cells that the tree tests.
    #[inline(always)]
    fn run_with<S: Simd, const MOST: usize>(&self, simd: S, sweep: CellSweep) -> usize {
        let depth = self.places.len();
        let places: [usize; MOST] =
            std::array::from_fn(|index| self.places[index.min(depth - 1)] % 512);
        let mut sheet: Sheet = [0; 1024];
        let mut count = 0;
        for &tile in sweep.awake {
            let (tile, links) = (tile as usize, &sweep.links[tile as usize]);
            let mut due = u16x16::splat(simd, 0);
            for (row, is_seen) in rows_around(simd, sweep.changed, links)
                .into_iter()
                .zip(self.is_seen)
            {
                for (changed, is_seen) in row.into_iter().zip(is_seen) {
                    due |= changed & is_seen;
                }
            }
            let changed = &mut sweep.next_changed[tile];
            if sweep.is_first {
                due |= u16x16::from_slice(simd, changed);
            }
            *changed = Leaf::default();
            let due: [u64; 4] = bytemuck::cast(<[u16; 16]>::from(due));
            if due == [0; 4] {
                continue;
            }
            fill(&mut sheet, sweep.now, links, due);
            let (next, mut words) = (&mut sweep.next[tile], [0_u64; 4]);
            for (quarter, (word, due)) in words.iter_mut().zip(due).enumerate() {
                count += due.count_ones() as usize;
                for bit in bits_of(due) {
                    let cell = (64 * quarter + bit) % 256;
                    let at = cell / 16 * STRIDE + cell % 16;
                    let mut node = 0;
                    for (level, place) in places.into_iter().enumerate() {
                        if MOST == 5 || level < depth {
                            node = self.branches[node + usize::from(sheet[at + place])] as usize;
                        }
                    }
                    *word |= u64::from(next[cell] != node as u8) << bit;
                    next[cell] = node as u8;
                }
            }
            *changed = bytemuck::cast(words);
        }
        count
    }
}

/// Copies a tile into `sheet`, with as much of its rim as the `due` cells see.
#[inline(always)]
fn fill(sheet: &mut Sheet, tiles: &[LeafStates], links: &Links, due: [u64; 4]) {
    const FIRST_COLUMNS: u64 = 0x0001_0001_0001_0001;
    let tile = |side: usize| &tiles[links[side] as usize];
    let (north, own, south) = (tile(1), tile(4), tile(7));
    sheet[FIRST - STRIDE..][..16].copy_from_slice(&north[240..]);
    for row in 0..16 {
        sheet[FIRST + row * STRIDE..][..16].copy_from_slice(&own[16 * row..][..16]);
    }
    sheet[FIRST + 16 * STRIDE..][..16].copy_from_slice(&south[..16]);
    let columns = due[0] | due[1] | due[2] | due[3];
    for (side, edge, from, to) in [
        (0, FIRST_COLUMNS, 15, FIRST - 1),
        (2, FIRST_COLUMNS << 15, 0, FIRST + 16),
    ] {
        if columns & edge != 0 {
            let beside = tile(side + 3);
            sheet[to - STRIDE] = tile(side)[240 + from];
            for row in 0..16 {
                sheet[to + row * STRIDE] = beside[16 * row + from];
            }
            sheet[to + 16 * STRIDE] = tile(side + 6)[from];
        }
    }
}
