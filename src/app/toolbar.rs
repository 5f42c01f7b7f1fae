//! The row of buttons above the board. They get their words as far as there is room.

use egui::{Frame, Slider, Ui, vec2};

use super::actions::{Menus, ZOOM_STEP};
use super::icons::{Emphasis, Icon, IconButton};
use super::request::{Panel, UiRequest, WindowRequest};
use super::theme;
use crate::game::{BoardCommand, EditCommand, PlayCommand, Speed, Status, Tool, ViewCommand};

const BETWEEN_GROUPS: f32 = 10.0;
const BETWEEN_BUTTONS: f32 = 2.0;
const SLIDER_WIDTH: f32 = 80.0;

/// How much room there must be for a button to have its word.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Room {
    /// As on a phone, where only the main button has its word.
    None,
    Any,
    Some,
    More,
    Plenty,
    Never,
}

struct Item {
    button: IconButton,
    word_needs: Room,
    request: UiRequest,
}

fn item(icon: Icon, name: &'static str, word_needs: Room, request: impl Into<UiRequest>) -> Item {
    Item {
        button: IconButton::new(icon, name),
        word_needs,
        request: request.into(),
    }
}

impl Item {
    fn with(mut self, emphasis: Emphasis) -> Self {
        self.button.emphasis = emphasis;
        self
    }

    fn button_in(&self, room: Room) -> IconButton {
        IconButton {
            has_word: room >= self.word_needs,
            ..self.button
        }
    }
}

enum Group {
    Buttons(Vec<Item>),
    /// Buttons of which one is on.
    Segments(Vec<Item>),
    Speed,
}

impl Group {
    fn width(&self, ui: &Ui, room: Room) -> f32 {
        match self {
            Self::Buttons(items) | Self::Segments(items) => items
                .iter()
                .map(|item| item.button_in(room).width(ui) + BETWEEN_BUTTONS)
                .sum(),
            Self::Speed => speed_width(ui),
        }
    }
}

fn groups(status: &Status, panel: Option<Panel>) -> [Group; 6] {
    let (icon, name) = if status.running {
        (Icon::Stop, "Stop")
    } else {
        (Icon::Start, "Start")
    };
    let tool = |icon, name, tool| {
        item(icon, name, Room::Plenty, EditCommand::SetTool(tool))
            .with(Emphasis::Switch(status.tool == tool))
    };
    let mut tools = vec![
        tool(Icon::Pencil, "Draw", Tool::Draw),
        tool(Icon::Marquee, "Select", Tool::Select),
        tool(Icon::Move, "Pan", Tool::Pan),
    ];
    if status.shows_trail || status.has_marks || status.tool == Tool::Mark {
        tools.push(tool(Icon::Flag, "Mark", Tool::Mark));
    }
    [
        Group::Buttons(vec![
            item(
                Icon::ToStart,
                "Back to the Start",
                Room::Never,
                PlayCommand::GoToStart,
            ),
            item(
                Icon::StepBack,
                "Step Back",
                Room::Never,
                PlayCommand::StepBack,
            ),
            item(icon, name, Room::None, PlayCommand::StartStop).with(Emphasis::Main),
            item(Icon::Step, "Step", Room::Any, PlayCommand::Step),
        ]),
        Group::Speed,
        Group::Buttons(vec![
            item(Icon::Die, "Randomize", Room::More, EditCommand::Randomize),
            item(Icon::Bin, "Reset", Room::Plenty, BoardCommand::Reset),
            item(Icon::Undo, "Undo", Room::Plenty, BoardCommand::Undo),
        ]),
        Group::Segments(tools),
        Group::Buttons(vec![
            item(
                Icon::ZoomOut,
                "Zoom Out",
                Room::Never,
                ViewCommand::Zoom(ZOOM_STEP.recip(), None),
            ),
            item(Icon::Fit, "Fit", Room::Never, ViewCommand::FitBoard),
            item(
                Icon::ZoomIn,
                "Zoom In",
                Room::Never,
                ViewCommand::Zoom(ZOOM_STEP, None),
            ),
        ]),
        Group::Buttons(vec![
            item(
                Icon::Why,
                "Why?",
                Room::Some,
                ViewCommand::ShowWhy(!status.shows_why),
            )
            .with(Emphasis::Switch(status.shows_why)),
            item(
                Icon::Census,
                "Census",
                Room::Some,
                WindowRequest::Toggle(Panel::Census),
            )
            .with(Emphasis::Switch(panel == Some(Panel::Census))),
            item(
                Icon::Glider,
                "Patterns",
                Room::Some,
                WindowRequest::Toggle(Panel::Patterns),
            )
            .with(Emphasis::Switch(panel == Some(Panel::Patterns))),
        ]),
    ]
}

/// The groups that fit two rows of a phone. Two fingers zoom, and the menus have the census.
fn for_a_phone(mut groups: Vec<Group>) -> Vec<Group> {
    groups.swap(1, 2);
    groups.retain_mut(|group| {
        let Group::Buttons(items) = group else {
            return true;
        };
        items.retain(|item| {
            !matches!(
                item.button.icon,
                Icon::ZoomOut | Icon::Fit | Icon::ZoomIn | Icon::Census
            )
        });
        !items.is_empty()
    });
    groups
}

/// With `is_for_lesson` it has only what a lesson needs, which fits one row.
pub(super) fn show(
    ui: &mut Ui,
    table: &Menus,
    status: &Status,
    panel: Option<Panel>,
    is_for_lesson: bool,
    requests: &mut Vec<UiRequest>,
) {
    let mut groups = Vec::from(groups(status, panel));
    if is_for_lesson {
        groups.truncate(3);
    }
    let is_phone = theme::is_phone(ui.ctx());
    if is_phone {
        groups = for_a_phone(groups);
    }
    let between_groups = if is_phone {
        BETWEEN_BUTTONS
    } else {
        BETWEEN_GROUPS
    };
    let width = |room| {
        groups
            .iter()
            .map(|group| group.width(ui, room) + between_groups)
            .sum::<f32>()
            - between_groups
    };
    let fits = |&room: &Room| width(room) <= ui.available_width();
    // If the toolbar needs two rows anyway, there is room for some words again.
    let room = [Room::Plenty, Room::More, Room::Some, Room::Any]
        .into_iter()
        .find(fits)
        .unwrap_or(if is_phone { Room::None } else { Room::Some });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(between_groups, 3.0);
        for group in &groups {
            let size = vec2(group.width(ui, room), theme::target(ui, 28.0));
            ui.allocate_ui_with_layout(
                size,
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = BETWEEN_BUTTONS;
                    match group {
                        Group::Buttons(items) => show_items(ui, items, room, table, requests),
                        Group::Segments(items) => {
                            let frame = Frame::new()
                                .fill(ui.visuals().widgets.inactive.bg_fill)
                                .corner_radius(6);
                            frame.show(ui, |ui| show_items(ui, items, room, table, requests));
                        }
                        Group::Speed => speed_control(ui, status, requests),
                    }
                },
            );
        }
    });
}

/// Shows the buttons. The table of actions has their tooltips, and says which are enabled.
fn show_items(
    ui: &mut Ui,
    items: &[Item],
    room: Room,
    table: &Menus,
    requests: &mut Vec<UiRequest>,
) {
    for item in items {
        let action = table.find(&item.request);
        let is_enabled = action.is_none_or(|action| action.enabled);
        let mut response = ui
            .add_enabled_ui(is_enabled, |ui| item.button_in(room).show(ui))
            .inner;
        if let Some(action) = action {
            let tip = format!(
                "{} ({})\n{}",
                action.name,
                action.keys(ui.ctx()),
                action.hint
            );
            response = response.on_hover_text(tip.trim_end());
        }
        if response.clicked() {
            requests.push(item.request.clone());
        }
    }
}

fn speed_width(ui: &Ui) -> f32 {
    SLIDER_WIDTH
        + if theme::is_phone(ui.ctx()) {
            56.0
        } else {
            84.0
        }
}

fn speed_control(ui: &mut Ui, status: &Status, requests: &mut Vec<UiRequest>) {
    let ladder = Speed::ladder(status.space.shape().is_some());
    let mut notch = status.speed.notch(&ladder);
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    ui.spacing_mut().item_spacing.x = 6.0;
    let slider = Slider::new(&mut notch, 0..=ladder.len() - 1)
        .show_value(false)
        .trailing_fill(true);
    let response = ui
        .add(slider)
        .accessible_name("Speed")
        .on_hover_text("Speed (+ or -)\nHow many generations pass in a second");
    if response.changed() {
        requests.push(PlayCommand::SetSpeed(ladder[notch]).into());
    }
    let mut speed = status.speed.to_string();
    if theme::is_phone(ui.ctx()) {
        speed = speed.replace(" gen/", "/").replace("steps of ", "+");
    }
    theme::steady_label(ui, speed, speed_width(ui) - SLIDER_WIDTH - 12.0);
}
