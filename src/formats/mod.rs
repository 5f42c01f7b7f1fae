//! Bytes to `Pattern` and back. Knows nothing of engines or the disk.

mod rle;
mod text;

pub use rle::write_rle;
pub(crate) use text::decode as decode_text;

use crate::model::Pattern;

/// The most bytes that a pattern file may have.
pub(crate) const LARGEST_FILE: u64 = 256 << 20;

/// Why some bytes are no pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

/// A pattern that was read, and what its reader should be told about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern.
    pub pattern: Pattern,
    /// Flaws that did not stop the reading, such as a missing `!`.
    pub warnings: Vec<String>,
}

/// Reads the contents of a pattern file.
///
/// # Errors
/// If the bytes are no pattern or pass a limit; the error names the cause and the line.
pub fn read_pattern(bytes: &[u8]) -> Result<Reading, ReadError> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(ReadError::new("the file is past the limit of 256 MiB"));
    }
    read_of_any_size(bytes)
}

/// For what the program itself wrote, which must open however large the board.
pub(crate) fn read_of_any_size(bytes: &[u8]) -> Result<Reading, ReadError> {
    let text = text::decode(bytes)?;
    rle::read(&text, rle::find_start(&text).ok_or_else(|| ReadError::new("this is not an RLE pattern"))?)
}
