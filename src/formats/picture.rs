//! The board that a PNG of ours carries in a text chunk. No pixel is ever read.

use std::io::{self, Cursor};

use png::text_metadata::ITXtChunk;

use super::compact::write_compactly;
use super::error::{ReadError, ReadFault};
use super::reading::LARGEST_FILE;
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

/// The pattern file that the picture in `bytes` carries. None if they are no picture.
pub(super) fn file_inside(bytes: &[u8]) -> Result<Option<String>, ReadError> {
    if bytes.starts_with(PNG) {
        file_in_png(bytes).map(Some).map_err(ReadError::new)
    } else if is_other_picture(bytes) {
        Err(ReadError::new(ReadFault::PictureWithoutBoard))
    } else {
        Ok(None)
    }
}

fn is_other_picture(bytes: &[u8]) -> bool {
    const MAGIC: [&[u8]; 6] = [b"\xff\xd8\xff", b"GIF8", b"BM", b"RIFF", b"II*", b"MM\0*"];
    let start = &bytes[..bytes.len().min(200)];
    let is_binary = MAGIC.iter().any(|magic| start.starts_with(magic)) && start.contains(&0);
    let is_svg = start.starts_with(b"<") && start.windows(4).any(|tag| tag == b"<svg");
    is_binary || is_svg
}

fn file_in_png(bytes: &[u8]) -> Result<String, ReadFault> {
    let damaged = |error: png::DecodingError| ReadFault::Png(error.to_string());
    let limit = LARGEST_FILE as usize;
    let decoder =
        png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 2 * limit });
    let reader = decoder.read_info().map_err(damaged)?;
    let chunk = reader
        .info()
        .utf8_text
        .iter()
        .find(|chunk| chunk.keyword == KEYWORD);
    let mut chunk = chunk.ok_or(ReadFault::PictureWithoutBoard)?.clone();
    chunk.decompress_text_with_limit(limit).map_err(damaged)?;
    let text = chunk.get_text().map_err(damaged)?;
    let (heading, file) = text.split_once('\n').unwrap_or_default();
    match heading
        .strip_prefix(HEADING)
        .and_then(|version| version.parse().ok())
    {
        Some(VERSION) => Ok(file.to_owned()),
        Some(_) => Err(ReadFault::NewerPicture),
        None => Err(ReadFault::PictureWithoutBoard),
    }
}
