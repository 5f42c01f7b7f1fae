//! How fast generations pass.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{Lattice, grouped};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum Speed {
    PerSecond(f64),
    /// This many generations in each step, at up to one step per frame.
    Leap(u64),
    FlatOut,
}

impl Speed {
    pub(crate) const LONGEST_LEAP: u64 = 1 << 59;

    pub(crate) fn usual_on(lattice: Lattice) -> Self {
        Self::PerSecond(if lattice == Lattice::Hex { 0.5 } else { 10.0 })
    }

    /// How long one generation takes to fade into the next.
    pub(super) fn fade(self) -> Duration {
        match self {
            Self::PerSecond(rate @ ..=3.0) => Duration::from_secs_f64((0.85 / rate).min(1.7)),
            _ => Duration::ZERO,
        }
    }

    /// The notches of the speed control, slowest first.
    pub(crate) fn ladder(is_bounded: bool) -> Vec<Self> {
        let mut ladder = Vec::from(
            [
                0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0,
            ]
            .map(Self::PerSecond),
        );
        if is_bounded {
            ladder.extend([120.0, 300.0, 1000.0, 10_000.0].map(Self::PerSecond));
            ladder.push(Self::FlatOut);
        } else {
            let exponents = (1..6).chain((6..20).step_by(2)).chain((20..=48).step_by(4));
            ladder.extend(exponents.map(|exponent| Self::Leap(1 << exponent)));
        }
        ladder
    }

    /// The nearest speed that makes sense on a bounded board, or on the plane.
    pub(super) fn suited(self, is_bounded: bool) -> Self {
        match self {
            Self::FlatOut if !is_bounded => Self::Leap(1024),
            Self::PerSecond(rate @ 100.0..) if !is_bounded => {
                Self::Leap(1 << ((rate / 60.0).log2().round() as u32).min(48))
            }
            _ => self,
        }
    }

    /// The speed `notches` further up `ladder`, stopping at its ends. `self` may lie between two
    /// notches, or beyond either end.
    pub(crate) fn moved(self, notches: isize, ladder: &[Self]) -> Self {
        let count = notches.unsigned_abs();
        let faster = ladder.iter().filter(|&&notch| notch > self);
        let slower = ladder.iter().rev().filter(|&&notch| notch < self);
        let reached = if notches > 0 {
            faster.take(count).last()
        } else {
            slower.take(count).last()
        };
        reached.copied().unwrap_or(self)
    }

    /// The index of the first notch of `ladder` that is at least this fast.
    pub(crate) fn notch(self, ladder: &[Self]) -> usize {
        ladder
            .iter()
            .position(|&notch| notch >= self)
            .unwrap_or(ladder.len() - 1)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PerSecond(rate) if rate < 1000.0 => write!(f, "{rate} gen/s"),
            Self::PerSecond(rate) => write!(f, "{} gen/s", grouped(rate.round() as u64)),
            Self::Leap(size @ 1024..) if size.is_power_of_two() => {
                write!(f, "steps of 2^{}", size.ilog2())
            }
            Self::Leap(size) => write!(f, "steps of {}", grouped(size)),
            Self::FlatOut => f.write_str("flat out"),
        }
    }
}
