//! Where bytes are kept. Everything else reads and writes files through this, and so works on the
//! system's disk and in a browser alike.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod system;

use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

pub use self::system::*;
use gameolife_core::formats::read_within;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{}", cause(.0))]
    Io(#[from] io::Error),
    #[error("it is past the limit of {} MiB", limit >> 20)]
    TooLarge { limit: u64 },
}

pub fn load(path: &Path, limit: u64) -> Result<Vec<u8>, LoadError> {
    load_from(open(path)?, limit)
}

pub fn load_from(input: impl Read, limit: u64) -> Result<Vec<u8>, LoadError> {
    read_within(input, limit)?.ok_or(LoadError::TooLarge { limit })
}

/// When a file was last written, by which one can tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Modified(SystemTime);

/// When `path` was last written. `None` if unknown, or before 1970, which the store cannot hold.
pub fn modified(path: &Path) -> Option<Modified> {
    let time = time_of(path).ok()?;
    (time >= SystemTime::UNIX_EPOCH).then_some(Modified(time))
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .display()
        .to_string()
}

/// The cause of `error` in the system's words, without its number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error")
        .map_or(text.as_str(), |(cause, _)| cause)
        .to_owned()
}
