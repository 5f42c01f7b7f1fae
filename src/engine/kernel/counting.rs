//! Circuits for the rules in which only the number of live neighbours matters.

use fearless_simd::{Simd, SimdBase};

use super::circuit::{Bits, Circuit, Sum, Trio, horner};

/// Which cells of three trios are neighbours, as three sums.
pub(super) trait Neighbours {
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3];
}

pub(super) struct Moore;

impl Neighbours for Moore {
    #[inline(always)]
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3] {
        [above.all, here.sides, below.all]
    }
}

pub(super) struct Hex;

impl Neighbours for Hex {
    #[inline(always)]
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3] {
        [
            Sum::of(above.west, above.centre),
            here.sides,
            Sum::of(below.centre, below.east),
        ]
    }
}

pub(super) struct VonNeumann;

impl Neighbours for VonNeumann {
    #[inline(always)]
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3] {
        let none = here.centre & !here.centre;
        [
            Sum::of(above.centre, below.centre),
            here.sides,
            Sum::of(none, none),
        ]
    }
}

/// The sum of three sums: its lowest bit, and four bits that are each worth two.
#[inline(always)]
fn add<V: Bits>([a, b, c]: [Sum<V>; 3]) -> (V, [V; 4]) {
    let low = Sum::of(a.ones, b.ones).plus(c.ones);
    (low.ones, [a.twos, b.twos, c.twos, low.twos])
}

/// Whether the total is 2 or 3, which is when exactly one of the bits worth two is set.
#[inline(always)]
fn two_or_three<V: Bits>([a, b, c, d]: [V; 4]) -> V {
    ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d))
}

pub(super) struct Life;

impl<V: Bits> Circuit<V> for Life {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        let (odd, twos) = add(Moore::sums(above, here, below));
        two_or_three(twos) & (odd | here.centre)
    }
}

pub(super) struct HexLife;

impl<V: Bits> Circuit<V> for HexLife {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        two_or_three(add(Hex::sums(above, here, below)).1)
    }
}

/// Any rule that only counts: a polynomial over GF(2) in the cell and the bits of the count.
pub(super) struct Counting<N, V> {
    _neighbours: N,
    coefficients: [V; COUNTING_TERMS],
}

/// One for each state of the cell and each count from 0 to 8.
pub(super) const COUNTING_TERMS: usize = 18;

impl<N: Neighbours, V: Bits> Circuit<V> for Counting<N, V> {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        let (ones, [a, b, c, d]) = add(N::sums(above, here, below));
        let three = Sum::of(a, b).plus(c);
        let twos = Sum::of(three.ones, d);
        let fours = Sum::of(three.twos, twos.twos);
        let k = &self.coefficients;
        let k: [V; 9] = horner(k, here.centre);
        let [k0, k2, k4, k6] = horner(&k, ones);
        let [k0, k4] = horner(&[k0, k2, k4, k6], twos.ones);
        k0 ^ (k4 & fours.ones) ^ (k[8] & fours.twos)
    }
}

#[inline(always)]
pub(super) fn counting<S: Simd, N>(
    simd: S,
    neighbours: N,
    terms: &[u32; COUNTING_TERMS],
) -> Counting<N, S::u32s> {
    let mut coefficients = [S::u32s::splat(simd, 0); COUNTING_TERMS];
    for (coefficient, &term) in coefficients.iter_mut().zip(terms) {
        *coefficient = S::u32s::splat(simd, term);
    }
    Counting {
        _neighbours: neighbours,
        coefficients,
    }
}
