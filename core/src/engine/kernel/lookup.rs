//! Runs a rule's decision tree on cells of a byte each, 32 at a time, where something is changing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32, u16x32, u32x16};

use super::patch::Patch;
use crate::model::{Point, RuleTree, bits_of, worth_of};

/// The most entries in a stage's table. A stage takes in as many cells as fit.
const MOST_ENTRIES: usize = 1 << 18;
/// Spare bytes before and after the cells, for the neighbours of the first and the last.
const PADDING: usize = 32;

#[derive(Debug)]
pub(in crate::engine) struct Lookup {
    level: Level,
    stages: Vec<Stage<u32>>,
    last: Stage<u8>,
    fills_emptiness: bool,
}

/// Several levels of the tree in one table.
#[derive(Debug, Default)]
struct Stage<T> {
    groups: Vec<Group>,
    /// The next node or state, indexed by the node and the cells' states as the digits of a number.
    table: Vec<T>,
}

/// Cells whose states make a number of at most 16 bits.
#[derive(Debug)]
struct Group {
    /// What a state is worth in each of the nine cells, in reading order.
    weights: [u16; 9],
    /// One more than the largest number.
    span: u32,
}

impl<T> Stage<T> {
    fn add_cell(&mut self, step: Point, state_count: u32) {
        if self
            .groups
            .last()
            .is_none_or(|group| group.span * state_count > 1 << 16)
        {
            self.groups.push(Group {
                weights: [0; 9],
                span: 1,
            });
        }
        if let Some(group) = self.groups.last_mut() {
            group.weights = group.weights.map(|weight| weight * state_count as u16);
            group.weights[(3 * step.y + step.x + 4) as usize] = 1;
            group.span *= state_count;
        }
    }

    /// The table index for each of 32 cells that have reached `nodes`.
    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, nodes: &[u32; 32], cells: &[u16x32<S>; 9]) -> [u32; 32] {
        let mut left = u32x16::from_slice(simd, &nodes[..16]);
        let mut right = u32x16::from_slice(simd, &nodes[16..]);
        for group in &self.groups {
            let mut number = u16x32::splat(simd, 0);
            for (&states, &weight) in cells.iter().zip(&group.weights) {
                number += states * weight;
            }
            let (low, high) = number.widen();
            left = left * group.span + low;
            right = right * group.span + high;
        }
        let mut places = [0; 32];
        left.store_slice(&mut places[..16]);
        right.store_slice(&mut places[16..]);
        places
    }
}

/// Rows of states, in two generations.
struct StateRows<'a> {
    now: &'a mut [u8],
    next: &'a mut [u8],
    /// The lanes in a row, at most 64.
    row_lanes: usize,
    /// For each row, a bit for each lane that differs between the two.
    changes: &'a mut [u64],
}

impl Lookup {
    pub(super) fn new(level: Level, tree: &RuleTree) -> Self {
        let state_count = tree.state_count();
        let mut stages: Vec<Stage<u32>> = Vec::new();
        for (nodes, &step) in tree.levels().iter().zip(tree.order()) {
            match stages.last_mut() {
                Some(stage) if stage.table.len() * state_count <= MOST_ENTRIES => {
                    let mut table = Vec::with_capacity(stage.table.len() * state_count);
                    for &node in &stage.table {
                        table.extend_from_slice(
                            &nodes[node as usize * state_count..][..state_count],
                        );
                    }
                    stage.table = table;
                }
                _ => stages.push(Stage {
                    groups: Vec::new(),
                    table: nodes.clone(),
                }),
            }
            if let Some(stage) = stages.last_mut() {
                stage.add_cell(step, state_count as u32);
            }
        }
        let Stage { groups, table } = stages.pop().unwrap_or_default();
        Self {
            level,
            last: Stage {
                groups,
                table: table.into_iter().map(|state| state as u8).collect(),
            },
            stages,
            fills_emptiness: tree.next(|_| 0) != 0,
        }
    }

    pub(super) fn advance_square(&self, layers: &mut [[u32; 32]], generations: u64) {
        let state_rows = StateRows {
            now: &mut [0; 32 * 32 + 2 * PADDING],
            next: &mut [0; 32 * 32 + 2 * PADDING],
            row_lanes: 1,
            changes: &mut [0; 32],
        };
        dispatch!(self.level, simd => self.advance(simd, layers.as_flattened_mut(), state_rows, 8, generations, None));
    }

    /// Moves `patch` on by `generations`. It must have a rim of that many rows.
    pub(super) fn advance_patch(&self, patch: &mut Patch, generations: u64, room: Option<&[u32]>) {
        let len = patch.layer_len();
        let state_rows = StateRows {
            now: &mut vec![0; 32 * len + 2 * PADDING],
            next: &mut vec![0; 32 * len + 2 * PADDING],
            row_lanes: patch.row_lanes(),
            changes: &mut vec![0; patch.area().height() as usize],
        };
        let rim = generations as usize;
        dispatch!(self.level, simd => self.advance(simd, patch.lanes_mut(), state_rows, rim, generations, room));
    }

    /// Moves `layers` on by `generations`. Each layer is as large as `state_rows`. The first and last `rim`
    /// rows are not brought up to date.
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        layers: &mut [u32],
        mut state_rows: StateRows,
        rim: usize,
        generations: u64,
        room: Option<&[u32]>,
    ) {
        let (row_lanes, height) = (state_rows.row_lanes, state_rows.changes.len());
        let len = (state_rows.now.len() - 2 * PADDING) / 32;
        // Start as if the generation before had been empty.
        for (changes, row) in state_rows.changes.iter_mut().zip(layers.chunks(row_lanes)) {
            for (bit, &lane) in row.iter().enumerate() {
                *changes |= u64::from(lane != 0 || self.fills_emptiness) << bit;
            }
        }
        unpack(simd, layers, len, &mut state_rows.now[PADDING..]);
        for remaining in (0..generations as usize).rev() {
            self.step(
                simd,
                &mut state_rows,
                rim - remaining..height - rim + remaining,
                room,
            );
            std::mem::swap(&mut state_rows.now, &mut state_rows.next);
        }
        let wanted = rim * row_lanes..(height - rim) * row_lanes;
        pack(simd, &state_rows.now[PADDING..], wanted, layers, len);
    }

    /// Computes one generation of `rows`. A lane with no change near it is skipped, since `next` already
    /// holds its states.
    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        state_rows: &mut StateRows,
        rows: Range<usize>,
        room: Option<&[u32]>,
    ) {
        let width = 32 * state_rows.row_lanes as i64;
        let mut above = state_rows.changes[rows.start - 1];
        for y in rows {
            let near = above | state_rows.changes[y] | state_rows.changes[y + 1];
            let waiting = (near << 1 | near | near >> 1) & u64::MAX >> (64 - state_rows.row_lanes);
            above = std::mem::take(&mut state_rows.changes[y]);
            for bit in bits_of(waiting) {
                let lane = y * state_rows.row_lanes + bit;
                let at = PADDING + 32 * lane;
                let mut states = self.next_states(simd, state_rows.now, at as i64, width);
                if let Some(room) = room {
                    states = where_set(simd, room[lane], states);
                }
                let is_same = states.simd_eq(u8x32::from_slice(simd, &state_rows.now[at..at + 32]));
                state_rows.changes[y] |= u64::from(is_same.any_false()) << bit;
                states.store_slice(&mut state_rows.next[at..at + 32]);
            }
        }
    }

    #[inline(always)]
    fn next_states<S: Simd>(&self, simd: S, now: &[u8], at: i64, width: i64) -> u8x32<S> {
        let mut cells = [u16x32::splat(simd, 0); 9];
        for (row, cells) in (-1..).zip(cells.as_chunks_mut::<3>().0) {
            let states = &now[(at + row * width - 1) as usize..][..34];
            for (column, cells) in cells.iter_mut().enumerate() {
                let (low, high) = u8x32::from_slice(simd, &states[column..column + 32]).widen();
                *cells = low.combine(high);
            }
        }
        let mut nodes = [0; 32];
        for stage in &self.stages {
            look_up(
                &stage.table,
                &stage.places(simd, &nodes, &cells),
                &mut nodes,
            );
        }
        let mut states = [0; 32];
        look_up(
            &self.last.table,
            &self.last.places(simd, &nodes, &cells),
            &mut states,
        );
        u8x32::from_slice(simd, &states)
    }
}

/// Looks up 32 entries. Inlining would make the compiler split this into slower code.
#[inline(never)]
fn look_up<T: Copy>(table: &[T], places: &[u32; 32], found: &mut [T; 32]) {
    for (found, &place) in found.iter_mut().zip(places) {
        *found = table[place as usize];
    }
}

#[inline(always)]
fn where_set<S: Simd>(simd: S, bits: u32, values: u8x32<S>) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits.into()).select(values, u8x32::splat(simd, 0))
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, layers: &[u32], len: usize, states: &mut [u8]) {
    let count = layers.len() / len;
    for (lane, states) in states.as_chunks_mut::<32>().0[..len].iter_mut().enumerate() {
        let mut sum = u8x32::splat(simd, 0);
        for layer in 0..count {
            sum += where_set(
                simd,
                layers[layer * len + lane],
                u8x32::splat(simd, worth_of(layer)),
            );
        }
        sum.store_slice(states);
    }
}

#[inline(always)]
fn pack<S: Simd>(simd: S, states: &[u8], lanes: Range<usize>, layers: &mut [u32], len: usize) {
    let count = layers.len() / len;
    for lane in lanes {
        let states = u8x32::from_slice(simd, &states[32 * lane..][..32]);
        layers[lane] = states.simd_gt(0).to_bitmask() as u32;
        let digits = states.saturating_sub(1);
        for layer in 1..count {
            layers[layer * len + lane] = (digits & worth_of(layer)).simd_gt(0).to_bitmask() as u32;
        }
    }
}
