//! When cells are born and when they survive.

mod hensel;
mod notation;
mod presets;

pub use self::notation::RuleError;
pub(crate) use self::notation::{RuleAndShape, RuleChoice};
pub(crate) use self::presets::PRESETS;
use super::Lattice;

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    Hex,
    VonNeumann,
}

impl Neighbourhood {
    /// A bit for each of the eight cells around, in reading order from the north-west.
    fn mask(self) -> u8 {
        match self {
            Self::Moore => 0b1111_1111,
            Self::Hex => 0b1101_1011,
            Self::VonNeumann => 0b0101_1010,
        }
    }

    /// How many of the live cells `around` are neighbours.
    pub(crate) fn count(self, around: u8) -> u32 {
        (around & self.mask()).count_ones()
    }

    pub(crate) fn size(self) -> usize {
        self.mask().count_ones() as usize
    }
}

/// For each number of live neighbours, the arrangements of them that lead to life.
type Counts = [u16; 9];

/// A two-state rule. It parses from any usual spelling (`B36/S23`, `23/36`, `HighLife`), with `H`
/// for hexagons, `V` for the von Neumann neighbourhood, or Hensel's letters (`B2-a/S12`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: Counts,
    survival: Counts,
    neighbourhood: Neighbourhood,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self {
        birth: [0, 0, 0, hensel::letters_of(3), 0, 0, 0, 0, 0],
        survival: [
            0,
            0,
            hensel::letters_of(2),
            hensel::letters_of(3),
            0,
            0,
            0,
            0,
            0,
        ],
        neighbourhood: Neighbourhood::Moore,
    };

    /// Hexagonal Life, `B23/S23H`.
    pub const HEX_LIFE: Self = Self {
        birth: Self::LIFE.survival,
        neighbourhood: Neighbourhood::Hex,
        ..Self::LIFE
    };

    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }

    pub(crate) fn lattice(self) -> Lattice {
        if self.neighbourhood == Neighbourhood::Hex {
            Lattice::Hex
        } else {
            Lattice::Square
        }
    }

    fn counts(&self, alive: bool) -> &Counts {
        if alive { &self.survival } else { &self.birth }
    }

    /// Whether a cell lives in the next generation. `around` has a bit for each of the eight cells
    /// around it, in reading order from the north-west.
    pub(crate) fn lives(self, alive: bool, around: u8) -> bool {
        let neighbours = around & self.neighbourhood.mask();
        self.counts(alive)[neighbours.count_ones() as usize] & hensel::letter_of(neighbours) != 0
    }

    /// Whether some arrangement of `count` live neighbours lets a cell live.
    pub(crate) fn lives_with(self, alive: bool, count: usize) -> bool {
        self.counts(alive)[count] != 0
    }

    /// Whether only the number of live neighbours matters.
    pub(crate) fn is_totalistic(self) -> bool {
        let is_whole =
            |(count, &letters): (usize, &u16)| letters == 0 || letters == hensel::letters_of(count);
        self.birth
            .iter()
            .enumerate()
            .chain(self.survival.iter().enumerate())
            .all(is_whole)
    }

    /// This rule with birth (or survival, if `alive`) on `count` neighbours switched over.
    pub(crate) fn toggled(mut self, alive: bool, count: usize) -> Self {
        let letters = if alive {
            &mut self.survival[count]
        } else {
            &mut self.birth[count]
        };
        *letters = if *letters == 0 {
            hensel::letters_of(count)
        } else {
            0
        };
        self
    }

    /// The same counts, as far as they can occur, in another neighbourhood.
    pub(crate) fn in_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        let counts = |alive| {
            std::array::from_fn(|count| {
                if count <= neighbourhood.size() && self.lives_with(alive, count) {
                    hensel::letters_of(count)
                } else {
                    0
                }
            })
        };
        if neighbourhood == self.neighbourhood {
            self
        } else {
            Self {
                birth: counts(false),
                survival: counts(true),
                neighbourhood,
            }
        }
    }

    /// Whether the empty background of this rule flashes, so that even and odd generations differ.
    pub(crate) fn alternates(self) -> bool {
        self.lives(false, 0) && !self.lives(true, u8::MAX)
    }

    /// The rule that the cells follow as they are shown, from `generation` to the next. Under B0
    /// the background comes alive, so, as in Golly, a cell is shown when it differs from that. The
    /// result therefore never has B0.
    pub(crate) fn as_shown(self, generation: u64) -> Self {
        if !self.lives(false, 0) {
            return self;
        }
        let is_even = generation.is_multiple_of(2);
        let (inverted_before, inverted_after) = if self.alternates() {
            (!is_even, is_even)
        } else {
            (true, true)
        };
        let counts = |alive: bool| {
            let mut counts = [0; 9];
            for around in (0..=u8::MAX).filter(|around| around & !self.neighbourhood.mask() == 0) {
                if self.lives(
                    alive != inverted_before,
                    if inverted_before { !around } else { around },
                ) != inverted_after
                {
                    let count = around.count_ones() as usize;
                    counts[count] |= if self.is_totalistic() {
                        hensel::letters_of(count)
                    } else {
                        hensel::letter_of(around)
                    };
                }
            }
            counts
        };
        Self {
            birth: counts(false),
            survival: counts(true),
            ..self
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
