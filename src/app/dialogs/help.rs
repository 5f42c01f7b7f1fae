//! Help: the rules, the mouse, and every shortcut in the table of actions.

use egui::{Context, Grid, RichText, ScrollArea, Ui};

use super::parts::{Dialog, DialogState, closing_button, wide_modal};
use crate::app::actions::{MenuItem, Menus};
use crate::game::Status;

const RULES: &str = "Every cell is alive or dead, and all change at once, generation by generation. A dead cell with \
    exactly 3 live neighbours is born. A live cell with 2 or 3 survives; with fewer it dies of loneliness, and with \
    more of crowding. That is written B3/S23. On hexagons a cell has six neighbours, and 2 or 3 also give birth.";

const MOUSE: [(&str, &str); 4] = [
    ("Draw, or erase from a live cell", "Click or drag"),
    ("Zoom", "Wheel or pinch"),
    ("Move the view", "Right drag, or two fingers"),
    ("Rewind", "Drag along the curve"),
];

pub(super) struct HelpDialog;

impl Dialog for HelpDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        wide_modal(context, "The Game of Life", 560.0, |ui| {
            let height = context.content_rect().height() - 170.0;
            ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    ui.label(RULES);
                    section(
                        ui,
                        "Mouse",
                        MOUSE
                            .map(|(what, how)| (what.to_owned(), how.to_owned()))
                            .into(),
                    );
                    for menu in &Menus::new(
                        &Status {
                            undo: None,
                            redo: None,
                            ..status.clone()
                        },
                        &[],
                    )
                    .0
                    {
                        if let MenuItem::Menu(name, _) = menu {
                            section(ui, name, shortcuts(context, menu));
                        }
                    }
                });
            closing_button(ui)
        })
    }
}

fn shortcuts(context: &Context, menu: &MenuItem) -> Vec<(String, String)> {
    let mut actions = menu.actions();
    actions.retain(|action| !action.shortcuts.is_empty());
    // Only the four arrows share a name.
    let rows = actions.chunk_by(|a, b| a.name == b.name).map(|same| {
        let keys = same[0].keys(context);
        (
            same[0].name.trim_end_matches('.').to_owned(),
            if same.len() > 1 {
                keys.replace("Left", "Arrows")
            } else {
                keys
            },
        )
    });
    rows.collect()
}

fn section(ui: &mut Ui, title: &str, rows: Vec<(String, String)>) {
    ui.add_space(10.0);
    ui.label(RichText::new(title).strong());
    Grid::new(title)
        .min_col_width(250.0)
        .min_row_height(18.0)
        .spacing([8.0, 2.0])
        .show(ui, |ui| {
            for (what, how) in rows {
                ui.label(what);
                ui.weak(how);
                ui.end_row();
            }
        });
}
