//! The inner loop of the plane: a small square, for several generations.

use fearless_simd::{Simd, SimdBase};

use super::circuit::{Circuit, Sweep, Trio};

/// Up to eight generations of 32 x 32 cells, in registers. Only the middle comes out right.
pub(in crate::engine) struct SquareSweep<'a> {
    pub squares: &'a mut [[u32; 32]],
    pub generations: u64,
}

impl<'a> SquareSweep<'a> {
    pub(super) fn once(rows: &'a mut [u32; 32]) -> Self {
        Self {
            squares: std::slice::from_mut(rows),
            generations: 1,
        }
    }
}

impl Sweep for SquareSweep<'_> {
    /// The rows are dealt out to the vectors in turn, so that those above and below a vector's
    /// rows are whole vectors too.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        for rows in self.squares {
            const MOST_VECTORS: usize = 8;
            let lanes = S::u32s::LEN;
            let count = 32 / S::u32s::LEN;
            let mut vectors = [S::u32s::splat(simd, 0); MOST_VECTORS];
            for (vector, rows) in vectors.iter_mut().zip(rows.chunks_exact(lanes)) {
                *vector = S::u32s::from_slice(simd, rows);
            }
            for _ in 0..count.ilog2() {
                let old = vectors;
                for pair in 0..count / 2 {
                    (vectors[pair], vectors[pair + count / 2]) =
                        old[2 * pair].deinterleave(old[2 * pair + 1]);
                }
            }
            for _ in 0..self.generations {
                let after_last = vectors[0].rotate_elements_left::<1>();
                let mut above = trio::<S>(vectors[count - 1].rotate_elements_right::<1>());
                let mut here = trio::<S>(vectors[0]);
                for index in 0..count {
                    let below = trio::<S>(if index + 1 < count {
                        vectors[index + 1]
                    } else {
                        after_last
                    });
                    vectors[index] = circuit.next(&above, &here, &below);
                    above = here;
                    here = below;
                }
            }
            for _ in 0..count.ilog2() {
                let old = vectors;
                for pair in 0..count / 2 {
                    (vectors[2 * pair], vectors[2 * pair + 1]) =
                        old[pair].interleave(old[pair + count / 2]);
                }
            }
            for (vector, rows) in vectors.iter().zip(rows.chunks_exact_mut(lanes)) {
                vector.store_slice(rows);
            }
        }
    }
}

#[inline(always)]
fn trio<S: Simd>(rows: S::u32s) -> Trio<S::u32s> {
    Trio::new(rows << 1, rows, rows >> 1)
}
