//! A rule as a logic circuit that computes one cell in every bit of a vector register.

mod isotropic;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use self::isotropic::Isotropic;
use crate::model::{Neighbourhood, Rule};

/// Many cells, one in each bit.
pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V> Bits for V where
    V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>
{
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    fn of(a: V, b: V) -> Self {
        Self {
            ones: a ^ b,
            twos: a & b,
        }
    }

    /// Only for a sum of at most 2.
    #[inline(always)]
    fn plus(self, bit: V) -> Self {
        Self {
            ones: self.ones ^ bit,
            twos: self.twos | (self.ones & bit),
        }
    }
}

/// Three cells side by side. Their sums are worked out once and serve three rows; the compiler
/// drops whatever a circuit does not read.
#[derive(Clone, Copy)]
pub(super) struct Trio<V> {
    west: V,
    centre: V,
    east: V,
    sides: Sum<V>,
    all: Sum<V>,
}

impl<V: Bits> Trio<V> {
    #[inline(always)]
    pub(super) fn new(west: V, centre: V, east: V) -> Self {
        let sides = Sum::of(west, east);
        Self {
            west,
            centre,
            east,
            sides,
            all: sides.plus(centre),
        }
    }
}

/// The next state of the cells in the middle of three trios.
pub(super) trait Circuit<V> {
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V;
}

/// Work that needs a circuit, compiled once for each circuit and instruction set.
pub(super) trait Sweep {
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>);
}

/// Which cells of three trios are neighbours, as three sums.
trait Neighbours {
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3];
}

struct Moore;

impl Neighbours for Moore {
    #[inline(always)]
    fn sums<V: Bits>(above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> [Sum<V>; 3] {
        [above.all, here.sides, below.all]
    }
}

struct Hex;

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

struct VonNeumann;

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

struct Life;

impl<V: Bits> Circuit<V> for Life {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        let (odd, twos) = add(Moore::sums(above, here, below));
        two_or_three(twos) & (odd | here.centre)
    }
}

struct HexLife;

impl<V: Bits> Circuit<V> for HexLife {
    #[inline(always)]
    fn next(&self, above: &Trio<V>, here: &Trio<V>, below: &Trio<V>) -> V {
        two_or_three(add(Hex::sums(above, here, below)).1)
    }
}

/// Any rule that only counts: a polynomial over GF(2) in the cell and the bits of the count.
struct Counting<N, V> {
    _neighbours: N,
    coefficients: [V; COUNTING_TERMS],
}

/// One for each state of the cell and each count from 0 to 8.
const COUNTING_TERMS: usize = 18;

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

/// Substitutes `variable` for the lowest variable of a polynomial, which halves its terms.
#[inline(always)]
fn horner<V: Bits, const HALF: usize>(terms: &[V], variable: V) -> [V; HALF] {
    let mut result = [variable; HALF];
    for (index, term) in result.iter_mut().enumerate() {
        *term = terms[2 * index] ^ (terms[2 * index + 1] & variable);
    }
    result
}

/// Turns a truth table into the coefficients of its polynomial (the Möbius transform).
fn polynomial<const N: usize>(mut table: [bool; N]) -> [bool; N] {
    for variable in 0..=N.ilog2() {
        for index in (0..N).filter(|index| index >> variable & 1 == 1) {
            table[index] ^= table[index ^ 1 << variable];
        }
    }
    table
}

#[derive(Debug)]
enum Program {
    Life,
    HexLife,
    Counting(Neighbourhood, [u32; COUNTING_TERMS]),
    Isotropic(Isotropic),
}

impl Program {
    fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE {
            Self::Life
        } else if rule == Rule::HEX_LIFE {
            Self::HexLife
        } else if rule.is_totalistic() {
            let terms = polynomial(std::array::from_fn(|index| {
                rule.lives_with(index & 1 == 1, index >> 1)
            }));
            Self::Counting(
                rule.neighbourhood(),
                terms.map(|term| if term { u32::MAX } else { 0 }),
            )
        } else {
            Self::Isotropic(Isotropic::new(rule))
        }
    }
}

/// A rule, ready to run on this processor.
#[derive(Debug)]
pub(super) struct Kernel {
    /// For even and for odd generations.
    programs: [Program; 2],
    level: Level,
}

impl Kernel {
    pub(super) fn new(rule: Rule) -> Self {
        Self {
            programs: [0, 1].map(|generation| Program::new(rule.as_shown(generation))),
            level: Level::new(),
        }
    }

    /// The same rule for each instruction set that this processor has, and for none.
    #[cfg(test)]
    pub(super) fn on_every_instruction_set(rule: Rule) -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![Level::fallback(), best];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [
                best.as_sse2().map(Level::Sse2),
                best.as_sse4_2().map(Level::Sse4_2),
                best.as_avx2().map(Level::Avx2),
            ]
            .into_iter()
            .flatten(),
        );
        levels
            .into_iter()
            .map(|level| Self {
                level,
                ..Self::new(rule)
            })
            .collect()
    }

    /// Runs `sweep` with the circuit that leads from `generation` to the next.
    pub(super) fn run(&self, generation: u64, sweep: impl Sweep) {
        match &self.programs[(generation % 2) as usize] {
            Program::Isotropic(circuit) => dispatch!(self.level, simd => circuit.run(simd, sweep)),
            Program::Counting(Neighbourhood::VonNeumann, terms) => {
                dispatch!(self.level, simd => sweep.run(simd, &counting(simd, VonNeumann, terms)))
            }
            Program::Life => dispatch!(self.level, simd => sweep.run(simd, &Life)),
            Program::HexLife => dispatch!(self.level, simd => sweep.run(simd, &HexLife)),
            Program::Counting(Neighbourhood::Moore, terms) => {
                dispatch!(self.level, simd => sweep.run(simd, &counting(simd, Moore, terms)))
            }
            Program::Counting(Neighbourhood::Hex, terms) => {
                dispatch!(self.level, simd => sweep.run(simd, &counting(simd, Hex, terms)))
            }
        }
    }
}

#[inline(always)]
fn counting<S: Simd, N>(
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
