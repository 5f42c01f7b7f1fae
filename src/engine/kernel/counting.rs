//! Circuits for the rules in which only the number of live neighbours matters.

use std::cell::Cell;

use fearless_simd::{Simd, SimdBase};

use super::circuit::{Bits, Circuit, Sum, Sweep, Trio, factor, polynomial};

/// Which cells of three trios are neighbours, as three sums.
pub(super) trait Neighbours {
    const CAN_BE_EIGHT: bool = false;

    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3];
}

pub(super) struct Moore;

impl Neighbours for Moore {
    const CAN_BE_EIGHT: bool = true;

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

/// Any rule that only counts: a polynomial over GF(2) in the bits of the count. Each coefficient is
/// one of the four functions of the cell itself, and is named by its number.
#[derive(Debug)]
pub(super) struct Counting([u8; 9]);

impl Counting {
    pub(super) fn new(lives_with: impl Fn(bool, usize) -> bool) -> Self {
        let terms: [bool; 18] = polynomial(std::array::from_fn(|index| {
            lives_with(index & 1 == 1, index >> 1)
        }));
        Self(std::array::from_fn(|term| {
            u8::from(terms[2 * term]) | u8::from(terms[2 * term + 1]) << 1
        }))
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&self, simd: S, neighbours: impl Neighbours, sweep: impl Sweep) {
        let mut functions = [S::u32s::splat(simd, 0); 4];
        functions[1] = !functions[0];
        let functions = Cell::from_mut(&mut functions).as_array_of_cells();
        let coefficients = self.0.map(|function| &functions[usize::from(function)]);
        sweep.run(
            simd,
            &Wired {
                _neighbours: neighbours,
                functions,
                coefficients,
            },
        );
    }
}

/// Each coefficient points straight at its function, since a load is cheaper than arithmetic.
struct Wired<'a, N, V> {
    _neighbours: N,
    functions: &'a [Cell<V>; 4],
    coefficients: [&'a Cell<V>; 9],
}

impl<N: Neighbours, V: Bits> Circuit<V> for Wired<'_, N, V> {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        self.functions[2].set(here.centre);
        self.functions[3].set(!here.centre);
        let (ones, [a, b, c, d]) = add(N::sums(above, here, below));
        let three = Sum::of(a, b).plus(c);
        let twos = Sum::of(three.ones, d);
        let [low @ .., eight] = &self.coefficients;
        let below_eight = factor(low, [ones, twos.ones, three.twos ^ twos.twos]);
        if N::CAN_BE_EIGHT {
            below_eight ^ (eight.get() & three.twos & twos.twos)
        } else {
            below_eight
        }
    }
}
