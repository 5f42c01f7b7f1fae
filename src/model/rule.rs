//! When cells are born and when they survive.

use std::fmt;
use std::str::FromStr;

use super::{Lattice, Shape, excerpt};

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    Hex,
}

/// Why a text is no rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RuleError(String);

/// A two-state rule, written like `B3/S23`: the numbers of live neighbours with which a dead
/// cell is born and a live one survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: u16,
    survival: u16,
    neighbourhood: Neighbourhood,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3, neighbourhood: Neighbourhood::Moore };

    /// Hexagonal Life, `B23/S23H`.
    pub const HEX_LIFE: Self = Self { birth: Self::LIFE.survival, neighbourhood: Neighbourhood::Hex, ..Self::LIFE };

    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }

    pub(crate) fn lattice(self) -> Lattice {
        if self.neighbourhood == Neighbourhood::Hex { Lattice::Hex } else { Lattice::Square }
    }

    /// Whether a cell with `count` live neighbours lives in the next generation.
    pub(crate) fn lives_with(self, alive: bool, count: usize) -> bool {
        (if alive { self.survival } else { self.birth }) >> count & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let lower = text.replace(' ', "").to_ascii_lowercase();
        let (lower, neighbourhood, radix) = match lower.strip_suffix('h') {
            Some(rest) => (rest, Neighbourhood::Hex, 7),
            None => (lower.as_str(), Neighbourhood::Moore, 9),
        };
        let counts = |digits: &str| digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(radix)?));
        let sets = lower.strip_prefix('b').and_then(|rest| rest.split_once("/s"));
        sets.and_then(|(birth, survival)| {
            Some(Self { birth: counts(birth)?, survival: counts(survival)?, neighbourhood })
        })
        .filter(|rule| !rule.lives_with(false, 0))
        .ok_or_else(|| RuleError(format!("unknown rule \"{}\"", excerpt(text))))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, alive) in [("B", false), ("/S", true)] {
            f.write_str(label)?;
            for count in (0..=8).filter(|&count| self.lives_with(alive, count)) {
                write!(f, "{count}")?;
            }
        }
        f.write_str(if self.neighbourhood == Neighbourhood::Hex { "H" } else { "" })
    }
}

/// A rule as files write it, with its board after a colon: `B3/S23:P60,40`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleAndShape {
    pub rule: Rule,
    pub shape: Option<Shape>,
}

impl FromStr for RuleAndShape {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let Some((rule, suffix)) = text.split_once(':') else {
            return Ok(Self { rule: text.parse()?, shape: None });
        };
        let rule = rule.parse()?;
        let shape = Shape::from_suffix(&suffix.replace(' ', ""))
            .map_err(|cause| RuleError(format!("board \":{}\": {cause}", excerpt(suffix))))?;
        Ok(Self { rule, shape: Some(shape) })
    }
}

impl fmt::Display for RuleAndShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        self.shape.map_or(Ok(()), |shape| write!(f, ":{}", shape.suffix()))
    }
}
