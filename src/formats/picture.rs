//! The board that a PNG of ours carries. No pixel is ever read.
//!
//! A text chunk starts with the version. In version 1 a pattern file follows there. In version 2
//! that file is gzipped and spread over chunks of our own, since other programs refuse long texts.

use std::io::{self, Cursor, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use png::chunk::ChunkType;
use png::text_metadata::ITXtChunk;

use super::compact::write_compactly;
use super::error::{ReadError, ReadFault};
use super::reading::LARGEST_FILE;
use crate::model::Pattern;

const KEYWORD: &str = "gameolife";
/// The text's first line, before the version.
const HEADING: &str = "gameolife picture ";
/// Optional, private, and safe for an editor to copy.
const PIECE: ChunkType = ChunkType(*b"liFe");
/// Pillow takes 1 MiB of text, and libpng 8 MB in any chunk.
const LONGEST_CHUNK: usize = 1_000_000;
const PNG: &[u8] = b"\x89PNG";

/// To be called between the header and the pixels.
pub(crate) fn write_board_chunks(
    pattern: &Pattern,
    png: &mut png::Writer<impl Write>,
) -> io::Result<()> {
    let mut file = Vec::new();
    write_compactly(pattern, &mut file)?;
    if file.len() <= LONGEST_CHUNK {
        let mut chunk = ITXtChunk::new(
            KEYWORD,
            format!("{HEADING}1\n{}", String::from_utf8_lossy(&file)),
        );
        chunk.compressed = true;
        return Ok(png.write_text_chunk(&chunk)?);
    }
    png.write_text_chunk(&ITXtChunk::new(KEYWORD, format!("{HEADING}2\n")))?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    for part in file.chunks(LONGEST_CHUNK) {
        packer.write_all(part)?;
        // Piece by piece, so that whoever takes the file can call it off.
        write_piece(packer.get_mut(), png)?;
    }
    write_piece(&mut packer.finish()?, png)
}

fn write_piece(bytes: &mut Vec<u8>, png: &mut png::Writer<impl Write>) -> io::Result<()> {
    png.write_chunk(PIECE, bytes)?;
    bytes.clear();
    Ok(())
}

/// The pattern file that the picture in `bytes` carries. None if they are no picture.
pub(super) fn file_inside(bytes: &[u8]) -> Result<Option<Vec<u8>>, ReadError> {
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

fn file_in_png(bytes: &[u8]) -> Result<Vec<u8>, ReadFault> {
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
        Some(1_u32) => Ok(file.into()),
        Some(2) => unpack_pieces(bytes).map_err(|error| ReadFault::Png(error.to_string())),
        Some(_) => Err(ReadFault::NewerPicture),
        None => Err(ReadFault::PictureWithoutBoard),
    }
}

fn unpack_pieces(png: &[u8]) -> io::Result<Vec<u8>> {
    const SIGNATURE_LENGTH: usize = 8;
    const CHECKSUM_LENGTH: usize = 4;
    let mut packed = Vec::new();
    let mut rest = &png[SIGNATURE_LENGTH..];
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((kind, after)) = after.split_first_chunk()
        && let Some((data, after)) = after.split_at_checked(u32::from_be_bytes(*length) as usize)
    {
        if ChunkType(*kind) == PIECE {
            packed.extend_from_slice(data);
        }
        rest = after.get(CHECKSUM_LENGTH..).unwrap_or_default();
    }
    let mut file = Vec::new();
    // The largest board can take a little more than the limit for other people's files.
    let mut unpacked = GzDecoder::new(&packed[..]).take(2 * LARGEST_FILE);
    unpacked.read_to_end(&mut file)?;
    if unpacked.limit() == 0 {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(file)
}
