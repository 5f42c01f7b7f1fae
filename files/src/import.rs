//! Brings a pattern in from a file or standard input.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::disk::{self, LoadError};
use super::rule_folders::RuleFolders;
use gameolife_core::formats::{
    Imported, LARGEST_FILE, ReadError, ReadOptions, Reading, import, read_apgcode,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    StandardInput,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot open {0}: {1}")]
    Load(Source, LoadError),
    #[error("cannot open {0}: {1}")]
    Read(Source, ReadError),
}

impl ImportError {
    /// What is wrong, without the name of the file.
    pub fn cause(&self) -> &dyn fmt::Display {
        match self {
            Self::Load(_, cause) => cause,
            Self::Read(_, cause) => cause,
        }
    }
}

impl Source {
    /// The source for a command-line argument, where `-` is standard input.
    pub fn named(path: &Path) -> Self {
        match path.to_str() {
            Some("-") => Self::StandardInput,
            _ => Self::File(path.to_owned()),
        }
    }

    /// The pattern in the file, for a caller that cannot ask the user about a photo or a zip.
    pub fn read(
        &self,
        options: ReadOptions,
        folders: &RuleFolders,
    ) -> Result<Reading, ImportError> {
        let imported = self.import(options, folders)?;
        imported
            .into_pattern()
            .map_err(|cause| ImportError::Read(self.clone(), cause))
    }

    /// Reads the source. A path that does not exist is tried as an apgcode.
    pub fn import(
        &self,
        options: ReadOptions,
        folders: &RuleFolders,
    ) -> Result<Imported, ImportError> {
        let named = match self {
            Self::File(path) if !disk::exists(path) => path.to_str().and_then(read_apgcode),
            _ => None,
        };
        if let Some(result) = named {
            return result
                .map(Imported::from)
                .map_err(|cause| ImportError::Read(self.clone(), cause));
        }
        let bytes = self.load()?;
        let folders = match self {
            Self::File(path) => folders.beside(path),
            Self::StandardInput => folders.with_working_folder(),
        };
        let rule_places = &folders.places();
        let file_name = match self {
            Self::File(path) => path.file_name().and_then(|name| name.to_str()),
            Self::StandardInput => None,
        };
        import(
            &bytes,
            ReadOptions {
                rule_places,
                file_name,
                ..options
            },
        )
        .map_err(|cause| ImportError::Read(self.clone(), cause))
    }

    /// Whether writing to `path` would replace what is read, by whatever name or link.
    pub fn is_at(&self, path: &Path) -> bool {
        // Opening a pipe would wait for ever.
        let handle_of = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let own = match self {
            Self::File(own) => handle_of(own),
            Self::StandardInput => Handle::stdin().ok(),
        };
        own.is_some() && own == handle_of(path)
    }

    pub fn load(&self) -> Result<Vec<u8>, ImportError> {
        let result = match self {
            Self::File(path) => disk::load(path, LARGEST_FILE),
            Self::StandardInput => disk::load_from(io::stdin(), LARGEST_FILE),
        };
        result.map_err(|cause| ImportError::Load(self.clone(), cause))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
        }
    }
}
