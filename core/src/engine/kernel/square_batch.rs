//! Several squares of 32 x 32 cells at once, one in each lane of a vector.
//!
//! A vector is then one row of all the squares, so the rows that can no longer reach the middle are
//! left out. Over eight generations that saves more than a quarter of the work.

use fearless_simd::{Simd, SimdBase};

use super::circuit::{Circuit, Sweep, Trio};

/// The most lanes that any vector has.
const MOST_LANES: usize = 16;

/// Up to eight generations of `squares`. Only the middle 16 x 16 cells of each come out right.
pub(super) struct SquareBatch<'a> {
    pub squares: &'a mut [[u32; 32]],
    pub generations: usize,
}

impl Sweep for SquareBatch<'_> {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        let lanes = S::u32s::LEN;
        let mut rows = [[0; MOST_LANES]; 32];
        for squares in self.squares.chunks_mut(lanes) {
            for (lane, square) in squares.iter().enumerate() {
                for (row, &cells) in rows.iter_mut().zip(square) {
                    row[lane] = cells;
                }
            }
            for left in (0..self.generations.min(8)).rev() {
                let (mut above, mut here) =
                    (trio(simd, &rows[7 - left]), trio(simd, &rows[8 - left]));
                for row in 8 - left..24 + left {
                    let below = trio(simd, &rows[row + 1]);
                    circuit
                        .next(&above, &here, &below)
                        .store_slice(&mut rows[row][..lanes]);
                    (above, here) = (here, below);
                }
            }
            for (lane, square) in squares.iter_mut().enumerate() {
                for row in 8..24 {
                    square[row] = rows[row][lane];
                }
            }
        }
    }
}

#[inline(always)]
fn trio<S: Simd>(simd: S, row: &[u32; MOST_LANES]) -> Trio<S::u32s> {
    let cells = S::u32s::from_slice(simd, &row[..S::u32s::LEN]);
    Trio::new(cells << 1, cells, cells >> 1)
}
