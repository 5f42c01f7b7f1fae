//! The files in the store's folder: their names, their order and their locks.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::format::{self, Heading, TabList};

pub(super) const BOARD: &str = "board";
/// Beside a board, so that looking around does not mean writing all its cells again.
pub(super) const VIEW: &str = "view";
pub(super) const TABS: &str = "tabs";
const LOCK: &str = "lock";

/// The files that have one of `extensions`, newest first. Of two as new, a list comes first.
pub(super) fn newest_first(folder: Option<&Path>, extensions: &[&str]) -> Vec<PathBuf> {
    let Some(Ok(entries)) = folder.map(fs::read_dir) else {
        return Vec::new();
    };
    let mut files = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        if extensions
            .iter()
            .any(|extension| has_extension(&path, extension))
            && let Ok(modified) = path.metadata().and_then(|file| file.modified())
        {
            files.push((modified, has_extension(&path, TABS), path));
        }
    }
    files.sort();
    files.into_iter().rev().map(|(.., path)| path).collect()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}

/// A name that no other window, and no other `number` in this one, comes up with.
pub(super) fn new_name(number: u64, extension: &str) -> String {
    let moment = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_nanos();
    format!("{moment}-{}-{number}.{extension}", std::process::id())
}

/// None if it is not a board that this release can read.
pub(super) fn heading_of(board: &Path) -> Option<Heading> {
    format::read_heading(BufReader::new(File::open(board).ok()?)).ok()
}

/// The lists that this release can read, newest first, with the whole paths of their boards.
pub(super) fn tab_lists(folder: Option<&Path>) -> Vec<(PathBuf, TabList)> {
    let read = |path: PathBuf| {
        let mut list: TabList = format::read_line(File::open(&path).ok()?).ok()?;
        for tab in &mut list.tabs {
            tab.board = path.with_file_name(tab.board.file_name()?);
            has_extension(&tab.board, BOARD).then_some(())?;
        }
        Some((path, list))
    };
    newest_first(folder, &[TABS])
        .into_iter()
        .filter_map(read)
        .collect()
}

/// With the files beside it. What cannot be removed does no harm.
pub(super) fn remove_board(board: &Path) {
    for extension in [BOARD, VIEW, LOCK] {
        let _ = fs::remove_file(board.with_extension(extension));
    }
}

/// Locks `board` until the result is dropped, or the process dies. None if another has it.
pub(super) fn lock(board: &Path) -> io::Result<Option<File>> {
    let file = lock_file(board)?;
    // Where the file system has no locks, saving matters more than a second window.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

pub(super) fn lock_file(beside: &Path) -> io::Result<File> {
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(beside.with_extension(LOCK))
}
