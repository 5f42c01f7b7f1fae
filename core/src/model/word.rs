//! Short pieces of a row of cells.

use super::{MOST_LAYERS, Point, low_bits};

/// Up to 64 cells of one row and one layer; bit 0 is the cell `at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub at: Point,
    pub bits: u64,
}

/// Cells side by side, in the same state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub at: Point,
    pub length: i64,
    pub state: u8,
}

impl Word {
    /// The runs in this word of layer 0. `upper` holds the same cells in the layers above.
    pub(super) fn runs(self, upper: [u64; MOST_LAYERS - 1]) -> impl Iterator<Item = Run> {
        let mut bits = self.bits;
        let changes = upper
            .iter()
            .fold(0, |all, layer| all | (layer ^ layer << 1));
        std::iter::from_fn(move || {
            let start = bits.trailing_zeros();
            let mut length = bits.checked_shr(start)?.trailing_ones();
            let mut state = 1;
            if changes != 0 {
                length = length.min((changes >> start >> 1).trailing_zeros() + 1);
                let digits = upper.iter().rev().map(|layer| (layer >> start & 1) as u8);
                state += digits.fold(0, |number, digit| number << 1 | digit);
            }
            bits &= !low_bits((start + length).into());
            Some(Run {
                at: self.at + Point::new(start.into(), 0),
                length: length.into(),
                state,
            })
        })
    }
}
