//! Which pattern a board belongs to.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::model::Notes;

/// Tells one pattern from another. A board keeps its id through edits and undo, and opening
/// another or starting afresh gives a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DocumentId(u64);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DocumentInfo {
    pub id: DocumentId,
    pub notes: Arc<Notes>,
}

impl DocumentInfo {
    pub(super) fn new(notes: Notes) -> Self {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: DocumentId(LAST_ID.fetch_add(1, Ordering::Relaxed)),
            notes: Arc::new(notes),
        }
    }
}
