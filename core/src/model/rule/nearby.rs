//! Birth and survival by the eight nearest cells.
//!
//! An arrangement is a byte with a bit for each of them, in reading order from the north-west.

use super::background::{Background, Inversion};
use crate::model::{Lattice, Point};

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    Hex,
    VonNeumann,
}

impl Neighbourhood {
    pub(super) const fn mask(self) -> u8 {
        match self {
            Self::Moore => 0b1111_1111,
            Self::Hex => 0b1101_1011,
            Self::VonNeumann => 0b0101_1010,
        }
    }

    /// How many of the live cells `around` are neighbours.
    pub(crate) const fn count(self, around: u8) -> usize {
        (around & self.mask()).count_ones() as usize
    }

    pub fn size(self) -> usize {
        self.count(u8::MAX)
    }

    /// The steps to the neighbours, in reading order.
    pub(crate) fn steps(self) -> impl Iterator<Item = Point> {
        let all = Lattice::Square.directions().enumerate();
        all.filter(move |(bit, _)| self.count(1 << bit) == 1)
            .map(|(_, step)| step)
    }

    /// Every way in which `count` neighbours can live.
    pub(super) fn arrangements(self, count: usize) -> impl Iterator<Item = u8> {
        (0..=u8::MAX)
            .filter(move |&around| around & !self.mask() == 0 && self.count(around) == count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearbyRule {
    /// For a dead and for a live cell, a bit for each arrangement.
    outcomes: [[u64; 4]; 2],
    neighbourhood: Neighbourhood,
}

impl NearbyRule {
    pub(crate) const LIFE: Self = Self::counting(Neighbourhood::Moore, [0b1000, 0b1100]);
    pub(crate) const HEX_LIFE: Self = Self::counting(Neighbourhood::Hex, [0b1100, 0b1100]);

    /// A totalistic rule. `counts` has, for birth and for survival, a bit for each number of live
    /// neighbours.
    pub(crate) const fn counting(neighbourhood: Neighbourhood, counts: [u16; 2]) -> Self {
        let mut outcomes = [[0; 4]; 2];
        let mut case = 0;
        while case < 512 {
            let lives = counts[case / 256] >> neighbourhood.count(case as u8) & 1;
            outcomes[case / 256][case % 256 / 64] |= (lives as u64) << (case % 64);
            case += 1;
        }
        Self {
            outcomes,
            neighbourhood,
        }
    }

    /// A rule from `lives`, which gets whether the cell is alive and its arrangement, masked to
    /// `neighbourhood`.
    pub(super) fn new(neighbourhood: Neighbourhood, lives: impl Fn(bool, u8) -> bool) -> Self {
        let outcomes = [false, true].map(|alive| {
            let mut words = [0; 4];
            for around in (0..=u8::MAX).filter(|around| lives(alive, around & neighbourhood.mask()))
            {
                words[usize::from(around / 64)] |= 1 << (around % 64);
            }
            words
        });
        Self {
            outcomes,
            neighbourhood,
        }
    }

    pub(crate) fn arrangement(is_live: impl Fn(Point) -> bool) -> u8 {
        let steps = Lattice::Square.directions().enumerate();
        steps
            .map(|(bit, step)| u8::from(is_live(step)) << bit)
            .sum()
    }

    pub fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether a cell lives in the next generation.
    pub(crate) fn lives(&self, alive: bool, around: u8) -> bool {
        self.outcomes[usize::from(alive)][usize::from(around / 64)] >> (around % 64) & 1 == 1
    }

    /// Whether some arrangement of `count` live neighbours lets a cell live.
    pub fn lives_with(self, alive: bool, count: usize) -> bool {
        self.neighbourhood
            .arrangements(count)
            .any(|around| self.lives(alive, around))
    }

    /// Whether only the number of live neighbours matters.
    pub(crate) fn is_totalistic(self) -> bool {
        self == self.by_counts_in(self.neighbourhood)
    }

    /// This rule with birth (or survival, if `alive`) on `count` neighbours switched over.
    pub fn toggled(self, alive: bool, count: usize) -> Self {
        let was_on = self.lives_with(alive, count);
        Self::new(self.neighbourhood, |is_alive, around| {
            if is_alive == alive && self.neighbourhood.count(around) == count {
                !was_on
            } else {
                self.lives(is_alive, around)
            }
        })
    }

    /// The same counts, as far as they can occur, in another neighbourhood.
    pub fn in_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        if neighbourhood == self.neighbourhood {
            self
        } else {
            self.by_counts_in(neighbourhood)
        }
    }

    fn by_counts_in(self, neighbourhood: Neighbourhood) -> Self {
        let counts = [false, true].map(|alive| {
            let living = (0..=u8::MAX).filter(|&around| self.lives(alive, around));
            living.fold(0, |counts, around| {
                counts | 1 << self.neighbourhood.count(around)
            })
        });
        Self::counting(neighbourhood, counts)
    }

    pub(super) fn background(self) -> Background {
        Background::of(self.lives(false, 0), self.lives(true, u8::MAX))
    }

    /// Whether the empty background flashes, so that even and odd generations differ.
    pub(crate) fn alternates(self) -> bool {
        self.background() == Background::Flashes
    }

    /// The rule that the cells follow as they are shown, from `generation` to the next. It never
    /// has B0.
    pub fn as_shown(self, generation: u64) -> Self {
        let inversion = self.background().inversion(generation);
        if inversion == Inversion::default() {
            return self;
        }
        Self::new(self.neighbourhood, |alive, around| {
            let around = if inversion.before { !around } else { around };
            self.lives(alive != inversion.before, around) != inversion.after
        })
    }
}
