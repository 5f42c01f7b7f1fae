//! A circuit for any rule at all: its polynomial in the nine cells.
//!
//! The terms are grouped by what they have of four of the cells. A rule that ignores some of those,
//! as on hexagons or in one dimension, has no terms in most groups, and costs less.

use std::cell::Cell;

use fearless_simd::{Simd, SimdBase};

use super::bits::Bits;
use super::circuit::{Circuit, Sweep, Trio, factor, polynomial, set_functions, terms_of};
use crate::model::NearbyRule;

/// The bits of an arrangement, from the second variable on: NW, then N, W, E, then the four cells that
/// group the terms.
const VARIABLES: [u8; 8] = [0, 1, 3, 4, 6, 7, 2, 5];

#[derive(Debug)]
pub(super) struct Asymmetric {
    /// The groups that have terms, each with its number, which has a bit for each of the four cells.
    groups: Vec<(usize, [u8; 8])>,
}

impl Asymmetric {
    pub(super) fn new(rule: NearbyRule) -> Self {
        let terms: [bool; 512] = polynomial(std::array::from_fn(|index| {
            let bits = VARIABLES.into_iter().zip(1..);
            let around = bits.map(|(bit, place)| ((index >> place & 1) as u8) << bit);
            rule.lives(index & 1 == 1, around.sum())
        }));
        let groups = terms.as_chunks().0.iter().map(terms_of).enumerate();
        Self {
            groups: groups.filter(|(_, terms)| *terms != [0; 8]).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn run<S: Simd, W: Sweep>(&self, simd: S, sweep: W) {
        let mut functions = [W::Vector::<S>::splat(simd, 0); 16];
        let functions = Cell::from_mut(&mut functions).as_array_of_cells();
        sweep.run(
            simd,
            &Wired {
                functions,
                groups: &self.groups,
            },
        );
    }
}

struct Wired<'a, V> {
    functions: &'a [Cell<V>; 16],
    groups: &'a [(usize, [u8; 8])],
}

impl<V: Bits> Circuit<V> for Wired<'_, V> {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        set_functions(self.functions, here.centre, above.west);
        let mut sum = here.centre & !here.centre;
        let [south, corners] = [(below.centre, below.east), (above.east, below.west)];
        let south = [!sum, south.0, south.1, south.0 & south.1];
        let corners = [!sum, corners.0, corners.1, corners.0 & corners.1];
        for (group, terms) in self.groups {
            let mut wires = [&self.functions[0]; 8];
            for (wire, &term) in wires.iter_mut().zip(terms) {
                *wire = &self.functions[usize::from(term % 16)];
            }
            let own = factor(&wires, [above.centre, here.west, here.east]);
            sum = sum ^ (own & south[group % 4] & corners[group / 4 % 4]);
        }
        sum
    }
}
