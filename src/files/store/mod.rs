//! Keeps the settings and the last boards in the platform's usual folder.
//!
//! Each window writes a board file of its own, and holds a lock beside it while it is open. A
//! plain start takes over the newest file; any other start, and a second window, leave it alone.

mod error;
mod format;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) use self::error::{StoreError, StoreWarning};
use self::format::{Heading, Preferences, Unreadable};
use super::disk;
use crate::formats::ReplacedBytes;
use crate::game::{SavedView, Settings};
use crate::model::{Pattern, counted, excerpt, grouped};

const MOST_BOARDS: usize = 12;
const MOST_FILES: usize = 8;
const SETTINGS: &str = "settings.json";
const BOARD_EXTENSION: &str = "board";
/// Beside a board, so that looking around does not mean writing all its cells again.
const VIEW_EXTENSION: &str = "view";
const LOCK_EXTENSION: &str = "lock";

/// An entry of File > Recent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Recent {
    Board { path: PathBuf, title: String },
    File(PathBuf),
}

pub(crate) struct Store {
    /// None where the platform has no such folder.
    folder: Option<PathBuf>,
    /// This window's board file, and the lock that says so.
    own: Option<(PathBuf, File)>,
    has_resumed: bool,
    /// The settings as they were last read or written.
    settings: Settings,
    warnings: Vec<StoreWarning>,
}

pub(super) fn usual_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "gameolife").map(|folders| folders.data_dir().to_owned())
}

impl Store {
    pub(crate) fn in_usual_folder() -> Self {
        Self::in_folder(usual_folder())
    }

    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        if let Some(folder) = &folder {
            // They do no harm where they cannot be cleared.
            let _ = disk::clear_old_drafts(folder);
        }
        let mut store = Self {
            folder,
            own: None,
            has_resumed: false,
            settings: Settings::default(),
            warnings: Vec::new(),
        };
        let (preferences, replaced) = store.preferences().unwrap_or_default();
        store.settings = preferences.settings;
        store.warnings.extend(replaced.map(StoreWarning::Replaced));
        store
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings.clone()
    }

    /// Whether the game began as a board that is stored here.
    pub(crate) fn has_resumed(&self) -> bool {
        self.has_resumed
    }

    /// What the user should be told about files that had to be set aside.
    pub(crate) fn take_warnings(&mut self) -> Vec<StoreWarning> {
        std::mem::take(&mut self.warnings)
    }

    /// Takes over the last board, unless another window has it open or `open` fails on it.
    pub(crate) fn resume<T, E>(
        &mut self,
        open: impl FnOnce(Pattern, SavedView) -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        let Some(path) = self.boards().into_iter().next() else {
            return Ok(None);
        };
        let lock = match lock(&path) {
            Ok(None) => return Ok(None),
            // Where nothing can be written, the board can still be read.
            locked => locked.ok().flatten(),
        };
        let Some((pattern, view)) = self.read_last_board(&path) else {
            return Ok(None);
        };
        let opened = open(pattern, view)?;
        self.own = lock.map(|lock| (path, lock));
        self.has_resumed = true;
        Ok(Some(opened))
    }

    fn read_last_board(&mut self, path: &Path) -> Option<(Pattern, SavedView)> {
        let file = File::open(path)
            .map_err(|error| self.warnings.push(StoreWarning::LastBoard(error)))
            .ok()?;
        match format::read_board(BufReader::new(file)) {
            Ok((pattern, heading)) => {
                let view = File::open(path.with_extension(VIEW_EXTENSION)).ok();
                let view = view.and_then(|file| format::read_view(file).ok());
                Some((pattern, view.unwrap_or(heading.view)))
            }
            Err(fault) => {
                // It is nobody's own file, so it is safe where it is even if this fails.
                let _ = self.set_aside(path, "the last board", fault);
                None
            }
        }
    }

    pub(crate) fn read_board(path: &Path) -> Result<Pattern, StoreError> {
        let file = File::open(path).map_err(StoreError::Open)?;
        let (pattern, _) =
            format::read_board(BufReader::new(file)).map_err(StoreError::Unreadable)?;
        Ok(pattern)
    }

    pub(crate) fn recent(&mut self) -> Vec<Recent> {
        let (preferences, _) = self.preferences().unwrap_or_default();
        let mut recent: Vec<Recent> = preferences
            .recent_files
            .into_iter()
            .map(Recent::File)
            .collect();
        for path in self.boards() {
            let is_own = self.own.as_ref().is_some_and(|(own, _)| *own == path);
            if !is_own && let Some(Heading { title, .. }) = heading_of(&path) {
                recent.push(Recent::Board { path, title });
            }
        }
        recent
    }

    pub(crate) fn save_board(
        &mut self,
        pattern: &Pattern,
        view: SavedView,
    ) -> Result<(), StoreError> {
        let heading = Heading {
            title: title_of(pattern),
            view,
        };
        let path = self.own_board().map_err(|error| self.failure(error))?;
        disk::replace(&path, |out| format::write_board(pattern, heading, out))
            .map_err(|error| self.failure(error))?;
        // Usually there is none, and one that stays only moves the camera.
        let _ = fs::remove_file(path.with_extension(VIEW_EXTENSION));
        Ok(())
    }

    /// Saves a board for the last time. It stays in File > Recent, and the next gets a new file.
    pub(crate) fn retire_board(
        &mut self,
        pattern: &Pattern,
        view: SavedView,
    ) -> Result<(), StoreError> {
        let saved = self.save_board(pattern, view);
        self.own = None;
        saved
    }

    /// For the board that was last saved or resumed.
    pub(crate) fn save_view(&mut self, view: SavedView) -> Result<(), StoreError> {
        let Some((path, _)) = &self.own else {
            return Ok(());
        };
        let path = path.with_extension(VIEW_EXTENSION);
        disk::replace(&path, |out| format::write_view(view, out))
            .map_err(|error| self.failure(error))
    }

    /// Writes only what this window has changed, so that it leaves another's changes alone.
    pub(crate) fn save_settings(&mut self, settings: &Settings) -> Result<(), StoreError> {
        if *settings != self.settings {
            let old = self.settings.clone();
            self.change_preferences(|preferences| {
                preferences.settings = format::merged(&preferences.settings, &old, settings)?;
                Ok(())
            })?;
            self.settings = settings.clone();
        }
        Ok(())
    }

    /// Puts a pattern file at the top of File > Recent.
    pub(crate) fn note_file(&mut self, path: &Path) -> Result<(), StoreError> {
        // JSON cannot hold a name that is not Unicode.
        let Some(path) = fs::canonicalize(path)
            .ok()
            .filter(|path| path.is_file() && path.to_str().is_some())
        else {
            return Ok(());
        };
        self.change_preferences(|Preferences { recent_files, .. }| {
            recent_files.retain(|known| *known != path);
            recent_files.insert(0, path);
            recent_files.truncate(MOST_FILES);
            Ok(())
        })
    }

    fn change_preferences(
        &mut self,
        change: impl FnOnce(&mut Preferences) -> io::Result<()>,
    ) -> Result<(), StoreError> {
        self.rewrite_preferences(change)
            .map_err(|error| self.failure(error))
    }

    /// Reads them afresh and under a lock, since another window may write too.
    fn rewrite_preferences(
        &mut self,
        change: impl FnOnce(&mut Preferences) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = self.made_folder()?.join(SETTINGS);
        let turn = lock_file(&path)?;
        // Where the file system has no locks, saving matters more than a second window.
        let _ = turn.lock();
        let (mut preferences, _) = self.preferences()?;
        change(&mut preferences)?;
        disk::replace(&path, |out| format::write_preferences(&preferences, out))
    }

    /// An error means that the file must not be replaced.
    fn preferences(&mut self) -> io::Result<(Preferences, Option<ReplacedBytes>)> {
        let path = self.folder.as_ref().map(|folder| folder.join(SETTINGS));
        let Some(path) = path.filter(|path| path.exists()) else {
            return Ok(Default::default());
        };
        match format::read_preferences(File::open(&path)?) {
            Ok(read) => Ok(read),
            Err(fault) => {
                self.set_aside(&path, "the settings file", fault)?;
                Ok(Default::default())
            }
        }
    }

    fn set_aside(&mut self, path: &Path, what: &'static str, fault: Unreadable) -> io::Result<()> {
        let mut names =
            (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        let renamed = fs::rename(path, &aside);
        let kept_as = if renamed.is_ok() {
            aside
        } else {
            path.to_owned()
        };
        self.warnings.push(StoreWarning::SetAside {
            what,
            fault,
            kept_as,
        });
        renamed
    }

    /// The board files, newest first.
    fn boards(&self) -> Vec<PathBuf> {
        let Some(Ok(entries)) = self.folder.as_ref().map(fs::read_dir) else {
            return Vec::new();
        };
        let mut boards = Vec::new();
        for path in entries.flatten().map(|entry| entry.path()) {
            if path.extension() == Some(BOARD_EXTENSION.as_ref())
                && let Ok(modified) = path.metadata().and_then(|file| file.modified())
            {
                boards.push((modified, path));
            }
        }
        boards.sort();
        boards.into_iter().rev().map(|(_, path)| path).collect()
    }

    fn own_board(&mut self) -> io::Result<PathBuf> {
        if let Some((path, _)) = &self.own {
            self.made_folder()?;
            return Ok(path.clone());
        }
        self.forget_old_boards();
        let moment = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos();
        let path = self
            .made_folder()?
            .join(format!("{moment}-{}.{BOARD_EXTENSION}", std::process::id()));
        self.own = Some((
            path.clone(),
            lock(&path)?.ok_or(io::ErrorKind::ResourceBusy)?,
        ));
        Ok(path)
    }

    fn forget_old_boards(&self) {
        for path in self.boards().into_iter().skip(MOST_BOARDS - 1) {
            if heading_of(&path).is_some()
                && let Ok(Some(_lock)) = lock(&path)
            {
                for extension in [BOARD_EXTENSION, VIEW_EXTENSION, LOCK_EXTENSION] {
                    let _ = fs::remove_file(path.with_extension(extension));
                }
            }
        }
    }

    fn made_folder(&self) -> io::Result<&Path> {
        let folder = self.folder.as_deref().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder).map(|()| folder)
    }

    fn failure(&self, error: io::Error) -> StoreError {
        match &self.folder {
            Some(folder) => StoreError::Write(folder.clone(), error),
            None => StoreError::NoFolder,
        }
    }
}

/// `Glider: 60 x 40, 5 cells at generation 12`
fn title_of(pattern: &Pattern) -> String {
    let board = pattern.space;
    let cells = counted(pattern.population(), "cell");
    let title = format!(
        "{board}, {cells} at generation {}",
        grouped(pattern.generation)
    );
    match &pattern.notes.name {
        Some(name) => format!("{}: {title}", excerpt(name)),
        None => title,
    }
}

/// None if it is not a board that this release can read.
fn heading_of(board: &Path) -> Option<Heading> {
    format::read_heading(BufReader::new(File::open(board).ok()?)).ok()
}

/// Locks `board` until the result is dropped, or the process dies. None if another has it.
fn lock(board: &Path) -> io::Result<Option<File>> {
    let file = lock_file(board)?;
    // Where the file system has no locks, saving matters more than a second window.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

fn lock_file(beside: &Path) -> io::Result<File> {
    let path = beside.with_extension(LOCK_EXTENSION);
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)
}
