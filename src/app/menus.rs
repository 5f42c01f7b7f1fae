//! Shows the table of actions as a menu bar.

use egui::{Button, MenuBar, Slider, Ui, vec2};

use crate::game::Setting;

use super::actions::{Action, Entry, Intent, Table};

pub(super) fn show(ui: &mut Ui, table: &Table, intents: &mut Vec<Intent>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        show_entries(ui, &table.0, intents);
    });
}

fn show_entries(ui: &mut Ui, entries: &[Entry], intents: &mut Vec<Intent>) {
    for entry in entries {
        match entry {
            Entry::Action(action) => show_action(ui, action, intents),
            Entry::Menu(name, entries) => {
                ui.menu_button(*name, |ui| {
                    ui.set_min_width(190.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    // Room for the tick of a marked item.
                    ui.spacing_mut().button_padding.x = 21.0;
                    show_entries(ui, entries, intents);
                });
            }
            Entry::Unlisted(_) => {}
            Entry::Caption(text) => {
                let indent = egui::Margin {
                    left: ui.spacing().button_padding.x as i8,
                    right: 12,
                    top: -2,
                    bottom: 3,
                };
                egui::Frame::new().inner_margin(indent).show(ui, |ui| {
                    ui.add(egui::Label::new(egui::RichText::new(*text).small().weak()).extend())
                });
            }
            Entry::Volume(volume) => show_volume(ui, *volume, intents),
            Entry::Separator => {
                ui.separator();
            }
        }
    }
}

fn show_volume(ui: &mut Ui, mut volume: f32, intents: &mut Vec<Intent>) {
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().button_padding.x);
        let label = ui.label("Volume");
        if ui
            .add(
                Slider::new(&mut volume, 0.0..=1.0)
                    .show_value(false)
                    .trailing_fill(true),
            )
            .labelled_by(label.id)
            .changed()
        {
            intents.push(Setting::Volume(volume).into());
        }
    });
}

fn show_action(ui: &mut Ui, action: &Action, intents: &mut Vec<Intent>) {
    let keys = action
        .shortcuts
        .first()
        .map(|keys| keys.text(ui.ctx()))
        .unwrap_or_default();
    let mut response = ui.add_enabled(
        action.enabled,
        Button::new(&action.name).shortcut_text(keys),
    );
    if let Some(marked) = action.marked {
        ui.ctx()
            .accesskit_node_builder(response.id, |node| node.set_toggled(marked.into()));
        if marked {
            let tick = [vec2(6.0, 0.0), vec2(9.0, 3.5), vec2(15.0, -4.0)]
                .map(|to| response.rect.left_center() + to);
            ui.painter()
                .line(tick.to_vec(), (1.8, ui.visuals().strong_text_color()));
        }
    }
    if !action.hint.is_empty() {
        response = response.on_hover_text(action.hint);
    }
    if response.clicked() {
        intents.push(action.intent.clone());
    }
}
