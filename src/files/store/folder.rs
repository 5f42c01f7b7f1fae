//! The files in the store's folder: their names, their order and their locks.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::format::{self, Heading, TabList};

pub(super) const BOARD: &str = "board";
/// The extension of a board's view file, kept apart so that moving the view rewrites no cells.
pub(super) const VIEW: &str = "view";
pub(super) const TABS: &str = "tabs";
const LOCK: &str = "lock";

/// The files that have one of `extensions`, newest first. In a tie, a list of tabs comes first.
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

/// A file name that is unique among windows, and among the `number`s of this window.
pub(super) fn new_name(number: u64, extension: &str) -> String {
    let moment = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_nanos();
    format!("{moment}-{}-{number}.{extension}", std::process::id())
}

/// The heading of a board file, or `None` if this release cannot read it.
pub(super) fn heading_of(board: &Path) -> Option<Heading> {
    format::read_heading(BufReader::new(File::open(board).ok()?)).ok()
}

/// The tab lists that this release can read, newest first, with the full paths of their boards.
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

/// Removes a board file with its view and lock files. Failures are harmless, and ignored.
pub(super) fn remove_board(board: &Path) {
    for extension in [BOARD, VIEW, LOCK] {
        let _ = fs::remove_file(board.with_extension(extension));
    }
}

/// Locks `board` until the result is dropped, or the process dies. `None` if it is already locked.
pub(super) fn lock(board: &Path) -> io::Result<Option<File>> {
    let file = lock_file(board)?;
    // On a file system without locks, go on unlocked: saving matters more than a second window.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

pub(super) fn lock_file(beside: &Path) -> io::Result<File> {
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(beside.with_extension(LOCK))
}
