//! Picks the quickest circuit that computes a rule of the nearest neighbours.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::asymmetric::Asymmetric;
use super::circuit::Sweep;
use super::counting::{Counting, Hex, HexLife, Life, Moore, VonNeumann};
use super::isotropic::Isotropic;
use crate::model::{NearbyRule, Neighbourhood};

#[derive(Debug)]
enum Program {
    Life,
    HexLife,
    Counting(Neighbourhood, Counting),
    Isotropic(Isotropic),
    Asymmetric(Asymmetric),
}

impl Program {
    fn new(rule: NearbyRule) -> Self {
        if rule == NearbyRule::LIFE {
            Self::Life
        } else if rule == NearbyRule::HEX_LIFE {
            Self::HexLife
        } else if rule.is_totalistic() {
            Self::counting(rule.neighbourhood(), |alive, count| {
                rule.lives_with(alive, count)
            })
        } else if rule.neighbourhood() == Neighbourhood::Moore && rule.is_isotropic() {
            Self::Isotropic(Isotropic::new(rule))
        } else {
            Self::Asymmetric(Asymmetric::new(rule))
        }
    }

    fn counting(neighbourhood: Neighbourhood, lives_with: impl Fn(bool, usize) -> bool) -> Self {
        Self::Counting(neighbourhood, Counting::new(neighbourhood, lives_with))
    }
}

#[derive(Debug)]
pub(in crate::engine) struct Circuits {
    /// The programs for even and for odd generations.
    programs: [Program; 2],
    any_neighbour: Program,
    pub(in crate::engine) level: Level,
    pub(super) alternates: bool,
}

impl Circuits {
    pub(super) fn new(level: Level, rule: NearbyRule) -> Self {
        Self {
            programs: [0, 1].map(|generation| Program::new(rule.as_shown(generation))),
            any_neighbour: Program::counting(rule.neighbourhood(), |_, count| count > 0),
            level,
            alternates: rule.alternates(),
        }
    }

    /// Whether the same circuit applies again after `generations`.
    pub(in crate::engine) fn repeats_after(&self, generations: u64) -> bool {
        generations.is_multiple_of(2) || !self.alternates
    }

    /// Roughly how many times more a cell costs than under Life.
    pub(in crate::engine) fn effort(&self) -> f64 {
        match self.programs[0] {
            Program::Life | Program::HexLife => 1.0,
            Program::Counting(..) => 1.75,
            Program::Isotropic(_) | Program::Asymmetric(_) => 7.0,
        }
    }

    /// The bits in the widest vector that the circuits run on.
    pub(in crate::engine) fn vector_bits(&self) -> usize {
        fn bits<S: Simd>(_: S) -> usize {
            32 * S::u32s::LEN
        }
        dispatch!(self.level, simd => bits(simd))
    }

    /// Whether computing some thousand cells is quicker than looking their parts up.
    pub(in crate::engine) fn is_cheap(&self) -> bool {
        self.effort() < 2.0
    }

    /// Runs `sweep` with the circuit that leads from `generation` to the next.
    pub(in crate::engine) fn run(&self, generation: u64, sweep: impl Sweep) {
        self.run_program(&self.programs[(generation % 2) as usize], sweep);
    }

    /// Runs `sweep` with a circuit that finds the cells which have any neighbour.
    pub(in crate::engine) fn run_any_neighbour(&self, sweep: impl Sweep) {
        self.run_program(&self.any_neighbour, sweep);
    }

    fn run_program(&self, program: &Program, sweep: impl Sweep) {
        match program {
            Program::Isotropic(circuit) => dispatch!(self.level, simd => circuit.run(simd, sweep)),
            Program::Asymmetric(circuit) => dispatch!(self.level, simd => circuit.run(simd, sweep)),
            Program::Counting(Neighbourhood::VonNeumann, circuit) => {
                dispatch!(self.level, simd => circuit.run(simd, VonNeumann, sweep))
            }
            Program::Life => dispatch!(self.level, simd => sweep.run(simd, &Life)),
            Program::HexLife => dispatch!(self.level, simd => sweep.run(simd, &HexLife)),
            Program::Counting(Neighbourhood::Moore, circuit) => {
                dispatch!(self.level, simd => circuit.run(simd, Moore, sweep))
            }
            Program::Counting(Neighbourhood::Hex, circuit) => {
                dispatch!(self.level, simd => circuit.run(simd, Hex, sweep))
            }
        }
    }
}
