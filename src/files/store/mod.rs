//! Keeps the settings and the last boards in the platform's usual folder.
//!
//! Each window writes a board file of its own, and holds a lock beside it while it is open. A
//! plain start takes over the newest file; any other start, and a second window, leave it alone.

mod format;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use self::format::{Fault, Heading, Preferences};
use super::disk;
use crate::game::{SavedView, Settings};
use crate::model::{Pattern, Shape, counted, excerpt, grouped};

const MOST_BOARDS: usize = 12;
const MOST_FILES: usize = 8;
const SETTINGS: &str = "settings.json";
const BOARD_EXTENSION: &str = "board";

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
    /// The settings as they were last read or written.
    settings: Settings,
    warnings: Vec<String>,
}

impl Store {
    pub(crate) fn in_usual_folder() -> Self {
        Self::in_folder(
            directories::ProjectDirs::from("", "", "gameolife")
                .map(|folders| folders.data_dir().to_owned()),
        )
    }

    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        folder
            .iter()
            .for_each(|folder| disk::clear_old_drafts(folder));
        let mut store = Self {
            folder,
            own: None,
            settings: Settings::default(),
            warnings: Vec::new(),
        };
        store.settings = store.preferences().unwrap_or_default().settings;
        store
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings.clone()
    }

    pub(crate) fn has_own_board(&self) -> bool {
        self.own.is_some()
    }

    /// What the user should be told about files that had to be set aside.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Takes over the last board, unless another window has it open.
    pub(crate) fn resume(&mut self) -> Option<(Pattern, SavedView)> {
        let path = self.boards().into_iter().next()?;
        let lock = lock(&path).ok()??;
        match format::read_board(BufReader::new(File::open(&path).ok()?)) {
            Ok((pattern, heading)) => {
                self.own = Some((path, lock));
                Some((pattern, heading.view))
            }
            Err(fault) => {
                // It is nobody's own file, so it is safe where it is even if this fails.
                let _ = self.set_aside(&path, "the last board", fault);
                None
            }
        }
    }

    pub(crate) fn read_board(path: &Path) -> Result<Pattern, String> {
        let file = File::open(path)
            .map_err(|error| format!("cannot open that board: {}", disk::cause(&error)))?;
        format::read_board(BufReader::new(file))
            .map(|(pattern, _)| pattern)
            .map_err(|fault| format!("that board {fault}"))
    }

    pub(crate) fn recent(&mut self) -> Vec<Recent> {
        let files = self
            .preferences()
            .unwrap_or_default()
            .recent_files
            .into_iter()
            .map(Recent::File);
        let others = self
            .boards()
            .into_iter()
            .filter(|path| self.own.as_ref().is_none_or(|(own, _)| own != path));
        let boards = others.filter_map(|path| {
            let title = format::read_heading(BufReader::new(File::open(&path).ok()?))
                .ok()?
                .title;
            Some(Recent::Board { path, title })
        });
        files.chain(boards).collect()
    }

    pub(crate) fn save_board(&mut self, pattern: &Pattern, view: SavedView) -> Result<(), String> {
        let name = pattern
            .notes
            .name
            .as_deref()
            .map(|name| format!("{}: ", excerpt(name)))
            .unwrap_or_default();
        let (cells, generation) = (
            counted(pattern.population(), "cell"),
            grouped(pattern.generation),
        );
        let board = Shape::describe(pattern.shape);
        let heading = Heading {
            title: format!("{name}{board}, {cells} at generation {generation}"),
            view,
        };
        let written = self.own_board().and_then(|path| {
            disk::replace(&path, |out| format::write_board(pattern, heading, out))
        });
        written.map_err(|error| self.failure(&error))
    }

    pub(crate) fn save_settings(&mut self, settings: &Settings) -> Result<(), String> {
        if *settings != self.settings {
            self.change_preferences(|preferences| preferences.settings = settings.clone())?;
            self.settings = settings.clone();
        }
        Ok(())
    }

    /// Puts a pattern file at the top of File > Recent.
    pub(crate) fn note_file(&mut self, path: &Path) -> Result<(), String> {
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
        })
    }

    /// Reads them afresh, since another window may have written since.
    fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) -> Result<(), String> {
        let written = self.preferences().and_then(|mut preferences| {
            change(&mut preferences);
            disk::replace(&self.made_folder()?.join(SETTINGS), |out| {
                format::write_preferences(&preferences, out)
            })
        });
        written.map_err(|error| self.failure(&error))
    }

    /// An error means that the file must not be replaced.
    fn preferences(&mut self) -> io::Result<Preferences> {
        let Some(path) = self
            .folder
            .as_ref()
            .map(|folder| folder.join(SETTINGS))
            .filter(|path| path.exists())
        else {
            return Ok(Preferences::default());
        };
        format::read_preferences(File::open(&path)?).or_else(|fault| {
            self.set_aside(&path, "the settings file", fault)
                .map(|()| Preferences::default())
        })
    }

    fn set_aside(&mut self, path: &Path, what: &str, fault: Fault) -> io::Result<()> {
        let mut names =
            (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        let renamed = fs::rename(path, &aside);
        self.warnings.push(format!(
            "{what} {fault}; it is kept as {}",
            if renamed.is_ok() { &aside } else { path }.display()
        ));
        renamed
    }

    /// The board files, newest first.
    fn boards(&self) -> Vec<PathBuf> {
        let entries = self
            .folder
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let boards = entries.filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == BOARD_EXTENSION)
        });
        let mut boards: Vec<_> = boards
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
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
            let is_ours = File::open(&path)
                .is_ok_and(|file| format::read_heading(BufReader::new(file)).is_ok());
            if is_ours && let Ok(Some(_lock)) = lock(&path) {
                let _ = fs::remove_file(&path)
                    .and_then(|()| fs::remove_file(path.with_extension("lock")));
            }
        }
    }

    fn made_folder(&self) -> io::Result<&Path> {
        let folder = self
            .folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder).map(|()| folder)
    }

    fn failure(&self, error: &io::Error) -> String {
        let place = self
            .folder
            .as_ref()
            .map(|folder| format!(" in {}", folder.display()))
            .unwrap_or_default();
        format!("cannot autosave{place}: {}", disk::cause(error))
    }
}

/// Locks `board` until the result is dropped, or the process dies. None if another has it.
fn lock(board: &Path) -> io::Result<Option<File>> {
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(board.with_extension("lock"))?;
    // Where the file system has no locks, saving matters more than a second window.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}
