//! The board that a PNG of ours carries in a text chunk. No pixel is ever read.

use std::io::{self, Cursor};

use png::text_metadata::ITXtChunk;

use super::{LARGEST_FILE, ReadError, Reading, read_of_any_size, write_compactly};
use crate::model::Pattern;

const KEYWORD: &str = "gameolife";
/// The chunk's first line, before the version. The rest is a pattern file.
const HEADING: &str = "gameolife picture ";
const VERSION: u32 = 1;
const PNG: &[u8] = b"\x89PNG";

pub(crate) fn board_chunk(pattern: &Pattern) -> io::Result<ITXtChunk> {
    let mut text = format!("{HEADING}{VERSION}\n").into_bytes();
    write_compactly(pattern, &mut text)?;
    let mut chunk = ITXtChunk::new(KEYWORD, String::from_utf8_lossy(&text));
    chunk.compressed = true;
    Ok(chunk)
}

/// None if `bytes` are no picture.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Reading, ReadError>> {
    let other = || {
        ReadError::new(
            "this picture has no board inside; only PNG pictures saved by gameolife open",
        )
    };
    if bytes.starts_with(PNG) {
        return Some(read_png(bytes).and_then(|reading| reading.ok_or_else(other)));
    }
    let start = &bytes[..bytes.len().min(200)];
    let is_binary = [
        &b"\xff\xd8\xff"[..],
        b"GIF8",
        b"BM",
        b"RIFF",
        b"II*",
        b"MM\0*",
    ]
    .iter()
    .any(|magic| start.starts_with(magic))
        && start.contains(&0);
    (is_binary || start.starts_with(b"<") && start.windows(4).any(|tag| tag == b"<svg"))
        .then(|| Err(other()))
}

fn read_png(bytes: &[u8]) -> Result<Option<Reading>, ReadError> {
    let damaged = |error: png::DecodingError| {
        ReadError::new(format!("this PNG is damaged or too large ({error})"))
    };
    let limit = LARGEST_FILE as usize;
    let reader =
        png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 2 * limit })
            .read_info()
            .map_err(damaged)?;
    let Some(mut chunk) = reader
        .info()
        .utf8_text
        .iter()
        .find(|chunk| chunk.keyword == KEYWORD)
        .cloned()
    else {
        return Ok(None);
    };
    chunk.decompress_text_with_limit(limit).map_err(damaged)?;
    let text = chunk.get_text().map_err(damaged)?;
    let (heading, file) = text.split_once('\n').unwrap_or_default();
    match heading
        .strip_prefix(HEADING)
        .and_then(|version| version.parse().ok())
    {
        Some(VERSION) => read_of_any_size(file.as_bytes()).map(Some),
        Some(_) => Err(ReadError::new(
            "this picture was saved by a newer gameolife",
        )),
        None => Ok(None),
    }
}
