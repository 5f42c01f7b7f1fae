//! One window's access to the store, with the settings and File > Recent.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::error::{StoreError, StoreWarning};
use super::folder::{self, BOARD, LOCK, heading_of};
use super::format::{self, Heading, Preferences, Unreadable};
use crate::files::disk::{self, Lock};
use crate::formats::ReplacedBytes;
use crate::game::Settings;

const MOST_FILES: usize = 8;
/// How many of the newest of My Boards appear in File > Recent.
const MOST_DRAWINGS: usize = 12;
const SETTINGS: &str = "settings.json";

/// Tells a window's tabs apart for as long as it is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TabId(pub u64);

/// An entry of File > Recent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Recent {
    Board { path: PathBuf, title: String },
    File(PathBuf),
}

pub(crate) struct Store {
    /// None where the platform has no such folder.
    folder: Option<PathBuf>,
    /// The board file of each tab, and the lock that keeps other windows from taking it.
    pub(super) own: HashMap<TabId, (PathBuf, Lock)>,
    pub(super) own_list: Option<PathBuf>,
    pub(super) resumed: Vec<TabId>,
    pub(super) are_last_tabs_taken: bool,
    /// The settings as they were last read or written.
    settings: Settings,
    pub(super) warnings: Vec<StoreWarning>,
}

impl Store {
    pub(crate) fn in_usual_folder() -> Self {
        Self::in_folder(disk::own_folder())
    }

    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        if let Some(folder) = &folder {
            // Old drafts that cannot be removed do no harm.
            let _ = disk::clear_old_drafts(folder);
        }
        let mut store = Self {
            folder,
            own: HashMap::new(),
            own_list: None,
            resumed: Vec::new(),
            are_last_tabs_taken: false,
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

    /// Whether `tab` began as a board that is stored here.
    pub(crate) fn has_resumed(&self, tab: TabId) -> bool {
        self.resumed.contains(&tab)
    }

    /// Whether another window had the last tabs open when this one tried to resume them.
    pub(crate) fn are_last_tabs_taken(&self) -> bool {
        self.are_last_tabs_taken
    }

    /// The folder of My Patterns.
    pub(crate) fn patterns_folder(&self) -> Option<PathBuf> {
        Some(self.folder()?.join("patterns"))
    }

    /// What the user should be told about files that had to be set aside.
    pub(crate) fn take_warnings(&mut self) -> Vec<StoreWarning> {
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn recent(&mut self) -> Vec<Recent> {
        let (preferences, _) = self.preferences().unwrap_or_default();
        let mut recent: Vec<Recent> = preferences
            .recent_files
            .into_iter()
            .map(Recent::File)
            .collect();
        let drawings = folder::newest_first(self.my_boards_folder().as_deref(), &[BOARD]);
        let mut boards = folder::newest_first(self.folder(), &[BOARD]);
        boards.retain(|path| !self.is_own(path));
        boards.extend(drawings.into_iter().take(MOST_DRAWINGS));
        boards.sort_by_cached_key(|path| Reverse(disk::modified(path)));
        for path in boards {
            if let Some(Heading { title, .. }) = heading_of(&path) {
                recent.push(Recent::Board { path, title });
            }
        }
        recent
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
        let Some(path) = disk::lasting_path(path).filter(|path| path.to_str().is_some()) else {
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

    /// Rereads, changes and writes the preferences under a lock, since another window may write too.
    fn rewrite_preferences(
        &mut self,
        change: impl FnOnce(&mut Preferences) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = self.made_folder()?.join(SETTINGS);
        let _turn = Lock::wait_for(&path.with_extension(LOCK))?;
        let (mut preferences, _) = self.preferences()?;
        change(&mut preferences)?;
        disk::replace(&path, |out| format::write_preferences(&preferences, out))
    }

    /// Reads the settings file, setting it aside if unreadable. After an error, it must not be replaced.
    fn preferences(&mut self) -> io::Result<(Preferences, Option<ReplacedBytes>)> {
        let path = self.folder.as_ref().map(|folder| folder.join(SETTINGS));
        let Some(path) = path.filter(|path| disk::exists(path)) else {
            return Ok(Default::default());
        };
        match format::read_preferences(disk::open(&path)?) {
            Ok(read) => Ok(read),
            Err(fault) => {
                self.set_aside(&path, "the settings file", fault)?;
                Ok(Default::default())
            }
        }
    }

    pub(super) fn set_aside(
        &mut self,
        path: &Path,
        what: &'static str,
        fault: Unreadable,
    ) -> io::Result<()> {
        let mut names =
            (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
        let aside = names.find(|name| !disk::exists(name)).unwrap_or_default();
        let renamed = disk::rename(path, &aside);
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

    pub(super) fn is_own(&self, board: &Path) -> bool {
        self.own.values().any(|(own, _)| own == board)
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn made_folder(&self) -> io::Result<&Path> {
        let folder = self.folder.as_deref().ok_or(io::ErrorKind::NotFound)?;
        disk::make_folder(folder).map(|()| folder)
    }

    pub(super) fn failure(&self, error: io::Error) -> StoreError {
        match &self.folder {
            Some(folder) => StoreError::Write(folder.clone(), error),
            None => StoreError::NoFolder,
        }
    }
}
