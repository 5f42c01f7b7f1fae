//! The File menu.

use egui::Key;

use super::{Entry, Intent, action};
use crate::app::worker::Request;
use crate::output::Recent;

pub(super) fn menu(recent: &[Recent]) -> Vec<Entry> {
    vec![
        Entry::Menu("Recent", recent_menu(recent)),
        Entry::Separator,
        action("Save", Intent::Save).ctrl(Key::S).hint("A picture in the working folder; never overwrites").into(),
        action("Save As...", Intent::SaveAs).ctrl_shift(Key::S).hint("A picture or a pattern file").into(),
        Entry::Separator,
        action("Quit", Intent::Quit).ctrl(Key::Q).hint("The board is kept for the next start").into(),
    ]
}

fn recent_menu(recent: &[Recent]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (index, entry) in recent.iter().enumerate() {
        let name = match entry {
            Recent::File(path) => path.file_name().unwrap_or_default().display().to_string(),
            Recent::Board { title, .. } => title.clone(),
        };
        if matches!(recent[..=index], [.., Recent::File(_), Recent::Board { .. }]) {
            entries.push(Entry::Separator);
        }
        entries.push(action(name, Request::OpenRecent(entry.clone())).into());
    }
    if entries.is_empty() {
        entries.push(action("Nothing yet", Intent::Escape).enabled(false).into());
    }
    entries
}
