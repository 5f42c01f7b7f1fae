//! Circuits for the rules in which only the number of live neighbours matters.

use std::cell::Cell;

use fearless_simd::{Simd, SimdBase};

use super::bits::{Bits, Sum, plus_product};
use super::circuit::{Circuit, Sweep, Trio};
use crate::model::Neighbourhood;

/// Which cells of three trios are counted, as three sums.
pub(super) trait Neighbours {
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3];
}

/// The Moore neighbourhood. The cell itself is counted too, so that each row's sum serves three rows.
pub(super) struct Moore;

impl Neighbours for Moore {
    #[inline(always)]
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3] {
        [above.all, here.all, below.all]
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

/// The sum of the ones, and that of the twos.
#[inline(always)]
fn add<V: Bits>([a, b, c]: [Sum<V>; 3]) -> [Sum<V>; 2] {
    [
        Sum::of_three(a.ones, b.ones, c.ones),
        Sum::of_three(a.twos, b.twos, c.twos),
    ]
}

/// Whether the total is 2 or 3, which is when exactly one of the bits worth two is set; and whether
/// it is odd.
#[inline(always)]
fn two_or_three<V: Bits>([a, b, c]: [Sum<V>; 3]) -> (V, V) {
    let low = Sum::of_three(a.ones, b.ones, c.ones);
    let [a, b, c, d] = [a.twos, b.twos, c.twos, low.twos];
    (((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d)), low.ones)
}

pub(super) struct Life;

impl<V: Bits> Circuit<V> for Life {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        let (is_enough, is_odd) = two_or_three([above.all, here.sides, below.all]);
        life_in_gates(add(Moore::sums(above, here, below)), here.centre)
            .unwrap_or(is_enough & (is_odd | here.centre))
    }
}

/// Life in three gates of three inputs. An exhaustive search found no circuit with fewer.
#[inline(always)]
fn life_in_gates<V: Bits>([low, high]: [Sum<V>; 2], centre: V) -> Option<V> {
    let first = V::gate::<0x86>(high.twos, high.ones, low.twos)?;
    let second = V::gate::<0x90>(centre, high.ones, low.twos)?;
    V::gate::<0x18>(second, first, low.ones)
}

pub(super) struct HexLife;

impl<V: Bits> Circuit<V> for HexLife {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        two_or_three(Hex::sums(above, here, below)).0
    }
}

/// Any rule that only counts: a polynomial over GF(2) in the four bits that `add` gives. Each
/// coefficient is one of the four functions of the cell itself, and is named by its number.
#[derive(Debug)]
pub(super) struct Counting([u8; 10]);

impl Counting {
    pub(super) fn new(
        neighbourhood: Neighbourhood,
        lives_with: impl Fn(bool, usize) -> bool,
    ) -> Self {
        let own = usize::from(neighbourhood == Neighbourhood::Moore);
        let function = |total: usize| {
            let if_dead = lives_with(false, total.min(8));
            let if_alive = lives_with(true, total.saturating_sub(own).min(8));
            u8::from(if_dead) | u8::from(if_dead ^ if_alive) << 1
        };
        // Each of the five terms is the sum of what the rule says for some numbers of pairs.
        let terms: [&[usize]; 5] = [&[0], &[0, 2], &[0, 1], &[0, 1, 2, 3], &[0, 4]];
        Self(std::array::from_fn(|index| {
            let totals = terms[index / 2]
                .iter()
                .flat_map(|pairs| 2 * pairs..=2 * pairs + index % 2);
            totals.fold(0, |sum, total| sum ^ function(total))
        }))
    }

    #[inline(always)]
    pub(super) fn run<S: Simd, W: Sweep>(&self, simd: S, neighbours: impl Neighbours, sweep: W) {
        let mut functions = [W::Vector::<S>::splat(simd, 0); 4];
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

/// A `Counting` circuit whose coefficients point straight at their functions, since a load is cheaper
/// than arithmetic.
struct Wired<'a, N, V> {
    _neighbours: N,
    functions: &'a [Cell<V>; 4],
    coefficients: [&'a Cell<V>; 10],
}

impl<N: Neighbours, V: Bits> Circuit<V> for Wired<'_, N, V> {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        self.functions[2].set(here.centre);
        self.functions[3].set(!here.centre);
        let [low, high] = add(N::sums(above, here, below));
        let mut terms = [low.ones; 5];
        for (term, [even, odd]) in terms.iter_mut().zip(self.coefficients.as_chunks().0) {
            *term = plus_product(even.get(), low.ones, odd.get());
        }
        // The result with neither of the two bits worth two, what one of them adds, and what both add.
        let neither = plus_product(terms[0], high.twos, terms[1]);
        let one = plus_product(terms[2], high.twos, terms[3]);
        let both = plus_product(terms[1], high.twos, terms[4]);
        plus_product(
            plus_product(neither, low.twos, one),
            high.ones,
            plus_product(one, low.twos, both),
        )
    }
}
