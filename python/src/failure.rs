//! Turns each error into the Python exception that fits it, with the program's own message.

use std::io::{self, ErrorKind};

use gameolife_core::{BoardError, Error, FindError, ReadError, RuleError, SearchError, ShapeError};
use gameolife_files::disk::LoadError;
use gameolife_files::{ExportError, ImportError};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyValueError};

/// An exception. Its message is made at once, while any rule that the error names still exists.
pub(crate) struct Failure(pub PyErr);

impl Failure {
    pub(crate) fn of_value(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    /// The `OSError` for `cause`, or a `ValueError` if it is the pattern that does not fit the file.
    fn of_io(cause: &io::Error, message: impl ToString) -> Self {
        match cause.kind() {
            ErrorKind::Other => Self::of_value(message),
            kind => Self(io::Error::new(kind, message.to_string()).into()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match &error {
            Error::Board(BoardError::Memory { .. } | BoardError::NoMemoryFor(_))
            | Error::Find(FindError::Memory { .. }) => {
                Self(PyMemoryError::new_err(error.to_string()))
            }
            Error::Board(BoardError::LastGeneration | BoardError::OutOfReach) => {
                Self(PyOverflowError::new_err(error.to_string()))
            }
            Error::Write(cause) => Self::of_io(cause, &error),
            _ => Self::of_value(error),
        }
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        match &error {
            ImportError::Load(_, LoadError::Io(cause)) => Self::of_io(cause, &error),
            _ => Self::of_value(error),
        }
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match &error {
            ExportError::File(_, cause) => Self::of_io(cause, &error),
            _ => Self::of_value(error),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        // The position is in JSON that the user never saw.
        let message = error.to_string();
        Self::of_value(
            message
                .rsplit_once(" at line ")
                .map_or(&*message, |(cause, _)| cause),
        )
    }
}

macro_rules! through_core_error {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Failure {
            fn from(cause: $cause) -> Self {
                Error::from(cause).into()
            }
        }
    )*};
}

through_core_error!(
    BoardError,
    ReadError,
    RuleError,
    SearchError,
    ShapeError,
    io::Error
);
