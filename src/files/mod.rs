//! How boards come and go: opening, exporting, links, the store, and writing safely.

pub(crate) mod disk;
mod export;
mod import;
mod link;
mod pattern_folders;
mod populations;
mod rule_folders;
mod store;

pub(crate) use export::{
    Destination, ExportError, check_animation_name, export, format_of, golly_limit,
    is_pattern_file, record,
};
pub(crate) use import::{ImportError, Source};
pub(crate) use link::{LONGEST_LINK, LinkError, Site, ViewAndSpeed, is_link, pack, read_link};
pub(crate) use pattern_folders::{FoundFile, Listing, add_pattern, file_stem, gollys_patterns};
pub(crate) use populations::{PopulationWriter, export_populations};
pub(crate) use rule_folders::RuleFolders;
pub(crate) use store::{
    MyBoardsSize, Recent, ResumedTab, Store, StoreError, StoreWarning, TabFile, TabId,
    is_in_my_boards, list_my_boards,
};
