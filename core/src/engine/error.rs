//! Why a board cannot be made, or cannot go on.

use crate::model::{Halt, Rule, Shape, ShapeError, grouped};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("a hexagon needs a rule that ends in H, not {0}")]
    SquareRuleOnHexagon(Rule),
    #[error("under {0} cells are born with none around them (B0), so it needs a bounded board")]
    FillsEmptiness(Rule),
    #[error("there is not enough memory for a board of {0}")]
    NoMemoryFor(Shape),
    #[error("the pattern needs more memory than the limit of {} MiB, or than there is", grouped(*mebibytes))]
    Memory { mebibytes: usize },
    #[error("the generation would pass the limit of 2^60")]
    LastGeneration,
    #[error("a cell would pass the limit of 2^60 for coordinates")]
    OutOfReach,
    #[error("cancelled")]
    Interrupted,
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl BoardError {
    /// For work that was held to `limit` bytes.
    pub(super) fn of_halt(halt: Halt, limit: usize) -> Self {
        match halt {
            Halt::Full => Self::Memory {
                mebibytes: limit >> 20,
            },
            Halt::Interrupted => Self::Interrupted,
        }
    }
}
