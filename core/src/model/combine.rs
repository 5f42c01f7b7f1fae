//! Set operations on cells.

use rustc_hash::FxHashMap;

use super::cells::Cells;

/// How two sets of cells become one. A cell that is in both has the state that the second gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// The cells that are in either.
    Or,
    /// The cells that are in both.
    And,
    /// The cells that are in just one.
    Xor,
    /// The cells of the first that are not in the second.
    Minus,
}

impl Combine {
    /// Combines the two sets. This visits every cell, so the caller must limit their number.
    #[doc(hidden)]
    pub fn apply(self, first: &Cells, second: &Cells) -> Cells {
        let mut only_first: FxHashMap<_, _> = first.states().collect();
        let mut result = Vec::new();
        for (at, state) in second.states() {
            let is_in_both = only_first.remove(&at).is_some();
            if matches!(
                (self, is_in_both),
                (Self::Or, _) | (Self::And, true) | (Self::Xor, false)
            ) {
                result.push((at, state));
            }
        }
        if self != Self::And {
            result.extend(only_first);
        }
        result.into_iter().collect()
    }
}
