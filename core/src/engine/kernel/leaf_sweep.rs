//! One generation of some linked tiles of 16 x 16 cells, each of which is one vector.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};

use super::circuit::{Circuit, Sweep, Trio};
use crate::model::Leaf;

/// The numbers of the nine tiles around one, in reading order.
pub(in crate::engine) type Links = [u32; 9];

/// Writes the next generation of the `awake` tiles of `now` into `next`.
pub(in crate::engine) struct LeafSweep<'a> {
    pub now: &'a [Leaf],
    pub next: &'a mut [Leaf],
    pub links: &'a [Links],
    pub awake: &'a [u32],
    /// Gets, for each of `awake`, the cells that differ from what `next` held. It may be empty.
    pub changes: &'a mut [Leaf],
}

impl Sweep for LeafSweep<'_> {
    type Vector<S: Simd> = u32x8<S>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<u32x8<S>>) {
        for (index, &tile) in self.awake.iter().enumerate() {
            let [above, here, below] = rows_around(simd, self.now, &self.links[tile as usize]);
            let cells: u16x16<S> = circuit
                .next(&trio(above), &trio(here), &trio(below))
                .bitcast();
            let next = &mut self.next[tile as usize];
            if let Some(changes) = self.changes.get_mut(index) {
                (cells ^ u16x16::from_slice(simd, next)).store_slice(changes);
            }
            cells.store_slice(next);
        }
    }
}

#[inline(always)]
fn trio<S: Simd>([west, centre, east]: [u16x16<S>; 3]) -> Trio<u32x8<S>> {
    Trio::new(west.bitcast(), centre.bitcast(), east.bitcast())
}

/// For each of the nine steps, in reading order, the cells that those of the middle tile see there.
#[inline(always)]
pub(super) fn rows_around<S: Simd>(simd: S, tiles: &[Leaf], links: &Links) -> [[u16x16<S>; 3]; 3] {
    let mut rows = [[u16x16::splat(simd, 0); 3]; 3];
    for (row, links) in rows.iter_mut().zip(links.as_chunks::<3>().0) {
        let west = u16x16::from_slice(simd, &tiles[links[0] as usize]);
        let own = u16x16::from_slice(simd, &tiles[links[1] as usize]);
        let east = u16x16::from_slice(simd, &tiles[links[2] as usize]);
        *row = [own << 1 | west >> 15, own, own >> 1 | east << 15];
    }
    let [mut above, here, mut below] = rows;
    for column in 0..3 {
        above[column] = above[column].slide::<15>(here[column]);
        below[column] = here[column].slide::<1>(below[column]);
    }
    [above, here, below]
}
