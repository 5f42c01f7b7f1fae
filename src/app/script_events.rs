//! Passes keys and clicks to a script that has asked for them, spelt as Golly's `getevent` does.

use egui::{Context, Event, Key, Modifiers, PointerButton, Popup};

use super::canvas::Canvas;
use super::request::UiRequest;
use crate::controller::ScriptCommand;

/// Takes this frame's events that are for the script. Esc, Quit and the pointer's moves are left, and
/// so are the other mouse buttons, which also pan.
pub(super) fn take(context: &Context, canvas: &Canvas) -> Vec<UiRequest> {
    if Popup::is_any_open(context) || context.text_edit_focused() {
        return Vec::new();
    }
    let mut commands = Vec::new();
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| {
        let (text, stays) = match *event {
            Event::Key {
                key: Key::Escape, ..
            } => return true,
            Event::Key {
                key: Key::Q,
                modifiers,
                ..
            } if modifiers.command => return true,
            Event::Key {
                key,
                pressed: false,
                ..
            } => (name_of(key).map(|name| format!("kup {name}")), false),
            // Any other key comes again as text, with the sign that it has on this keyboard.
            Event::Key { key, modifiers, .. } => {
                let name = name_of(key)
                    .filter(|name| name.len() > 1 || modifiers.ctrl || modifiers.command);
                (
                    name.map(|name| format!("key {name} {}", spelt(modifiers))),
                    false,
                )
            }
            Event::Text(ref text) => (text.parse().ok().and_then(typed), false),
            Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            } => {
                let name = match button {
                    PointerButton::Primary => "left",
                    PointerButton::Secondary => "right",
                    _ => "middle",
                };
                let is_click = pressed && canvas.is_at(context, pos);
                if is_click {
                    let how = format!("{name} {}", spelt(modifiers));
                    commands.push(ScriptCommand::Click(canvas.pixel_at(pos), how));
                }
                (
                    (!pressed).then(|| format!("mup {name}")),
                    !is_click || button != PointerButton::Primary,
                )
            }
            _ => return true,
        };
        commands.extend(text.map(ScriptCommand::Event));
        stays
    });
    context.input_mut(|input| input.events = events);
    commands.into_iter().map(UiRequest::from).collect()
}

fn typed(sign: char) -> Option<String> {
    let modifiers = if sign.is_ascii_uppercase() {
        "shift"
    } else {
        "none"
    };
    sign.is_ascii_graphic()
        .then(|| format!("key {} {modifiers}", sign.to_ascii_lowercase()))
}

fn name_of(key: Key) -> Option<String> {
    use Key::*;
    let name = match key {
        Enter => "return",
        Backspace => "delete",
        Space | Home | End | PageUp | PageDown | Insert | Delete | Tab => key.name(),
        ArrowLeft | ArrowRight | ArrowUp | ArrowDown => key.name(),
        Minus => "-",
        _ if (F1..=F24).contains(&key) => key.name(),
        _ => Some(key.symbol_or_name()).filter(|sign| sign.len() == 1)?,
    };
    Some(name.to_ascii_lowercase())
}

fn spelt(modifiers: Modifiers) -> String {
    let all = [
        ("alt", modifiers.alt),
        ("cmd", modifiers.mac_cmd),
        ("ctrl", modifiers.ctrl),
        ("shift", modifiers.shift),
    ];
    let held: String = all
        .into_iter()
        .filter_map(|(name, is_held)| is_held.then_some(name))
        .collect();
    if held.is_empty() {
        "none".to_owned()
    } else {
        held
    }
}
