//! A zip with patterns, and perhaps their rule files. Nothing else in it is ever unpacked.

use std::fmt;
use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::error::ReadFault;
use super::reading::{LARGEST_FILE, read_within};
use super::text;
use crate::model::{LARGEST_RULE_FILE, RulePlace, excerpt};

/// The extensions of pattern files, each of which may be followed by `.gz`.
const PATTERN_EXTENSIONS: [&str; 7] = ["rle", "cells", "mc", "lif", "life", "l", "mcl"];

/// Whether `name` has a pattern file's extension, which is how patterns are found in a zip or a folder.
pub fn is_pattern_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let (_, extension) = name
        .trim_end_matches(".gz")
        .rsplit_once('.')
        .unwrap_or_default();
    PATTERN_EXTENSIONS.contains(&extension)
}

/// Whether `name` is a rule file's. `Foo-shared.rule` is not, as it only has colours for other rules.
fn is_rule_name(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    ["rule", "table", "tree"].contains(&extension) && !stem.ends_with("-shared")
}

pub(super) struct Zip<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    members: Vec<Member>,
}

struct Member {
    /// The member's name, with its folders.
    path: String,
    method: CompressionMethod,
    is_encrypted: bool,
    place: ZipArchiveEntryWayfinder,
}

impl Member {
    fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

fn damaged(error: impl ToString) -> ReadFault {
    ReadFault::DamagedZip(excerpt(&error.to_string()))
}

impl<'a> Zip<'a> {
    pub(super) fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
    }

    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, ReadFault> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut members = Vec::new();
        let mut entries = archive.entries();
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let path = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/");
            let member = Member {
                path: text::one_line(&path),
                method: entry.compression_method(),
                is_encrypted: entry.flags().is_encrypted(),
                place: entry.wayfinder(),
            };
            // macOS keeps notes of its own under the same names.
            if !entry.is_dir() && !member.file_name().starts_with("._") {
                members.push(member);
            }
        }
        Ok(Self { archive, members })
    }

    fn named(&self, is_meant: fn(&str) -> bool) -> Vec<&Member> {
        let members = self.members.iter();
        members
            .filter(|member| is_meant(member.file_name()))
            .collect()
    }

    /// Whether the zip has a rule file, and no file with a pattern's extension.
    pub(super) fn has_only_rules(&self) -> bool {
        self.named(is_pattern_name).is_empty() && !self.named(is_rule_name).is_empty()
    }

    /// The name and the bytes of the only pattern, or of the one that is `wanted`.
    pub(super) fn pattern(&self, wanted: Option<&str>) -> Result<(&str, Vec<u8>), ReadFault> {
        let mut patterns = self.named(is_pattern_name);
        if patterns.is_empty() {
            patterns = self.named(|name| {
                let name = name.to_lowercase();
                let may_be_one = name.ends_with(".txt") || name.ends_with(".gz");
                may_be_one && !name.starts_with("readme") && !name.starts_with("licen")
            });
        }
        self.one_of(patterns, wanted)
    }

    /// Like `pattern`, for a rule file.
    pub(super) fn rule(&self, wanted: Option<&str>) -> Result<(&str, Vec<u8>), ReadFault> {
        self.one_of(self.named(is_rule_name), wanted)
    }

    /// The name and bytes of the only one of `patterns`, or of the one whose path or name is `wanted`.
    fn one_of<'m>(
        &self,
        mut patterns: Vec<&'m Member>,
        wanted: Option<&str>,
    ) -> Result<(&'m str, Vec<u8>), ReadFault> {
        let paths =
            |members: &[&Member]| members.iter().map(|member| member.path.clone()).collect();
        if let Some(wanted) = wanted {
            let exact = patterns.iter().position(|member| member.path == wanted);
            match exact {
                Some(index) => patterns = vec![patterns[index]],
                None if patterns.iter().any(|member| member.file_name() == wanted) => {
                    patterns.retain(|member| member.file_name() == wanted);
                }
                None => return Err(ReadFault::NoSuchMember(excerpt(wanted), paths(&patterns))),
            }
        }
        match patterns[..] {
            [] => Err(ReadFault::ZipWithoutPattern),
            [only] => Ok((only.file_name(), self.unpack(only, LARGEST_FILE)?)),
            _ => Err(ReadFault::SeveralPatterns(paths(&patterns))),
        }
    }

    fn unpack(&self, member: &Member, limit: u64) -> Result<Vec<u8>, ReadFault> {
        let entry = self.archive.get_entry(member.place).map_err(damaged)?;
        let unpacker: Box<dyn Read> = match member.method {
            _ if member.is_encrypted => return Err(ReadFault::ZipMethod),
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(ReadFault::ZipMethod),
        };
        if member.place.uncompressed_size_hint() > limit {
            return Err(ReadFault::TooLarge(limit));
        }
        read_within(entry.verifying_reader(unpacker), limit)
            .map_err(damaged)?
            .ok_or(ReadFault::TooLarge(limit))
    }
}

impl RulePlace for Zip<'_> {
    fn read(&self, file_name: &str) -> io::Result<Option<String>> {
        let Some(member) = self
            .members
            .iter()
            .find(|member| member.file_name() == file_name)
        else {
            return Ok(None);
        };
        let bytes = self
            .unpack(member, LARGEST_RULE_FILE)
            .map_err(io::Error::other)?;
        let (text, _) = text::decode(&bytes).map_err(io::Error::other)?;
        Ok(Some(text.into_owned()))
    }
}

impl fmt::Display for Zip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the zip")
    }
}
