//! Turns keys and the pointer into intents, in the order in which they happened.

use egui::{Context, Event, Key, Modifiers, PointerButton, Popup};

use super::actions::{Action, Intent, Table};
use super::canvas::Canvas;
use crate::game::Command;

/// Reads this frame's events, and takes away the keys that it used.
pub(super) fn read(context: &Context, table: &Table, canvas: &Canvas) -> Vec<Intent> {
    let menu_is_open = Popup::is_any_open(context);
    let plain_keys_are_free = !menu_is_open && context.memory(|memory| memory.focused().is_none());
    let mut intents = Vec::new();
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| match *event {
        Event::Key { key, modifiers, pressed: true, repeat, .. }
            if modifiers.command || key == Key::F11 || plain_keys_are_free =>
        {
            let Some(action) = action_for(table, key, modifiers) else { return true };
            if action.enabled && (action.repeats || !repeat) {
                intents.push(action.intent.clone());
            }
            false
        }
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
            if !menu_is_open && canvas.is_at(context, pos) {
                intents.push(Command::Press(canvas.pixel_at(pos)).into());
            }
            true
        }
        _ => true,
    });
    context.input_mut(|input| input.events = events);
    intents
}

fn action_for(table: &Table, key: Key, modifiers: Modifiers) -> Option<&Action> {
    table.actions().into_iter().find(|action| {
        action
            .shortcuts
            .iter()
            .any(|shortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers))
    })
}
