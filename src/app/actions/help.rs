//! The Help menu.

use egui::Key;

use super::action::{MenuItem, action};
use crate::app::request::{DialogKind, WindowRequest};
use crate::game::LessonStep;

pub(super) fn menu() -> Vec<MenuItem> {
    vec![
        action("Rules and Shortcuts", DialogKind::Help)
            .key(Key::F1)
            .symbol('?')
            .into(),
        action(
            "Learn the Rules",
            WindowRequest::Learn(Some(LessonStep::Loneliness)),
        )
        .hint("Five short steps, on the board")
        .into(),
        action("Welcome", WindowRequest::ToggleWelcome)
            .hint("Show or hide the panel of things to try")
            .into(),
        action("Find a Command...", DialogKind::Command)
            .ctrl(Key::P)
            .ctrl_shift(Key::P)
            .hint("Anything in the menus, by its name")
            .into(),
        MenuItem::Separator,
        action("About gameolife", DialogKind::AboutProgram).into(),
    ]
}
