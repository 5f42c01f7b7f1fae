//! The error of the public API.

use std::io;

use crate::analysis::{FindError, SearchError};
use crate::engine::BoardError;
use crate::formats::ReadError;
use crate::model::{Point, Rule, RuleError, ShapeError, grouped};

/// Why a [`Universe`](super::Universe) or a request has failed. Each prints as one line that names
/// the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The [`Progress`](crate::Progress) cancelled the work.
    #[error("cancelled")]
    Cancelled,
    /// The board has no such cell.
    #[error("the board has no cell at {}, {}", .0.x, .0.y)]
    OffBoard(Point),
    /// The rule has no such state.
    #[error("{1} has no state {0}")]
    NoSuchState(u8, Rule),
    /// The operation visits cells one by one, and there are more than this limit.
    #[error("that is limited to {} cells", grouped(*.0))]
    TooManyCells(u128),
    /// The named value is outside the range that follows it.
    #[error("{0} must be {1}")]
    OutOfRange(&'static str, &'static str),
    /// The bytes are no pattern.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The text is no rule.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The board cannot be made, or cannot go on.
    #[error(transparent)]
    Board(BoardError),
    /// The search cannot be run.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// Find has refused the question, or cannot go on.
    #[error(transparent)]
    Find(FindError),
    /// The writer failed, or the board does not fit the format.
    #[error(transparent)]
    Write(io::Error),
}

impl From<BoardError> for Error {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::Interrupted => Self::Cancelled,
            error => Self::Board(error),
        }
    }
}

impl From<FindError> for Error {
    fn from(error: FindError) -> Self {
        match error {
            FindError::Cancelled => Self::Cancelled,
            FindError::Board(error) => error.into(),
            error => Self::Find(error),
        }
    }
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        Self::Board(error.into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // A writer passes on the error of a board that it advances.
        error
            .downcast::<BoardError>()
            .map_or_else(Self::Write, Self::from)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Write(error) => error,
            error => Self::other(error),
        }
    }
}
