//! What can go wrong in the store.

use std::io;
use std::path::PathBuf;

use super::format::Unreadable;
use crate::engine::BoardError;
use crate::files::disk;
use crate::formats::ReplacedBytes;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("cannot autosave: there is no home folder")]
    NoFolder,
    #[error("cannot autosave in {}: {}", .0.display(), disk::cause(.1))]
    Write(PathBuf, io::Error),
    #[error("cannot keep your board in {}: {}", .0.display(), disk::cause(.1))]
    Keep(PathBuf, io::Error),
    #[error("cannot change that board: {}", disk::cause(.0))]
    Change(io::Error),
    #[error("cannot open that board: {}", disk::cause(.0))]
    Open(io::Error),
    #[error("that board {0}")]
    Unreadable(Unreadable),
}

/// What the user should be told about a stored file, though the program goes on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreWarning {
    #[error("{what} {fault}; it is kept as {}", kept_as.display())]
    SetAside {
        what: &'static str,
        fault: Unreadable,
        kept_as: PathBuf,
    },
    #[error("cannot open the last board: {}", disk::cause(.0))]
    LastBoard(io::Error),
    #[error("cannot open the last board: {0}")]
    Refused(BoardError),
    #[error("the settings file: {0}")]
    Replaced(ReplacedBytes),
}
