//! A circuit for any rule with Hensel letters, equally fast for all of them.
//!
//! Such a rule gives the same result for a mirrored or turned neighbourhood. So each neighbourhood is
//! first brought into a standard position, in which the four edge cells have only six states. For each
//! of those, the rule is a polynomial in the cell itself and the four corners.

use std::cell::Cell;

use fearless_simd::{Simd, SimdBase};

use super::bits::Bits;
use super::circuit::{Circuit, Sweep, Trio, factor, polynomial, set_functions, terms_of};
use crate::model::NearbyRule;

/// Each factor has eight terms in three corners, and each term is one of the sixteen functions of
/// the cell and the fourth corner.
#[derive(Debug)]
pub(super) struct Isotropic {
    factors: [[u8; 8]; 6],
}

impl Isotropic {
    pub(super) fn new(rule: NearbyRule) -> Self {
        let [n, w, e, s]: [u8; 4] = [1 << 1, 1 << 3, 1 << 4, 1 << 6];
        // The states of the edge cells that add up to the factors of 1, n, s, w, s w and e.
        let states: [&[u8]; 6] = [
            &[0],
            &[n, 0],
            &[n | s, n],
            &[n | w, n],
            &[n | s | w, n | s, n | w, n],
            &[n | s | w | e, n | s | w],
        ];
        let factors = states.map(|states| {
            let terms: [bool; 32] = polynomial(std::array::from_fn(|index| {
                let corners: u8 = [0, 2, 5, 7]
                    .into_iter()
                    .zip(1..)
                    .map(|(bit, place)| (index as u8 >> place & 1) << bit)
                    .sum();
                states.iter().fold(false, |sum, edges| {
                    sum ^ rule.lives(index & 1 == 1, edges | corners)
                })
            }));
            terms_of(&terms)
        });
        Self { factors }
    }

    #[inline(always)]
    pub(super) fn run<S: Simd, W: Sweep>(&self, simd: S, sweep: W) {
        let mut functions = [W::Vector::<S>::splat(simd, 0); 16];
        let functions = Cell::from_mut(&mut functions).as_array_of_cells();
        let mut factors = [[&functions[0]; 8]; 6];
        for (wire, &term) in factors
            .as_flattened_mut()
            .iter_mut()
            .zip(self.factors.as_flattened())
        {
            *wire = &functions[usize::from(term % 16)];
        }
        sweep.run(simd, &Wired { functions, factors });
    }
}

/// Each term points straight at the place of its function, so that fetching it costs no arithmetic.
struct Wired<'a, V> {
    functions: &'a [Cell<V>; 16],
    factors: [[&'a Cell<V>; 8]; 6],
}

/// `a` and `b`, exchanged for the cells of `condition`.
#[inline(always)]
fn swapped<V: Bits>(a: V, b: V, condition: V) -> (V, V) {
    let difference = (a ^ b) & condition;
    (a ^ difference, b ^ difference)
}

impl<V: Bits> Circuit<V> for Wired<'_, V> {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        // Mirror so that west is no less than east, then north no less than south.
        let mirror = here.east & !here.west;
        let (nw, ne) = swapped(above.west, above.east, mirror);
        let (sw, se) = swapped(below.west, below.east, mirror);
        let mirror = below.centre & !above.centre;
        let (nw, sw) = swapped(nw, sw, mirror);
        let (ne, se) = swapped(ne, se, mirror);
        let n = above.centre | below.centre;
        let s = above.centre & below.centre;
        let w = here.west | here.east;
        let e = here.west & here.east;
        // Mirror in the diagonal so that north and south are no fewer than west and east.
        let (ne, sw) = swapped(ne, sw, (w & !n) | (e & !s));
        let (n, w, s, e) = (n | w, n & w, s | e, s & e);

        set_functions(self.functions, here.centre, nw);
        let [k, of_n, of_s, of_w, of_sw, of_e] = &self.factors;
        let corners = [ne, sw, se];
        let with_w = factor(of_w, corners) ^ (s & factor(of_sw, corners));
        (w & with_w)
            ^ factor(k, corners)
            ^ (n & factor(of_n, corners))
            ^ (s & factor(of_s, corners))
            ^ (e & factor(of_e, corners))
    }
}
