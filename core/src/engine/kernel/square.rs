//! The inner loop for small squares: several generations in registers.

use fearless_simd::{Bytes, Simd, SimdInt};

use super::circuit::{Circuit, Sweep, Trio};

/// Some generations of a square that has a row in each number. Errors at the rim move inwards by a cell
/// in each generation, so only the middle comes out right.
pub(super) struct SquareSweep<'a, Rows: ?Sized> {
    pub rows: &'a mut Rows,
    pub generations: u64,
}

/// Sweeps several squares, whose work the processor can overlap.
impl Sweep for SquareSweep<'_, [[u32; 32]]> {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        for rows in self.rows {
            advance::<S, S::u32s, 32, 8>(simd, circuit, rows, self.generations);
        }
    }
}

impl Sweep for SquareSweep<'_, [u64; 64]> {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        advance::<S, S::u64s, 64, 32>(simd, circuit, self.rows, self.generations);
    }
}

/// Moves one square on by `generations`. The rows go to the vectors in turn, so that those above and
/// below a vector's rows are whole vectors too.
#[inline(always)]
fn advance<
    S: Simd,
    V: SimdInt<S, ByteVector = S::u8s>,
    const SIDE: usize,
    const MOST_VECTORS: usize,
>(
    simd: S,
    circuit: &impl Circuit<S::u32s>,
    rows: &mut [V::Element; SIDE],
    generations: u64,
) {
    let count = SIDE / V::LEN;
    let mut vectors = [V::splat(simd, rows[0]); MOST_VECTORS];
    for (vector, rows) in vectors.iter_mut().zip(rows.chunks_exact(V::LEN)) {
        *vector = V::from_slice(simd, rows);
    }
    for _ in 0..count.ilog2() {
        let old = vectors;
        for pair in 0..count / 2 {
            (vectors[pair], vectors[pair + count / 2]) =
                old[2 * pair].deinterleave(old[2 * pair + 1]);
        }
    }
    for _ in 0..generations {
        let (first, last) = (trio(vectors[0]), trio(vectors[count - 1]));
        let mut above = last.map(
            #[inline(always)]
            |rows| rows.bitcast::<V>().rotate_elements_right::<1>().bitcast(),
        );
        let mut here = first;
        for index in 0..count {
            let below = if index + 2 < count {
                trio(vectors[index + 1])
            } else if index + 1 < count {
                last
            } else {
                first.map(
                    #[inline(always)]
                    |rows| rows.bitcast::<V>().rotate_elements_left::<1>().bitcast(),
                )
            };
            vectors[index] = circuit.next(&above, &here, &below).bitcast();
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
    for (vector, rows) in vectors.iter().zip(rows.chunks_exact_mut(V::LEN)) {
        vector.store_slice(rows);
    }
}

#[inline(always)]
fn trio<S: Simd, V: SimdInt<S, ByteVector = S::u8s>>(rows: V) -> Trio<S::u32s> {
    Trio::new((rows << 1).bitcast(), rows.bitcast(), (rows >> 1).bitcast())
}
