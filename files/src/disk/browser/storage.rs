//! Files in the browser's `localStorage`, whose writes end before they return, as a disk's do.
//!
//! A file's key is `gameolife/` and its path. Its value is the time of its last change, as 16 digits
//! of microseconds since 1970, and then its bytes in Base64. Every later release must read this.

use std::cell::Cell;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use wasm_bindgen::prelude::*;

/// The program's own folder, named so that messages about it make sense.
pub(super) const FOLDER: &str = "this browser's storage";
/// Other sites may share the storage, as all pages of one user on GitHub Pages do.
const PREFIX: &str = "gameolife/";
const TIME_DIGITS: usize = 16;
/// No browser gives a site more than these bytes, once they are in Base64.
const QUOTA: usize = 4 << 20;

#[wasm_bindgen]
extern "C" {
    /// The value's first `most` characters.
    #[wasm_bindgen(catch, js_name = storedText)]
    fn stored_text(key: &str, most: u32) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = storedLength)]
    fn stored_length(key: &str) -> Result<Option<u32>, JsValue>;
    #[wasm_bindgen(catch, js_name = storedKeys)]
    fn stored_keys() -> Result<Vec<String>, JsValue>;
    /// Returns false if the storage is full.
    #[wasm_bindgen(catch, js_name = storeText)]
    fn store_text(key: &str, text: &str) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = removeItem)]
    fn remove_item(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = getItem)]
    fn get_for_tab(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = setItem)]
    fn set_for_tab(key: &str, text: &str) -> Result<(), JsValue>;
}

fn forbidden(_: JsValue) -> io::Error {
    io::Error::new(
        ErrorKind::PermissionDenied,
        "the browser forbids this site to store anything",
    )
}

fn full() -> io::Error {
    io::Error::new(ErrorKind::StorageFull, "it is full")
}

/// The present time, which rises with every call so that files are told apart by it.
pub fn now() -> SystemTime {
    thread_local! {
        static LAST: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    }
    let clock = web_time::SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default();
    LAST.set(clock.max(LAST.get() + Duration::from_micros(1)));
    SystemTime::UNIX_EPOCH + LAST.get()
}

/// The paths of all stored files.
pub(super) fn paths() -> io::Result<Vec<PathBuf>> {
    let keys = stored_keys().map_err(forbidden)?;
    let own = keys.iter().filter_map(|key| key.strip_prefix(PREFIX));
    Ok(own.map(|path| Path::new(FOLDER).join(path)).collect())
}

/// The place of one file in the storage, by its key.
pub(super) struct StoredFile(String);

impl StoredFile {
    /// None for a path outside the program's own folder.
    pub(super) fn at(path: &Path) -> Option<Self> {
        Some(Self(format!(
            "{PREFIX}{}",
            path.strip_prefix(FOLDER).ok()?.display()
        )))
    }

    fn text(&self, most: u32) -> io::Result<String> {
        Ok(stored_text(&self.0, most)
            .map_err(forbidden)?
            .ok_or(ErrorKind::NotFound)?)
    }

    /// The file's bytes. Damaged text is passed on as it is, for the reader to set aside.
    pub(super) fn read(&self) -> io::Result<Vec<u8>> {
        let text = self.text(u32::MAX)?;
        let bytes = text
            .get(TIME_DIGITS..)
            .and_then(|rest| STANDARD.decode(rest).ok());
        Ok(bytes.unwrap_or_else(|| text.into_bytes()))
    }

    pub(super) fn size(&self) -> io::Result<u64> {
        let length = stored_length(&self.0)
            .map_err(forbidden)?
            .ok_or(ErrorKind::NotFound)?;
        Ok(u64::from(length).saturating_sub(TIME_DIGITS as u64) * 3 / 4)
    }

    pub(super) fn time(&self) -> io::Result<SystemTime> {
        let micros = self.text(TIME_DIGITS as u32)?.parse().unwrap_or_default();
        Ok(SystemTime::UNIX_EPOCH + Duration::from_micros(micros))
    }

    pub(super) fn write(&self, bytes: &[u8], time: SystemTime) -> io::Result<()> {
        let micros = time
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default()
            .as_micros();
        let mut text = format!("{micros:0TIME_DIGITS$}");
        STANDARD.encode_string(bytes, &mut text);
        store_text(&self.0, &text)
            .map_err(forbidden)?
            .then_some(())
            .ok_or_else(full)
    }

    pub(super) fn remove(&self) -> io::Result<()> {
        remove_item(&self.0).map_err(forbidden)
    }
}

/// A writer that fails once it has more than the storage could ever take.
pub(super) struct WithinQuota<'a>(pub &'a mut Vec<u8>);

impl Write for WithinQuota<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > QUOTA {
            return Err(full());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

const OWN_LIST: &str = "gameolife/own-tabs";

/// Notes this browser tab's list of boards, so that a reload takes that and not another tab's.
pub fn remember_list(list: &Path) {
    // Without the note, a reload takes the newest list, which is nearly always the same.
    let _ = set_for_tab(OWN_LIST, &list.display().to_string());
}

pub fn list_before_reload() -> Option<PathBuf> {
    get_for_tab(OWN_LIST).ok()?.map(PathBuf::from)
}
