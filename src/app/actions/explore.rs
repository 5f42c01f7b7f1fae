//! The Explore menu.

use egui::Key;

use super::action::{MenuItem, action};
use crate::app::request::{DialogKind, FindKind, Panel, WindowRequest};
use crate::controller::AnalysisRequest;
use crate::game::{Status, ViewCommand};

pub(super) fn menu(status: &Status) -> Vec<MenuItem> {
    let find = match status.floating {
        Some(_) => WindowRequest::Find(FindKind::Placements),
        None => WindowRequest::Toggle(Panel::Find),
    };
    vec![
        action("Why?", ViewCommand::ShowWhy(!status.shows_why))
            .also(&["explain"])
            .key(Key::W)
            .checked(status.shows_why)
            .hint("Shows what is about to happen to each cell, and why")
            .into(),
        action("Identify", AnalysisRequest::Identify)
            .also(&["what is this", "period"])
            .ctrl(Key::I)
            .hint("Is it a still life, an oscillator, a spaceship or a gun?")
            .into(),
        action("Census", WindowRequest::Toggle(Panel::Census))
            .also(&["count"])
            .key(Key::N)
            .hint("When it settles, and into which objects")
            .into(),
        action("Population Curve...", DialogKind::Curve)
            .also(&["graph", "chart", "plot"])
            .hint("Large, with axes, and as CSV")
            .into(),
        MenuItem::Separator,
        action("Find", find)
            .also(&[
                "parent",
                "backwards",
                "predecessor",
                "stable",
                "synthesis",
                "placements",
                "rewind",
            ])
            .ctrl(Key::F)
            .hint("A parent, an oscillator, a ship, a synthesis, or a place for the paste")
            .into(),
        action("Search Soups", WindowRequest::Toggle(Panel::Search))
            .hint("Runs random patterns by the thousand, and lists what they leave")
            .into(),
        MenuItem::Separator,
        action("Run Script...", DialogKind::Script)
            .also(&["python", "golly"])
            .hint("Runs one of Golly's Python scripts on this board")
            .into(),
    ]
}
