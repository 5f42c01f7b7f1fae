//! The File menu.

use egui::{Key, Modifiers};

use super::action::{MenuItem, action};
use crate::app::request::{DialogKind, Panel, WindowRequest};
use crate::controller::{Browse, Request, TabCommand};
use crate::files::Recent;

pub(super) fn menu(recent: &[Recent]) -> Vec<MenuItem> {
    vec![
        action("Open...", DialogKind::Open)
            .also(&["load", "import"])
            .ctrl(Key::O)
            .hint("A pattern file or a picture; dropping one on the window works too")
            .into(),
        MenuItem::Menu("Recent", recent_menu(recent)),
        MenuItem::Menu("Patterns", patterns_menu()),
        MenuItem::Separator,
        action("Save", Request::SavePicture)
            .ctrl(Key::S)
            .hint("Into the working folder; never overwrites")
            .into(),
        MenuItem::Caption("a picture, at once"),
        action("Save As...", DialogKind::SaveAs)
            .ctrl_shift(Key::S)
            .hint("The extension of the name picks the format")
            .into(),
        MenuItem::Caption("a picture, or a pattern file (.rle, .cells, .mc)"),
        action("Save Pattern", Request::SavePattern)
            .with(Modifiers::COMMAND | Modifiers::ALT, Key::S)
            .hint("It asks for a name if there is no such file")
            .into(),
        MenuItem::Caption("into the file that it came from"),
        MenuItem::Menu("Export", export_menu()),
        MenuItem::Separator,
        MenuItem::Menu("Tabs", tabs_menu()),
        MenuItem::Separator,
        action("Quit", Request::Quit)
            .also(&["exit"])
            .ctrl(Key::Q)
            .hint("Every tab is kept for the next start")
            .into(),
    ]
}

fn export_menu() -> Vec<MenuItem> {
    vec![
        action("Export Picture...", DialogKind::ExportPicture)
            .also(&["image", "screenshot", "png"])
            .hint("With a preview, a caption and a choice of colours")
            .into(),
        action("Export Animation...", DialogKind::ExportAnimation)
            .also(&["gif", "record", "video", "movie"])
            .hint("A GIF, with a preview")
            .into(),
        MenuItem::Separator,
        action("Copy Picture", Request::CopyPicture).into(),
        action("Copy as LifeHistory", Request::CopyHistory)
            .hint("With the trail and the marks, for a forum")
            .into(),
    ]
}

fn tabs_menu() -> Vec<MenuItem> {
    vec![
        action("New Tab", TabCommand::New(None))
            .ctrl(Key::T)
            .hint("An empty board like this one")
            .into(),
        action("Open in a New Tab...", DialogKind::OpenInTab)
            .ctrl_shift(Key::T)
            .into(),
        action("Next Tab", TabCommand::Turn(1))
            .with(Modifiers::CTRL, Key::Tab)
            .ctrl(Key::PageDown)
            .into(),
        action("Previous Tab", TabCommand::Turn(-1))
            .with(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab)
            .ctrl(Key::PageUp)
            .into(),
        action("Close Tab", TabCommand::Close(None))
            .ctrl(Key::W)
            .hint("What you drew and did not save goes to My Boards")
            .into(),
    ]
}

fn patterns_menu() -> Vec<MenuItem> {
    vec![
        action("Pattern Library", WindowRequest::Toggle(Panel::Patterns))
            .also(&["examples", "gallery"])
            .ctrl(Key::L)
            .hint("Show or hide the classic patterns")
            .into(),
        action("About This Pattern", DialogKind::AboutPattern)
            .key(Key::I)
            .hint("Its name, author and comments")
            .into(),
        MenuItem::Separator,
        action("Next Pattern", WindowRequest::NextPattern(1))
            .key(Key::PageDown)
            .repeating()
            .hint("In the Patterns panel")
            .into(),
        action("Previous Pattern", WindowRequest::NextPattern(-1))
            .key(Key::PageUp)
            .repeating()
            .into(),
        MenuItem::Separator,
        action("Add a Folder...", DialogKind::AddFolder)
            .hint("Browse and search your own pattern files")
            .into(),
        action("Add to My Patterns...", DialogKind::AddToOwn)
            .ctrl(Key::D)
            .hint("The selection, or else the board")
            .into(),
    ]
}

fn recent_menu(recent: &[Recent]) -> Vec<MenuItem> {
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
            entries.push(MenuItem::Separator);
        }
        entries.push(action(name, Request::Open(entry.clone())).into());
    }
    if !entries.is_empty() {
        entries.push(MenuItem::Separator);
    }
    let all = action("My Boards", Browse::ShowMyBoards);
    entries.push(all.hint("Everything that you drew and did not save").into());
    entries
}
