//! The set operations on cells.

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
    /// Whether the result has the cells that are only in the first set, only in the second, and in both.
    pub(super) fn kept_cells(self) -> [bool; 3] {
        match self {
            Self::Or => [true, true, true],
            Self::And => [false, false, true],
            Self::Xor => [true, true, false],
            Self::Minus => [true, false, false],
        }
    }
}
