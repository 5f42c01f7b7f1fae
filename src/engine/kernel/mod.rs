//! A rule as a logic circuit that computes one cell in every bit of a vector register.

mod circuit;
mod counting;
mod isotropic;

use fearless_simd::{Level, dispatch};

use self::circuit::polynomial;
pub(super) use self::circuit::{Circuit, Sweep, Trio};
use self::counting::{COUNTING_TERMS, Hex, HexLife, Life, Moore, VonNeumann, counting};
use self::isotropic::Isotropic;
use crate::model::{Neighbourhood, Rule};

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
