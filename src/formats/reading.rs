//! What comes of reading a pattern file.

use crate::model::Pattern;

/// The most bytes that a pattern file may have, after unpacking.
pub(crate) const LARGEST_FILE: u64 = 256 << 20;

/// A pattern that was read, and what its reader should be told about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern.
    pub pattern: Pattern,
    /// Flaws that did not stop the reading, such as a missing `!`.
    pub warnings: Vec<String>,
}

impl From<Pattern> for Reading {
    fn from(pattern: Pattern) -> Self {
        Self {
            pattern,
            warnings: Vec::new(),
        }
    }
}
