//! Short pieces of a row of cells.

use super::{Point, low_bits};

/// Up to 64 cells of one row; bit 0 is the cell `at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub at: Point,
    pub bits: u64,
}

/// Live cells side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub at: Point,
    pub length: i64,
}

impl Word {
    pub(super) fn runs(self) -> impl Iterator<Item = Run> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let start = i64::from(bits.trailing_zeros());
            let length = i64::from(bits.checked_shr(start as u32)?.trailing_ones());
            bits &= !low_bits(start + length);
            Some(Run {
                at: self.at + Point::new(start, 0),
                length,
            })
        })
    }
}
