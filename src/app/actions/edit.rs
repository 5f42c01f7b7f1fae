//! The Edit menu.

use egui::{Key, Modifiers};

use super::action::{MenuItem, action, arrows};
use crate::controller::WindowRequest;
use crate::game::{BoardCommand, Command, EditCommand, Status, Tool, UndoStep};
use crate::model::Turn;

pub(super) fn menu(status: &Status) -> Vec<MenuItem> {
    let named = |verb: &str, step: Option<UndoStep>| {
        step.map_or(verb.to_owned(), |step| format!("{verb} {step}"))
    };
    let selected = |name, command| action(name, command).enabled(status.selection.is_some());
    let turn = |name, turn| {
        action(name, EditCommand::Turn(turn))
            .enabled(status.selection.is_some() || status.floating.is_some())
    };
    let tool = |name, tool| action(name, EditCommand::SetTool(tool)).marked(status.tool == tool);
    let states = status.rule.state_count();
    let pen = |name, further: usize| {
        let state = (usize::from(status.pen) + further) % states;
        action(name, EditCommand::SetPen(state as u8)).enabled(states > 2)
    };
    let mut entries = vec![
        action(named("Undo", status.undo), BoardCommand::Undo)
            .ctrl(Key::Z)
            .repeating()
            .enabled(status.undo.is_some())
            .into(),
        action(named("Redo", status.redo), BoardCommand::Redo)
            .ctrl_shift(Key::Z)
            .ctrl(Key::Y)
            .repeating()
            .enabled(status.redo.is_some())
            .into(),
        MenuItem::Separator,
        selected("Cut", EditCommand::Cut).ctrl(Key::X).into(),
        selected("Copy", EditCommand::Copy)
            .ctrl(Key::C)
            .hint("As RLE text, which Golly and forums take")
            .into(),
        action("Paste", WindowRequest::Paste)
            .ctrl(Key::V)
            .hint("Pattern text from anywhere")
            .into(),
        selected("Delete", EditCommand::Delete)
            .key(Key::Delete)
            .into(),
        selected("Fill at Random", EditCommand::FillSelection)
            .ctrl(Key::Num5)
            .into(),
        MenuItem::Separator,
        action("Select All", EditCommand::SelectAll)
            .ctrl(Key::A)
            .into(),
        selected("Select Nothing", EditCommand::Deselect)
            .ctrl(Key::K)
            .into(),
        MenuItem::Separator,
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
        MenuItem::Separator,
        MenuItem::Menu(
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
                MenuItem::Separator,
                pen("Pen: Next State", 1).symbol('.').into(),
                pen("Pen: Previous State", states - 1).symbol(',').into(),
            ],
        ),
        MenuItem::Unlisted(action("Cancel", Command::Cancel).key(Key::Escape)),
        MenuItem::Unlisted(action("Click at the Cursor", EditCommand::ClickAtCursor).key(Key::C)),
    ];
    entries.extend(arrows(
        "Move the Cursor",
        Modifiers::SHIFT,
        EditCommand::MoveCursor,
    ));
    entries.extend(arrows(
        "Move the Selection",
        Modifiers::COMMAND,
        EditCommand::Nudge,
    ));
    entries
}
