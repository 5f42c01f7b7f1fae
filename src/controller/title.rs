//! What a board is called.

use std::path::Path;
use std::sync::Arc;

use super::slow_work::name_of;
use crate::game::{Game, Status};
use crate::model::{Notes, excerpt};

/// The file that was opened last. Its notes go with its board through edits and undo, and so tell
/// whether the board is still that one.
pub(super) struct NamedFile {
    name: String,
    notes: Arc<Notes>,
}

impl NamedFile {
    pub(super) fn new(game: &Game, file: &Path) -> Self {
        Self {
            name: name_of(file),
            notes: game.status().notes,
        }
    }
}

pub(super) fn title_of(status: &Status, file: Option<&NamedFile>) -> Option<String> {
    let file = file.filter(|file| Arc::ptr_eq(&file.notes, &status.notes));
    let own = status.notes.name.as_ref().filter(|name| !name.is_empty());
    Some(excerpt(own.or(file.map(|file| &file.name))?))
}
