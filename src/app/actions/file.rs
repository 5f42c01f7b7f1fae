//! The File menu.

use egui::Key;

use super::{Entry, Intent, action};
use crate::app::worker::Request;
use crate::files::Recent;

pub(super) fn menu(recent: &[Recent]) -> Vec<Entry> {
    vec![
        action("Open...", Intent::Open)
            .ctrl(Key::O)
            .hint("A pattern file; dropping one on the window works too")
            .into(),
        action("Open Clipboard", Intent::OpenClipboard)
            .ctrl_shift(Key::O)
            .hint("Pattern text, on its own board and rule")
            .into(),
        Entry::Menu("Recent", recent_menu(recent)),
        action("Pattern Library", Intent::Library)
            .ctrl(Key::L)
            .hint("Show or hide the classic patterns")
            .into(),
        action("About This Pattern", Intent::About)
            .key(Key::I)
            .hint("Its name, author and comments")
            .into(),
        Entry::Separator,
        action("Save", Intent::Save)
            .ctrl(Key::S)
            .hint("Into the working folder; never overwrites")
            .into(),
        Entry::Caption("a picture, at once"),
        action("Save As...", Intent::SaveAs)
            .ctrl_shift(Key::S)
            .hint("The ending of the name picks the format")
            .into(),
        Entry::Caption("a picture, or a pattern to open again (.rle, .cells, .mc)"),
        action("Export Picture...", Intent::ExportPicture)
            .hint("With a choice of cell size and colours")
            .into(),
        action("Export Animation...", Intent::ExportAnimation)
            .hint("A GIF of the board or the selection")
            .into(),
        action("Copy Picture", Request::CopyPicture).into(),
        Entry::Separator,
        action("Quit", Intent::Quit)
            .ctrl(Key::Q)
            .hint("The board is kept for the next start")
            .into(),
    ]
}

fn recent_menu(recent: &[Recent]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (index, entry) in recent.iter().enumerate() {
        let name = match entry {
            Recent::File(path) => path.file_name().unwrap_or_default().display().to_string(),
            Recent::Board { title, .. } => title.clone(),
        };
        if matches!(
            recent[..=index],
            [.., Recent::File(_), Recent::Board { .. }]
        ) {
            entries.push(Entry::Separator);
        }
        entries.push(action(name, Request::Open(entry.clone())).into());
    }
    if entries.is_empty() {
        entries.push(action("Nothing yet", Intent::Escape).enabled(false).into());
    }
    entries
}
