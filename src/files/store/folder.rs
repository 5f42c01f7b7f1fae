//! The files in the store's folder: their names, their order and their locks.

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::format::{self, Heading, TabList};
use crate::files::disk::{self, Lock};

pub(super) const BOARD: &str = "board";
/// The extension of a board's view file, kept apart so that moving the view rewrites no cells.
pub(super) const VIEW: &str = "view";
pub(super) const TABS: &str = "tabs";
pub(super) const LOCK: &str = "lock";

/// The files that have one of `extensions`, newest first. In a tie, a list of tabs comes first.
pub(super) fn newest_first(folder: Option<&Path>, extensions: &[&str]) -> Vec<PathBuf> {
    let Some(Ok(paths)) = folder.map(disk::list) else {
        return Vec::new();
    };
    let mut files = Vec::new();
    for path in paths {
        if extensions
            .iter()
            .any(|extension| has_extension(&path, extension))
            && let Ok(modified) = disk::time_of(&path)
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
    let moment = disk::now().duration_since(SystemTime::UNIX_EPOCH);
    let (moment, window) = (moment.unwrap_or_default().as_nanos(), disk::window_number());
    format!("{moment}-{window}-{number}.{extension}")
}

/// The heading of a board file, or `None` if this release cannot read it.
pub(super) fn heading_of(board: &Path) -> Option<Heading> {
    format::read_heading(BufReader::new(disk::open(board).ok()?)).ok()
}

/// The tab lists that this release can read, newest first, with the full paths of their boards.
pub(super) fn tab_lists(folder: Option<&Path>) -> Vec<(PathBuf, TabList)> {
    let read = |path: PathBuf| {
        let mut list: TabList = format::read_line(disk::open(&path).ok()?).ok()?;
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
        let _ = disk::remove(&board.with_extension(extension));
    }
}

/// Removes `board` if it has none of the user's own work and is open in no window. Returns whether
/// it has gone.
pub(super) fn remove_if_copy(board: &Path) -> bool {
    if !heading_of(board).is_some_and(|heading| heading.is_copy) {
        return false;
    }
    // A full store may have no room even for the lock, which then nobody else holds.
    let lock = lock(board);
    if !matches!(lock, Ok(None)) {
        remove_board(board);
    }
    !disk::exists(board)
}

/// Locks `board`. `None` if it is already locked.
pub(super) fn lock(board: &Path) -> io::Result<Option<Lock>> {
    Lock::try_take(&board.with_extension(LOCK))
}
