//! The row of buttons above the board.

use egui::{Button, RichText, Slider, Ui, vec2};

use super::actions::Menus;
use super::theme;
use crate::controller::{Request, WindowRequest};
use crate::game::{BoardCommand, EditCommand, PlayCommand, Speed, Status, Tool};

pub(super) fn show(
    ui: &mut Ui,
    table: &Menus,
    status: &Status,
    library_is_open: bool,
    requests: &mut Vec<Request>,
) {
    ui.horizontal_wrapped(|ui| {
        let (fill, ink) = theme::accent(ui);
        let start = RichText::new(if status.running { "Stop" } else { "Start" }).color(ink);
        let start = Button::new(start).fill(fill).min_size(vec2(62.0, 0.0));
        add(ui, table, start, PlayCommand::StartStop.into(), requests);
        add(
            ui,
            table,
            Button::new("Step"),
            PlayCommand::Step.into(),
            requests,
        );
        add(
            ui,
            table,
            Button::new("Randomize"),
            EditCommand::Randomize.into(),
            requests,
        );
        add(
            ui,
            table,
            Button::new("Reset"),
            BoardCommand::Reset.into(),
            requests,
        );
        ui.add_space(4.0);
        speed_control(ui, status, requests);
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
                EditCommand::SetTool(tool).into(),
                requests,
            );
        }
        ui.add_space(12.0);
        add(
            ui,
            table,
            Button::new("Patterns").selected(library_is_open),
            WindowRequest::ToggleLibrary.into(),
            requests,
        );
    });
}

/// Adds a button whose tooltip comes from the table of actions.
fn add(ui: &mut Ui, table: &Menus, button: Button, request: Request, requests: &mut Vec<Request>) {
    let mut response = ui.add(button);
    if let Some(action) = table.find(&request) {
        response = response.on_hover_text(format!("{} ({})", action.hint, action.keys(ui.ctx())));
    }
    if response.clicked() {
        requests.push(request);
    }
}

fn speed_control(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let ladder = Speed::ladder(status.shape.is_some());
    let mut notch = status.speed.notch(&ladder);
    let label = ui.label("Speed");
    let slider = Slider::new(&mut notch, 0..=ladder.len() - 1)
        .show_value(false)
        .trailing_fill(true);
    if ui.add(slider).labelled_by(label.id).changed() {
        requests.push(PlayCommand::SetSpeed(ladder[notch]).into());
    }
    theme::steady_label(ui, status.speed.to_string(), 76.0);
}
