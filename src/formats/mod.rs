//! Bytes to `Pattern` and back, a module for each format. Knows nothing of engines or the disk.

mod apgcode;
mod library;
mod life10x;
mod macrocell;
mod picture;
mod placing;
mod plaintext;
mod rle;
mod text;

use std::io::Read;

use flate2::read::MultiGzDecoder;

pub(crate) use self::apgcode::apgcode;
pub(crate) use self::library::{LibraryPattern, library};
pub use self::macrocell::write_macrocell;
pub(crate) use self::picture::board_chunk;
pub use self::plaintext::write_cells;
pub use self::rle::write_rle;
use self::text::after;
pub(crate) use self::text::decode as decode_text;
use crate::model::{Pattern, excerpt};

/// The most bytes that a pattern file may have, after unpacking.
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
        Self {
            line: None,
            cause: cause.to_string(),
        }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self {
            line: Some(line),
            cause: cause.to_string(),
        }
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

impl From<Pattern> for Reading {
    fn from(pattern: Pattern) -> Self {
        Self {
            pattern,
            warnings: Vec::new(),
        }
    }
}

/// Reads a pattern in RLE, macrocell, plaintext, Life 1.05 or Life 1.06, gzipped or not; an apgcode;
/// or a PNG that gameolife saved. The format is recognised by the content, which may have prose around it.
///
/// # Errors
/// If the bytes are no pattern or pass a limit; the error names the cause and the line.
pub fn read_pattern(bytes: &[u8]) -> Result<Reading, ReadError> {
    let mut unpacked = Vec::new();
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) && bytes.len() as u64 <= LARGEST_FILE {
        let result = MultiGzDecoder::new(bytes)
            .take(LARGEST_FILE + 1)
            .read_to_end(&mut unpacked);
        result.map_err(|error| {
            ReadError::new(format!("the gzip file is damaged or cut short ({error})"))
        })?;
        &unpacked
    } else {
        bytes
    };
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(ReadError::new(
            "the file is past the limit of 256 MiB, unpacked",
        ));
    }
    picture::read(bytes).unwrap_or_else(|| read_of_any_size(bytes))
}

/// The object that `name` spells, if it is an apgcode.
pub(crate) fn read_name(name: &str) -> Option<Result<Reading, ReadError>> {
    apgcode::read(name).map(|result| result.map(Reading::from))
}

/// Writes `pattern` as RLE, or as macrocell if it is a tree too large to be worth expanding.
pub(crate) fn write_compactly(pattern: &Pattern, out: impl std::io::Write) -> std::io::Result<()> {
    const MOST_EXPANDED: u128 = 2_000_000;
    if pattern.cells.is_tree() && pattern.population() > MOST_EXPANDED {
        write_macrocell(pattern, out)
    } else {
        write_rle(pattern, out)
    }
}

/// For what the program itself wrote, which must open however large the board.
pub(crate) fn read_of_any_size(bytes: &[u8]) -> Result<Reading, ReadError> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(ReadError::new(
            "this is a zip archive; unpack it, and open the pattern inside",
        ));
    }
    let text = &text::decode(bytes)?;
    if let Some(result) = read_name(text) {
        return result;
    }
    let mut lines = text::lines(text).filter(|line| !line.text.is_empty());
    let first = lines
        .clone()
        .next()
        .ok_or_else(|| ReadError::new("it is empty"))?;
    // A signature may stand below a title or in a forum post, but not below an RLE header.
    for line in lines.by_ref() {
        if let Some(start) = rle::Start::at_header(line) {
            return rle::read(text, start);
        } else if let Some(version) = life10x::Version::signed(line.text) {
            return life10x::read(text, version, line.number).map(Reading::from);
        } else if after(line.text, "#MCell").is_some() {
            return Err(ReadError::at(line.number, "MCell files are not supported"));
        } else if after(line.text, "[M2]").is_some() {
            return macrocell::read(text, line.number).map(Reading::from);
        }
    }
    if first.text.starts_with('!') {
        plaintext::read(text)
            .unwrap_or_else(|| Ok(Pattern::default()))
            .map(Reading::from)
    } else if let Some(start) = rle::Start::without_header_line(text) {
        rle::read(text, start)
    } else if let Some(version) = life10x::Version::unsigned(text) {
        life10x::read(text, version, 0).map(Reading::from)
    } else if let Some(result) = plaintext::read(text) {
        result.map(Reading::from)
    } else if ["<!doctype", "<html", "<?xml"]
        .iter()
        .any(|tag| after(first.text, tag).is_some())
    {
        Err(ReadError::new("this is a web page, with no pattern in it"))
    } else {
        let line = text::lines(text)
            .find(|line| !line.text.is_empty() && !line.text.starts_with('#'))
            .unwrap_or(first);
        Err(ReadError::at(
            line.number,
            format!(
                "\"{}\" is not a pattern in RLE or any other known format",
                excerpt(line.text)
            ),
        ))
    }
}
