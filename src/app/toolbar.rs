//! The row of buttons above the board.

use egui::{Button, RichText, Slider, Ui, vec2};

use super::actions::{Intent, Table};
use super::theme;
use crate::game::{Command, Speed, Status, Tool};

pub(super) fn show(
    ui: &mut Ui,
    table: &Table,
    status: &Status,
    library_is_open: bool,
    intents: &mut Vec<Intent>,
) {
    ui.horizontal_wrapped(|ui| {
        let (fill, ink) = theme::accent(ui);
        let start = RichText::new(if status.running { "Stop" } else { "Start" }).color(ink);
        let buttons = [
            (
                Button::new(start).fill(fill).min_size(vec2(62.0, 0.0)),
                Command::StartStop,
            ),
            (Button::new("Step"), Command::Step),
            (Button::new("Randomize"), Command::Randomize),
            (Button::new("Reset"), Command::Reset),
        ];
        for (button, command) in buttons {
            add(ui, table, button, command.into(), intents);
        }
        ui.add_space(4.0);
        speed_control(ui, status, intents);
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, tool) in [
            ("Draw", Tool::Draw),
            ("Select", Tool::Select),
            ("Pan", Tool::Pan),
        ] {
            add(
                ui,
                table,
                Button::new(name).selected(status.tool == tool),
                Command::SetTool(tool).into(),
                intents,
            );
        }
        ui.add_space(12.0);
        add(
            ui,
            table,
            Button::new("Patterns").selected(library_is_open),
            Intent::Library,
            intents,
        );
    });
}

/// Adds a button whose tooltip comes from the table of actions.
fn add(ui: &mut Ui, table: &Table, button: Button, intent: Intent, intents: &mut Vec<Intent>) {
    let mut response = ui.add(button);
    if let Some(action) = table.find(&intent) {
        response = response.on_hover_text(format!("{} ({})", action.hint, action.keys(ui.ctx())));
    }
    if response.clicked() {
        intents.push(intent);
    }
}

fn speed_control(ui: &mut Ui, status: &Status, intents: &mut Vec<Intent>) {
    let ladder = Speed::ladder(status.shape.is_some());
    let mut notch = status.speed.notch(&ladder);
    let label = ui.label("Speed");
    let slider = Slider::new(&mut notch, 0..=ladder.len() - 1)
        .show_value(false)
        .trailing_fill(true);
    if ui.add(slider).labelled_by(label.id).changed() {
        intents.push(Command::SetSpeed(ladder[notch]).into());
    }
    theme::steady_label(ui, status.speed.to_string(), 76.0);
}
