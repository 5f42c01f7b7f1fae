//! The further states of Generations, History and Super, which follow from who lives and dies.
//!
//! While a kernel works, the first layer holds only the live cells. The layers above keep the state less
//! one. For Generations that is a dying cell's age. Under History and Super, the lowest digit says that
//! a cell is annotated but dead.

use std::ops::Range;

use fearless_simd::{Level, Simd, SimdBase, dispatch, u32x16};

use crate::model::States;

const BLOCK: usize = 16;

/// The first `width` lanes of the rows that start at every `stride`th of `lanes`.
pub(in crate::engine) struct Lanes {
    pub lanes: Range<usize>,
    pub stride: usize,
    pub width: usize,
}

impl Lanes {
    pub(super) fn all(count: usize) -> Self {
        Self {
            lanes: 0..count,
            stride: count,
            width: count,
        }
    }
}

pub(in crate::engine) struct UpperLayers<'a> {
    level: Level,
    states: States,
    lanes: &'a mut [u32],
    /// The lanes in one layer.
    len: usize,
}

impl<'a> UpperLayers<'a> {
    pub(super) fn new(level: Level, states: States, lanes: &'a mut [u32], len: usize) -> Self {
        Self {
            level,
            states,
            lanes,
            len,
        }
    }

    pub(in crate::engine) fn layers(&self) -> impl Iterator<Item = &[u32]> {
        self.lanes.chunks(self.len)
    }

    /// One lane of each of Super's five layers.
    pub(super) fn digits(&self, lane: usize) -> [u32; 5] {
        std::array::from_fn(|layer| self.lanes[layer * self.len + lane])
    }

    /// Writes `number` into one cell, a binary digit in each layer.
    pub(super) fn set_digits(&mut self, lane: usize, bit: usize, number: u8) {
        for (place, layer) in self.lanes.chunks_mut(self.len).enumerate() {
            layer[lane] = layer[lane] & !(1 << bit) | u32::from(number >> place & 1) << bit;
        }
    }

    /// The layers that together hold the cells which are neither empty nor live.
    fn dead_layers(&self) -> impl Iterator<Item = &[u32]> {
        let is_ageing = matches!(self.states, States::Ageing { .. });
        self.layers().take(if is_ageing { usize::MAX } else { 1 })
    }

    /// Clears the dead cells from `occupied`, which leaves the live ones.
    pub(in crate::engine) fn keep_live(&self, occupied: &mut [u32]) {
        for layer in self.dead_layers() {
            for (lane, dead) in occupied.iter_mut().zip(layer) {
                *lane &= !dead;
            }
        }
    }

    /// The inverse of `keep_live`.
    pub(in crate::engine) fn add_dead(&self, live: &mut [u32]) {
        for layer in self.dead_layers() {
            for (lane, dead) in live.iter_mut().zip(layer) {
                *lane |= dead;
            }
        }
    }

    /// Puts the boundary cells into `found`, and returns whether there are any.
    pub(in crate::engine) fn find_boundary(&self, found: &mut [u32]) -> bool {
        if !matches!(self.states, States::History | States::Super) {
            return false;
        }
        found.fill(u32::MAX);
        for (digit, layer) in self.layers().enumerate() {
            let unless = if (States::BOUNDARY - 1) >> digit & 1 == 1 {
                0
            } else {
                u32::MAX
            };
            for (found, lane) in found.iter_mut().zip(layer) {
                *found &= lane ^ unless;
            }
        }
        found.iter().any(|&lane| lane != 0)
    }

    /// Moves the upper layers on by one generation, and corrects `next`, which comes as a two-state rule
    /// would have it after `live`. The `doomed` cells have a boundary beside them. Super's further
    /// states need `SuperCells::correct` afterwards.
    pub(in crate::engine) fn follow(
        &mut self,
        live: &[u32],
        next: &mut [u32],
        doomed: Option<&[u32]>,
        lanes: Lanes,
    ) {
        if self.states != States::Two {
            dispatch!(self.level, simd => self.follow_with(simd, live, next, doomed, lanes));
        }
    }

    #[inline(always)]
    fn follow_with<S: Simd>(
        &mut self,
        simd: S,
        live: &[u32],
        next: &mut [u32],
        doomed: Option<&[u32]>,
        Lanes {
            lanes,
            stride,
            width,
        }: Lanes,
    ) {
        let layers = self.lanes.len() / self.len;
        let width = width.next_multiple_of(BLOCK);
        // Whole rows are contiguous, so treat them as one long row.
        let (stride, width) = if width == stride {
            (lanes.len(), lanes.len())
        } else {
            (stride, width)
        };
        for start in lanes.step_by(stride) {
            let row = start..start + width;
            match self.states {
                States::Ageing { last } => {
                    let (live, next) = (&live[row.clone()], &mut next[row.clone()]);
                    let upper = self
                        .lanes
                        .chunks_mut(self.len)
                        .map(|layer| &mut layer[row.clone()]);
                    // Each number of layers has a loop of its own, which is unrolled.
                    match layers {
                        1 => age::<S, 1>(simd, 2, live, next, upper),
                        2 if last == 3 => age::<S, 2>(simd, 3, live, next, upper),
                        2 => age::<S, 2>(simd, last, live, next, upper),
                        3 => age::<S, 3>(simd, last, live, next, upper),
                        4 => age::<S, 4>(simd, last, live, next, upper),
                        5 => age::<S, 5>(simd, last, live, next, upper),
                        6 => age::<S, 6>(simd, last, live, next, upper),
                        7 => age::<S, 7>(simd, last, live, next, upper),
                        _ => age::<S, 8>(simd, last, live, next, upper),
                    }
                }
                _ => {
                    for at in row.step_by(BLOCK) {
                        let (live, mut lives) = (load(simd, live, at), load(simd, next, at));
                        if let Some(doomed) = doomed {
                            lives &= !(live & load(simd, doomed, at));
                        }
                        store(self.annotation(simd, at, live, lives), next, at);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn annotation<S: Simd>(
        &mut self,
        simd: S,
        at: usize,
        live: u32x16<S>,
        lives: u32x16<S>,
    ) -> u32x16<S> {
        let is_super = self.states == States::Super;
        let mut digits = [u32x16::splat(simd, 0); 5];
        let used = if is_super { 5 } else { 3 };
        for (digit, bits) in digits.iter_mut().enumerate() {
            if digit < used {
                *bits = load(simd, self.lanes, digit * self.len + at);
            }
        }
        let [dead, two, four, eight, sixteen] = digits;
        let is_5_or_6 = four & !(two | eight | sixteen);
        let lives = lives & !(is_5_or_6 & dead);
        let dies = live & !lives;
        // A cell in state 13 or above leaves no trail, and state 5 dies to state 4.
        let stays = !(dies & (sixteen | (eight & four)));
        let falls = dies & is_5_or_6;
        let digits = [
            (live | dead) & !lives,
            two | falls,
            four & !falls,
            eight,
            sixteen,
        ];
        for (digit, bits) in digits.into_iter().enumerate() {
            if digit < used {
                store(bits & stays, self.lanes, digit * self.len + at);
            }
        }
        lives
    }
}

/// Ages the dying cells by one generation. Each layer of `upper` is as long as `live` and `next`.
#[inline(always)]
fn age<'a, S: Simd, const LAYERS: usize>(
    simd: S,
    last: u8,
    live: &[u32],
    next: &mut [u32],
    upper: impl Iterator<Item = &'a mut [u32]>,
) {
    let live = live.as_chunks::<BLOCK>().0;
    let next = &mut next.as_chunks_mut::<BLOCK>().0[..live.len()];
    let mut digits: [&mut [[u32; BLOCK]]; LAYERS] = std::array::from_fn(|_| Default::default());
    for (digits, layer) in digits.iter_mut().zip(upper) {
        *digits = layer.as_chunks_mut().0;
    }
    // Asserting the lengths here spares the loop its bounds checks.
    for layer in &digits {
        assert!(layer.len() == live.len());
    }
    for (block, (live, next)) in live.iter().zip(next).enumerate() {
        let lives = load(simd, next, 0);
        let mut dying = u32x16::splat(simd, 0);
        // No age exceeds the last, so only the last age has all of these bits set.
        let mut is_last = !dying;
        let mut old = [dying; LAYERS];
        for (digit, (old, layer)) in old.iter_mut().zip(&digits).enumerate() {
            *old = load(simd, &layer[block], 0);
            dying |= *old;
            if (last - 1) >> digit & 1 == 1 {
                is_last &= *old;
            }
        }
        let mut carry = dying | (load(simd, live, 0) & !lives);
        for (old, layer) in old.into_iter().zip(&mut digits) {
            store((old ^ carry) & !is_last, &mut layer[block], 0);
            carry &= old;
        }
        store(lives & !dying, next, 0);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[u32], at: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &lanes[at..at + BLOCK])
}

#[inline(always)]
fn store<S: Simd>(block: u32x16<S>, lanes: &mut [u32], at: usize) {
    block.store_slice(&mut lanes[at..at + BLOCK]);
}
