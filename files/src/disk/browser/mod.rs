//! A browser's stand-in for a disk. The program's own folder is in the browser's storage. Any other
//! path is only a name: reading it gives a file that the user picked, and writing it is a download.

mod lock;
mod storage;

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use wasm_bindgen::prelude::*;

pub use self::lock::{Lock, window_number};
use self::storage::StoredFile;
pub use self::storage::{list_before_reload, now, remember_list};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = pickedBytes)]
    fn picked_bytes(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = pickedSize)]
    fn picked_size(name: &str) -> Option<u32>;
    fn download(name: &str, bytes: Vec<u8>);
}

fn name_of(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}

fn entry(path: &Path) -> io::Result<StoredFile> {
    Ok(StoredFile::at(path).ok_or(ErrorKind::NotFound)?)
}

pub fn own_folder() -> Option<PathBuf> {
    Some(storage::FOLDER.into())
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let bytes = match StoredFile::at(path) {
        Some(entry) => entry.read()?,
        None => picked_bytes(name_of(path)).ok_or(ErrorKind::NotFound)?,
    };
    Ok(Cursor::new(bytes))
}

pub fn exists(path: &Path) -> bool {
    size_of_file(path).is_some()
}

/// A download replaces nothing, since the browser finds it a free name.
pub fn would_replace(path: &Path) -> bool {
    StoredFile::at(path).is_some() && exists(path)
}

pub fn is_in_browser_storage(path: &Path) -> bool {
    StoredFile::at(path).is_some()
}

pub fn size_of_file(path: &Path) -> Option<u64> {
    match StoredFile::at(path) {
        Some(entry) => entry.size().ok(),
        None => picked_size(name_of(path)).map(u64::from),
    }
}

pub fn time_of(path: &Path) -> io::Result<SystemTime> {
    entry(path)?.time()
}

pub fn set_time(path: &Path, time: SystemTime) -> io::Result<()> {
    let entry = entry(path)?;
    entry.write(&entry.read()?, time)
}

/// A picked file is out of reach after a reload, so only a stored one has a lasting path.
pub fn lasting_path(path: &Path) -> Option<PathBuf> {
    would_replace(path).then(|| path.to_owned())
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = storage::paths()?;
    paths.retain(|path| path.parent() == Some(folder));
    Ok(paths)
}

pub fn walk(folder: &Path) -> io::Result<impl Iterator<Item = Option<PathBuf>>> {
    let paths = list(folder)?;
    // A folder exists only through its files.
    if paths.is_empty() {
        return Err(ErrorKind::NotFound.into());
    }
    Ok(paths.into_iter().map(Some))
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A write to the storage is done whole or not at all, so it leaves no drafts.
pub fn clear_old_drafts(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    entry(path)?.remove()
}

/// Copies and then removes, so that a failure leaves the file where it was.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let from = entry(from)?;
    entry(to)?.write(&from.read()?, from.time()?)?;
    from.remove()
}

pub fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let entry = StoredFile::at(path);
    let mut bytes = Vec::new();
    let written = match entry {
        Some(_) => write(&mut storage::WithinQuota(&mut bytes))?,
        None => write(&mut bytes)?,
    };
    match entry {
        Some(entry) => entry.write(&bytes, now())?,
        None => download(name_of(path), bytes),
    }
    Ok(written)
}

pub fn create_numbered(
    folder: &Path,
    name: impl Fn(u64) -> String,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let mut paths = (0..).map(|number| folder.join(name(number)));
    let path = paths.find(|path| !would_replace(path)).unwrap_or_default();
    replace(&path, write).map(|()| path)
}

pub fn saved_sentence(path: &Path) -> String {
    let verb = if StoredFile::at(path).is_some() {
        "Saved"
    } else {
        "Downloaded"
    };
    format!("{verb} {}", name_of(path))
}
