//! The stored formats. Whatever a release has written here must open in every later one.
//!
//! Settings are one JSON object. A board is one line of JSON, then its pattern file, gzipped; the
//! checksum of that tells damage from cells. A view is one line of JSON, and stands for the one in
//! its board's first line.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::disk;
use crate::formats::{LARGEST_FILE, ReplacedBytes, read_of_any_size, write_compactly};
use crate::game::{SavedView, Settings};
use crate::model::Pattern;

const VERSION: u64 = 1;
const LONGEST_JSON: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer gameolife")]
    Newer,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    contents: T,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Preferences {
    pub settings: Settings,
    /// Pattern files, the last used first.
    pub recent_files: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Heading {
    /// What File > Recent calls the board.
    pub title: String,
    pub view: SavedView,
}

/// Also tells whether some bytes were no text, and had to be replaced.
fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, Option<ReplacedBytes>), Unreadable> {
    let (text, _, is_replaced) = encoding_rs::UTF_8.decode(bytes);
    let value: serde_json::Value = serde_json::from_str(&text).map_err(|_| Unreadable::Damaged)?;
    match value["version"].as_u64() {
        Some(VERSION) => {
            let contents = serde_json::from_value(value).map_err(|_| Unreadable::Damaged)?;
            Ok((contents, is_replaced.then_some(ReplacedBytes)))
        }
        Some(version) if version > VERSION => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

pub(super) fn read_preferences(
    input: impl Read,
) -> Result<(Preferences, Option<ReplacedBytes>), Unreadable> {
    let mut bytes = Vec::new();
    input
        .take(LONGEST_JSON)
        .read_to_end(&mut bytes)
        .map_err(|_| Unreadable::Damaged)?;
    from_json(&bytes)
}

pub(super) fn write_preferences(preferences: &Preferences, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(
        &mut *out,
        &Versioned {
            version: VERSION,
            contents: preferences,
        },
    )?;
    writeln!(out)
}

pub(super) fn read_view(input: impl Read) -> Result<SavedView, Unreadable> {
    let bytes = disk::load_from(input, LONGEST_JSON).map_err(|_| Unreadable::Damaged)?;
    let (view, _) = from_json(&bytes)?;
    Ok(view)
}

pub(super) fn write_view(view: SavedView, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(
        &mut *out,
        &Versioned {
            version: VERSION,
            contents: view,
        },
    )?;
    writeln!(out)
}

/// `stored` with every setting that differs between `old` and `new` taken from `new`.
pub(super) fn merged(stored: &Settings, old: &Settings, new: &Settings) -> io::Result<Settings> {
    let mut merged = serde_json::to_value(stored)?;
    let old = serde_json::to_value(old)?;
    let new: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(new)?)?;
    for (name, value) in new {
        if old[&name] != value {
            merged[name] = value;
        }
    }
    Ok(serde_json::from_value(merged)?)
}

pub(super) fn read_heading(input: impl BufRead) -> Result<Heading, Unreadable> {
    let mut line = Vec::new();
    input
        .take(LONGEST_JSON)
        .read_until(b'\n', &mut line)
        .map_err(|_| Unreadable::Damaged)?;
    // The only text here is a title, which is made anew at the next save.
    let (heading, _) = from_json(&line)?;
    Ok(heading)
}

pub(super) fn read_board(mut input: impl BufRead) -> Result<(Pattern, Heading), Unreadable> {
    let heading = read_heading(&mut input)?;
    let mut text = Vec::new();
    // The largest board can take a little more than the limit for other people's files.
    let mut unpacked = GzDecoder::new(input).take(2 * LARGEST_FILE);
    if unpacked.read_to_end(&mut text).is_err() || unpacked.limit() == 0 {
        return Err(Unreadable::Damaged);
    }
    Ok((
        read_of_any_size(&text)
            .map_err(|_| Unreadable::Damaged)?
            .pattern,
        heading,
    ))
}

pub(super) fn write_board(
    pattern: &Pattern,
    heading: Heading,
    out: &mut dyn Write,
) -> io::Result<()> {
    serde_json::to_writer(
        &mut *out,
        &Versioned {
            version: VERSION,
            contents: heading,
        },
    )?;
    writeln!(out)?;
    let mut packed = GzEncoder::new(out, Compression::fast());
    write_compactly(pattern, &mut packed)?;
    packed.try_finish()
}
