//! Reads files within a limit, and writes them so that a failure leaves no partial file and harms
//! no existing one.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::formats::read_within;

const DRAFT_PREFIX: &str = ".gameolife-";
/// The age at which a draft is removed. A younger one may be another window's work in progress.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("{}", cause(.0))]
    Io(#[from] io::Error),
    #[error("it is past the limit of {} MiB", limit >> 20)]
    TooLarge { limit: u64 },
}

pub(crate) fn load(path: &Path, limit: u64) -> Result<Vec<u8>, LoadError> {
    load_from(File::open(path)?, limit)
}

pub(crate) fn load_from(input: impl Read, limit: u64) -> Result<Vec<u8>, LoadError> {
    read_within(input, limit)?.ok_or(LoadError::TooLarge { limit })
}

/// Removes what a killed program left half written in `folder`, which must be the program's own.
pub(super) fn clear_old_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_draft = entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX);
        if is_draft && entry.metadata()?.modified()?.elapsed().unwrap_or_default() > ABANDONED_AFTER
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Creates or replaces `path`; at every moment it is the old file or the whole new one.
pub(crate) fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    // Follow a symbolic link, so that its target is replaced and the link stays.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        if old.permissions().readonly() {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        // Renaming needs only permission on the folder, so check here that the file is writable.
        let file = File::options().write(true).open(&path)?;
        if !old.is_file() {
            return write_to(&file, write);
        }
    }
    let (draft, written) = draft_in(path.parent().unwrap_or(Path::new(".")), write)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(&path)?;
    Ok(written)
}

/// Creates the first of `name(0)`, `name(1)`, ... that does not exist in `folder`.
pub(crate) fn create_numbered(
    folder: &Path,
    name: impl Fn(u64) -> String,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let (mut draft, ()) = draft_in(folder, write)?;
    let mut number = 0;
    loop {
        let path = folder.join(name(number));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                draft = refusal.file
            }
            Err(refusal) => return Err(refusal.error),
        }
        number += 1;
    }
}

/// A hidden file with the whole contents on disk, which deletes itself unless it is renamed.
fn draft_in<T>(
    folder: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<(NamedTempFile, T)> {
    let folder = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    };
    // Create the file ourselves, so it gets ordinary permissions and errors do not name the draft.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(".part")
        .make_in(folder, |path| File::create_new(path))?;
    let written = write_to(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    Ok((draft, written))
}

fn write_to<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let mut out = BufWriter::new(file);
    let written = write(&mut out)?;
    out.flush()?;
    Ok(written)
}

/// When a file was last written, by which one can tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Modified(SystemTime);

/// When `path` was last written. `None` if unknown, or before 1970, which the store cannot hold.
pub(crate) fn modified(path: &Path) -> Option<Modified> {
    let time = path.metadata().and_then(|file| file.modified()).ok()?;
    (time >= SystemTime::UNIX_EPOCH).then_some(Modified(time))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .display()
        .to_string()
}

/// The cause of `error` in the system's words, without its number.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error")
        .map_or(text.as_str(), |(cause, _)| cause)
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_that_fills_up_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.rle");
        fs::write(&path, "old").unwrap();
        let half = |out: &mut dyn Write| {
            out.write_all(&[b'x'; 100_000])?;
            Err(ErrorKind::StorageFull.into())
        };
        assert_eq!(
            replace(&path, half).unwrap_err().kind(),
            ErrorKind::StorageFull
        );
        assert!(create_numbered(folder.path(), |number| number.to_string(), half).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
