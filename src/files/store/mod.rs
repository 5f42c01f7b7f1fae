//! Keeps the settings and the last boards in the platform's usual folder.

mod boards;
mod error;
mod folder;
mod format;
mod keeper;
#[cfg(test)]
mod tests;

pub(crate) use self::boards::ResumedTab;
pub(crate) use self::error::{StoreError, StoreWarning};
pub(crate) use self::format::TabFile;
pub(super) use self::keeper::usual_folder;
pub(crate) use self::keeper::{Recent, Store, TabId};
