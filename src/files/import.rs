//! Brings a pattern in from a file or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use super::disk;
use crate::formats::{LARGEST_FILE, Reading, read_name, read_pattern};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    File(PathBuf),
    StandardInput,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open {name}: {cause}")]
pub(crate) struct ImportError {
    name: String,
    cause: String,
}

impl Source {
    pub(crate) fn read(&self) -> Result<Reading, ImportError> {
        let failed = |cause| ImportError {
            name: self.to_string(),
            cause,
        };
        if let Self::File(path) = self
            && !path.exists()
            && let Some(result) = path.to_str().and_then(read_name)
        {
            return result.map_err(|error| failed(error.to_string()));
        }
        let bytes = match self {
            Self::File(path) => File::open(path).and_then(read_up_to_limit),
            Self::StandardInput => read_up_to_limit(io::stdin()),
        };
        read_pattern(&bytes.map_err(|error| failed(disk::cause(&error)))?)
            .map_err(|error| failed(error.to_string()))
    }
}

/// Reads one byte more than is allowed, so that the reader sees that the limit was passed.
fn read_up_to_limit(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
        }
    }
}
