//! The inner loop of the bounded engine: one generation of a workspace.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use crate::engine::kernel::{Circuit, Sweep, Trio};

/// Lanes of 32 cells from one row of a workspace to the next. It is a constant so that the rows
/// of a block have fixed addresses, and need one bounds check between them.
pub(super) const STRIDE: usize = 64;
pub(super) const QUARTER: usize = STRIDE / 4;
const ROWS_AT_ONCE: usize = 4;

/// One generation of the first `width` lanes of the rows that make up `lanes`.
pub(super) struct Generation<'a> {
    pub now: &'a [u32],
    pub next: &'a mut [u32],
    pub lanes: Range<usize>,
    pub width: usize,
    /// Whether the rows are dealt out to quarters. They are then computed whole.
    pub is_dealt: bool,
}

impl Sweep for Generation<'_> {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S, circuit: &impl Circuit<S::u32s>) {
        let vectors = |lanes: Range<usize>| lanes.step_by(S::u32s::LEN);
        if self.is_dealt {
            for lane in vectors(0..QUARTER) {
                self.column::<S, FirstQuarter>(simd, circuit, lane);
            }
            for lane in vectors(QUARTER..3 * QUARTER) {
                self.column::<S, InnerQuarter>(simd, circuit, lane);
            }
            for lane in vectors(3 * QUARTER..STRIDE) {
                self.column::<S, LastQuarter>(simd, circuit, lane);
            }
        } else {
            for lane in vectors(0..self.width) {
                self.column::<S, InOrder>(simd, circuit, lane);
            }
        }
    }
}

impl Generation<'_> {
    /// Walks down a column of vectors, so that the sums of the last two rows stay in registers.
    #[inline(always)]
    fn column<S: Simd, P: Place>(&mut self, simd: S, circuit: &impl Circuit<S::u32s>, lane: usize) {
        const BLOCK: usize = ROWS_AT_ONCE * STRIDE;
        let (first, len) = (self.lanes.start + lane, self.lanes.len());
        let now = &self.now[first - P::CENTRE - STRIDE..];
        let mut above = P::trio(simd, now);
        let mut here = P::trio(simd, &now[STRIDE..]);
        let (inputs, last_inputs) = now[2 * STRIDE..][..len].as_chunks::<BLOCK>();
        let (outputs, last_outputs) = self.next[first..][..len].as_chunks_mut::<BLOCK>();
        for (input, output) in inputs.iter().zip(outputs) {
            for row in (0..ROWS_AT_ONCE).map(|row| row * STRIDE) {
                let below = P::trio(simd, &input[row..]);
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
            let below = P::trio(simd, input);
            circuit
                .next(&above, &here, &below)
                .store_slice(&mut output[..S::u32s::LEN]);
            above = here;
            here = below;
        }
    }
}

/// Where in its row a vector finds its neighbours. The positions are counted in lanes from the first
/// that is read.
trait Place {
    const CENTRE: usize;
    const WEST: Side;
    const EAST: Side;

    #[inline(always)]
    fn trio<S: Simd>(simd: S, lanes: &[u32]) -> Trio<S::u32s> {
        let west = match Self::WEST {
            Side::At(at) => vector(simd, lanes, at),
            Side::Beside(at) => {
                (vector(simd, lanes, at) << 1) | (vector(simd, lanes, at - 1) >> 31)
            }
        };
        let east = match Self::EAST {
            Side::At(at) => vector(simd, lanes, at),
            Side::Beside(at) => {
                (vector(simd, lanes, at) >> 1) | (vector(simd, lanes, at + 1) << 31)
            }
        };
        Trio::new(west, vector(simd, lanes, Self::CENTRE), east)
    }
}

enum Side {
    /// The vector at this lane, as it is.
    At(usize),
    /// The vector at this lane, shifted by one cell.
    Beside(usize),
}

struct InOrder;

impl Place for InOrder {
    const CENTRE: usize = 1;
    const WEST: Side = Side::Beside(1);
    const EAST: Side = Side::Beside(1);
}

struct FirstQuarter;

impl Place for FirstQuarter {
    const CENTRE: usize = 0;
    const WEST: Side = Side::Beside(3 * QUARTER);
    const EAST: Side = Side::At(QUARTER);
}

struct InnerQuarter;

impl Place for InnerQuarter {
    const CENTRE: usize = QUARTER;
    const WEST: Side = Side::At(0);
    const EAST: Side = Side::At(2 * QUARTER);
}

struct LastQuarter;

impl Place for LastQuarter {
    const CENTRE: usize = 3 * QUARTER;
    const WEST: Side = Side::At(2 * QUARTER);
    const EAST: Side = Side::Beside(0);
}

#[inline(always)]
fn vector<S: Simd>(simd: S, lanes: &[u32], at: usize) -> S::u32s {
    const { assert!(S::u32s::LEN <= QUARTER) };
    S::u32s::from_slice(simd, &lanes[at..at + S::u32s::LEN])
}
