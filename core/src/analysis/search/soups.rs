//! The soups of a search. A seed gives the same ones in every release, so nothing here may change.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::analysis::census::Cell;
use crate::engine::Soup;
use crate::model::{Lattice, Pattern, Point, Rule, worth_of};

const SIDE: i64 = 16;

/// The symmetry of a soup, by Catagolue's names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    /// No symmetry.
    #[default]
    C1,
    /// The same after half a turn.
    C2,
    /// The same after a quarter turn.
    C4,
    /// One mirror.
    D2,
    /// Two mirrors.
    D4,
    /// Four mirrors.
    D8,
}

impl Symmetry {
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [Self::C1, Self::C2, Self::C4, Self::D2, Self::D4, Self::D8];

    #[doc(hidden)]
    pub fn meaning(self) -> &'static str {
        match self {
            Self::C1 => "No symmetry",
            Self::C2 => "The same after half a turn",
            Self::C4 => "The same after a quarter turn",
            Self::D2 => "A mirror",
            Self::D4 => "Two mirrors",
            Self::D8 => "Four mirrors",
        }
    }

    /// Whether `rule` allows this symmetry. Hexagons have neither quarter turns nor these mirrors.
    #[doc(hidden)]
    pub fn suits(self, rule: Rule) -> bool {
        rule.lattice() == Lattice::Square || matches!(self, Self::C1 | Self::C2)
    }

    /// The cell that (`x`, `y`) is a copy of, in a rectangle from (0, 0) to `last`. C4 and D8 need a square.
    pub(in crate::analysis) fn original_of(self, x: i64, y: i64, last: Point) -> (i64, i64) {
        let (across, down) = (last.x - x, last.y - y);
        let folded = (x.min(across), y.min(down));
        match self {
            Self::C1 => (x, y),
            Self::C2 => (x, y).min((across, down)),
            Self::C4 => (x, y).min((across, down)).min((down, x)).min((y, across)),
            Self::D2 => (folded.0, y),
            Self::D4 => folded,
            Self::D8 => folded.min((folded.1, folded.0)),
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Soups {
    pub rule: Rule,
    pub symmetry: Symmetry,
    pub seed: u64,
}

impl Soups {
    /// The cells of soup `number`. Every other symmetric soup is a cell narrower, so that it has a
    /// middle cell, as a pulsar does.
    pub(super) fn cells(self, number: u64) -> Vec<Cell> {
        let seed = Xoshiro256PlusPlus::seed_from_u64(self.seed)
            .next_u64()
            .wrapping_add(number);
        let soup = Soup {
            seed,
            density: Soup::EVEN_DENSITY,
        };
        let mut layers = vec![vec![0]; self.rule.layers()];
        let mut states = [[0; SIDE as usize]; SIDE as usize];
        for (states, row) in states.iter_mut().zip(soup.rows()) {
            row.fill(self.rule, &mut layers);
            for (layer, words) in layers.iter().enumerate() {
                for (x, state) in states.iter_mut().enumerate() {
                    *state += (words[0] >> x & 1) as u8 * worth_of(layer);
                }
            }
        }
        let side = SIDE - i64::from(self.symmetry != Symmetry::C1 && number % 2 == 1);
        let mut cells = Vec::with_capacity((side * side) as usize);
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let (column, row) = self
                .symmetry
                .original_of(x, y, Point::new(side - 1, side - 1));
            cells.push((
                Point::new(x - SIDE / 2, y - SIDE / 2),
                states[row as usize][column as usize],
            ));
        }
        cells.retain(|&(_, state)| state != 0);
        cells
    }

    pub(super) fn pattern(self, number: u64) -> Pattern {
        Pattern {
            cells: self.cells(number).into_iter().collect(),
            rule: self.rule,
            ..Pattern::default()
        }
    }
}
