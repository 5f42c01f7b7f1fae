//! The folders in which rule files are looked for.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk;
use gameolife_core::formats::decode_text;
use gameolife_core::model::{LARGEST_RULE_FILE, Rule, RulePlace};

/// The folders to search for rule files, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleFolders(Vec<Folder>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Folder {
    path: PathBuf,
    kind: FolderKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum FolderKind {
    NamedByUser,
    /// A pattern's folder, the working folder, or the program's own.
    Usual,
    Gollys,
}

impl RuleFolders {
    /// The `named` folders, then the program's own, and then those of an installed Golly.
    pub fn usual_after(named: &[PathBuf]) -> Self {
        let own = disk::own_folder().map(|folder| folder.join("rules"));
        let folder = |kind| move |path| Folder { path, kind };
        let named = named.iter().cloned().map(folder(FolderKind::NamedByUser));
        let installed = gollys_folders("Rules").into_iter();
        let folders = named
            .chain(own.map(folder(FolderKind::Usual)))
            .chain(installed.map(folder(FolderKind::Gollys)));
        Self(folders.collect())
    }

    /// These folders, preceded by the folder of `file`.
    pub fn beside(&self, file: &Path) -> Self {
        let folder = file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let own = Folder {
            path: folder.unwrap_or(Path::new(".")).to_owned(),
            kind: FolderKind::Usual,
        };
        let others = self
            .0
            .iter()
            .filter(|other| (&other.path, other.kind) != (&own.path, own.kind));
        Self(std::iter::once(&own).chain(others).cloned().collect())
    }

    pub fn with_working_folder(&self) -> Self {
        self.beside(Path::new(""))
    }

    /// The folders that the user has named.
    pub fn named(&self) -> impl Iterator<Item = &Path> {
        let named = self.0.iter().filter(|folder| folder.is_named_by_user());
        named.map(|folder| &*folder.path)
    }

    pub fn places(&self) -> Vec<&dyn RulePlace> {
        self.0.iter().map(|folder| folder as _).collect()
    }

    /// Lets `read` search these folders and the file of a board's `rule`, which may be in no folder.
    /// The user's own files come before that one, since they may have been edited.
    pub fn with_file_of<T>(&self, rule: Rule, read: impl FnOnce(&[&dyn RulePlace]) -> T) -> T {
        let file = rule.file();
        let mut places = self.places();
        if let Some(own) = file.as_deref().filter(|file| file.text().is_some()) {
            places.insert(places.partition_point(|place| !place.is_last_resort()), own);
        }
        read(&places)
    }

    /// The names of the rule files in all the folders, sorted.
    pub fn names(&self) -> Vec<String> {
        let folders = self
            .0
            .iter()
            .filter_map(|folder| folder.path.read_dir().ok());
        let files = folders.flatten().flatten().map(|entry| entry.file_name());
        let mut names: Vec<String> = files
            .filter_map(|name| Some(name.to_str()?.strip_suffix(".rule")?.to_owned()))
            .collect();
        names.sort();
        names.dedup();
        names
    }
}

/// Golly's folders of this name that exist: the user's own, and then the one that comes with it.
/// Outside Linux's usual places, the variable `GOLLY_FOLDER` says where that is.
pub fn gollys_folders(name: &str) -> Vec<PathBuf> {
    let user = directories::BaseDirs::new().map(|folders| {
        if cfg!(any(windows, target_os = "macos")) {
            folders.data_dir().join("Golly")
        } else {
            folders.home_dir().join(".golly")
        }
    });
    let installed = ["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from);
    let named = std::env::var_os("GOLLY_FOLDER").map(PathBuf::from);
    let mut roots =
        Vec::from_iter(named.filter(|folder| folder.is_absolute() && !installed.contains(folder)));
    roots.extend(installed);
    let folders = user.into_iter().chain(roots);
    folders
        .map(|folder| folder.join(name))
        .filter(|folder| folder.is_dir())
        .collect()
}

impl RulePlace for Folder {
    fn read(&self, file_name: &str) -> io::Result<Option<String>> {
        let path = self.path.join(file_name);
        // Opening a pipe would wait for ever.
        if disk::size_of_file(&path).is_none() {
            return Ok(None);
        }
        let bytes = disk::load(&path, LARGEST_RULE_FILE).map_err(io::Error::other)?;
        let (text, _) = decode_text(&bytes).map_err(io::Error::other)?;
        Ok(Some(text.into_owned()))
    }

    fn is_last_resort(&self) -> bool {
        self.kind == FolderKind::Gollys
    }

    fn is_named_by_user(&self) -> bool {
        self.kind == FolderKind::NamedByUser
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path == Path::new(".") {
            f.write_str("the working folder")
        } else {
            self.path.display().fmt(f)
        }
    }
}
