//! The inner loop of the bounded engine: one generation of a workspace.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use crate::engine::kernel::{Circuit, Sweep, Trio};

/// Lanes of 32 cells from one row of a workspace to the next. It is a constant so that the rows
/// of a block have fixed addresses, and need one bounds check between them.
pub(super) const STRIDE: usize = 64;
const ROWS_AT_ONCE: usize = 4;

/// One generation of the first `width` lanes of the rows that make up `lanes`.
pub(super) struct Generation<'a> {
    pub now: &'a [u32],
    pub next: &'a mut [u32],
    pub lanes: Range<usize>,
    pub width: usize,
}

impl Sweep for Generation<'_> {
    /// Walks down each column of vectors, so that the sums of the last two rows stay in registers.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        const BLOCK: usize = ROWS_AT_ONCE * STRIDE;
        let Self {
            now,
            next,
            lanes,
            width,
        } = self;
        for first in (lanes.start..lanes.start + width).step_by(S::u32s::LEN) {
            let mut above = trio(simd, &now[first - STRIDE - 1..]);
            let mut here = trio(simd, &now[first - 1..]);
            let (inputs, last_inputs) =
                now[first + STRIDE - 1..][..lanes.len()].as_chunks::<BLOCK>();
            let (outputs, last_outputs) = next[first..][..lanes.len()].as_chunks_mut::<BLOCK>();
            for (input, output) in inputs.iter().zip(outputs) {
                for row in (0..ROWS_AT_ONCE).map(|row| row * STRIDE) {
                    let below = trio(simd, &input[row..]);
                    circuit
                        .next(&above, &here, &below)
                        .store_slice(&mut output[row..row + S::u32s::LEN]);
                    above = here;
                    here = below;
                }
            }
            for (input, output) in last_inputs
                .chunks(STRIDE)
                .zip(last_outputs.chunks_mut(STRIDE))
            {
                let below = trio(simd, input);
                circuit
                    .next(&above, &here, &below)
                    .store_slice(&mut output[..S::u32s::LEN]);
                above = here;
                here = below;
            }
        }
    }
}

/// The vector that starts at the second of `lanes`, with its neighbours to the west and east.
#[inline(always)]
fn trio<S: Simd>(simd: S, lanes: &[u32]) -> Trio<S::u32s> {
    const { assert!(S::u32s::LEN + 2 <= STRIDE) };
    let width = S::u32s::LEN;
    let lanes = &lanes[..width + 2];
    let before = S::u32s::from_slice(simd, &lanes[..width]);
    let centre = S::u32s::from_slice(simd, &lanes[1..width + 1]);
    let after = S::u32s::from_slice(simd, &lanes[2..]);
    Trio::new(
        (centre << 1) | (before >> 31),
        centre,
        (centre >> 1) | (after << 31),
    )
}
