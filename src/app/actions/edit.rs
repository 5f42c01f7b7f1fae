//! The Edit menu.

use egui::{Key, Modifiers};

use super::{Entry, Intent, action, arrows};
use crate::game::{Command, Status, Tool};
use crate::model::Turn;

pub(super) fn menu(status: &Status) -> Vec<Entry> {
    let named = |verb: &str, deed: Option<&str>| {
        deed.map_or(verb.to_owned(), |deed| format!("{verb} {deed}"))
    };
    let selected = |name, command| action(name, command).enabled(status.selection.is_some());
    let turn = |name, turn| {
        action(name, Command::Turn(turn))
            .enabled(status.selection.is_some() || status.floating.is_some())
    };
    let tool = |name, tool| action(name, Command::SetTool(tool)).marked(status.tool == tool);
    let mut entries = vec![
        action(named("Undo", status.undo), Command::Undo)
            .ctrl(Key::Z)
            .repeating()
            .enabled(status.undo.is_some())
            .into(),
        action(named("Redo", status.redo), Command::Redo)
            .ctrl_shift(Key::Z)
            .ctrl(Key::Y)
            .repeating()
            .enabled(status.redo.is_some())
            .into(),
        Entry::Separator,
        selected("Cut", Command::Cut).ctrl(Key::X).into(),
        selected("Copy", Command::Copy)
            .ctrl(Key::C)
            .hint("As RLE text, which Golly and forums take")
            .into(),
        action("Paste", Intent::Paste)
            .ctrl(Key::V)
            .hint("Pattern text from anywhere")
            .into(),
        selected("Delete", Command::Delete).key(Key::Delete).into(),
        selected("Fill at Random", Command::FillSelection)
            .ctrl(Key::Num5)
            .into(),
        Entry::Separator,
        action("Select All", Command::SelectAll).ctrl(Key::A).into(),
        selected("Select Nothing", Command::Deselect)
            .ctrl(Key::K)
            .into(),
        Entry::Separator,
        turn("Rotate Clockwise", Turn::Clockwise).symbol('>').into(),
        turn("Rotate Anticlockwise", Turn::Anticlockwise)
            .symbol('<')
            .into(),
        turn("Flip Left to Right", Turn::FlipLeftRight)
            .key(Key::X)
            .into(),
        turn("Flip Top to Bottom", Turn::FlipTopBottom)
            .key(Key::Y)
            .into(),
        Entry::Separator,
        Entry::Menu(
            "Tool",
            vec![
                tool("Draw", Tool::Draw)
                    .key(Key::D)
                    .key(Key::F2)
                    .hint("Click or drag to draw and erase")
                    .into(),
                tool("Select", Tool::Select)
                    .key(Key::S)
                    .key(Key::F4)
                    .hint("Drag a rectangle, then move or copy it")
                    .into(),
                tool("Pan", Tool::Pan)
                    .key(Key::P)
                    .key(Key::F5)
                    .hint("Drag to move the view")
                    .into(),
            ],
        ),
        Entry::Unlisted(action("Cancel", Intent::Escape).key(Key::Escape)),
        Entry::Unlisted(action("Click at the Cursor", Command::ClickAtCursor).key(Key::C)),
    ];
    entries.extend(arrows(
        "Move the Cursor",
        Modifiers::SHIFT,
        Command::MoveCursor,
    ));
    entries.extend(arrows(
        "Move the Selection",
        Modifiers::COMMAND,
        Command::Nudge,
    ));
    entries
}
