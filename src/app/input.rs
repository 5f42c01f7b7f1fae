//! Turns keys and the pointer into intents, in the order in which they happened.

use egui::{
    Context, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Popup, Pos2,
    Vec2,
};

use super::actions::{Action, Intent, Shortcut, Table};
use super::canvas::Canvas;
use super::worker::Request;
use crate::game::Command;

const ZOOM_PER_NOTCH: f64 = 1.25;
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct Input {
    /// The button that went down on the board, and owns the pointer until it comes up.
    held: Option<PointerButton>,
    /// Where the pointer is, if it is over the board.
    over_board: Option<Pos2>,
}

/// Which keys are the board's, and not those of a control that has the focus.
#[derive(Clone, Copy)]
struct Focus {
    is_typing: bool,
    is_on_control: bool,
}

impl Focus {
    fn leaves(self, key: Key, modifiers: Modifiers) -> bool {
        use Key::*;
        let edits_text = matches!(
            key,
            A | K | Y | Z | ArrowLeft | ArrowRight | ArrowUp | ArrowDown
        );
        let works_controls = matches!(
            key,
            Enter | Space | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown
        );
        match key {
            F1 | F11 => true,
            _ if modifiers.command => !(self.is_typing && edits_text),
            _ => !(self.is_typing || self.is_on_control && works_controls),
        }
    }
}

impl Input {
    /// Reads this frame's events, and takes away the keys that it used.
    pub(super) fn read(
        &mut self,
        context: &Context,
        table: &Table,
        canvas: &Canvas,
    ) -> Vec<Intent> {
        let menu_is_open = Popup::is_any_open(context);
        let is_on_control = menu_is_open || context.memory(|memory| memory.focused().is_some());
        let mut focus = Focus {
            is_typing: context.text_edit_focused(),
            is_on_control,
        };
        let mut intents = Vec::new();
        let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            if let Some(command) = self.read_pointer(event, canvas, |at| {
                !menu_is_open && canvas.is_at(context, at)
            }) {
                if matches!(command, Command::Press(_)) {
                    context.memory_mut(|memory| memory.stop_text_input());
                    focus = Focus {
                        is_typing: false,
                        is_on_control: false,
                    };
                }
                intents.push(command.into());
            }
            let Some(meant) = read_key(event, table, focus) else {
                return true;
            };
            intents.extend(meant);
            false
        });
        context.input_mut(|input| input.events = events);
        intents
    }

    fn read_pointer(
        &mut self,
        event: &Event,
        canvas: &Canvas,
        is_on_board: impl Fn(Pos2) -> bool,
    ) -> Option<Command> {
        match *event {
            Event::PointerMoved(at) if self.held.is_some() || is_on_board(at) => {
                self.over_board = Some(at);
                Some(Command::Point(canvas.pixel_at(at)))
            }
            Event::PointerMoved(_) | Event::PointerGone if self.held.is_none() => {
                self.over_board.take().map(|_| Command::Leave)
            }
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                ..
            } if is_on_board(pos) => {
                self.held = Some(button);
                Some(if button == PointerButton::Primary {
                    Command::Press
                } else {
                    Command::Grab
                }(canvas.pixel_at(pos)))
            }
            Event::PointerButton {
                button,
                pressed: false,
                ..
            } => self
                .held
                .take_if(|held| *held == button)
                .map(|_| Command::Release),
            // The release may go to another window.
            Event::WindowFocused(false) => self.held.take().map(|_| Command::Release),
            Event::Zoom(factor) => Some(Command::Zoom(
                factor.into(),
                Some(canvas.pixel_at(self.over_board?)),
            )),
            Event::MouseWheel {
                unit,
                delta,
                source,
                modifiers,
                ..
            } => {
                let about = canvas.pixel_at(self.over_board?);
                let points = if unit == MouseWheelUnit::Point {
                    delta
                } else {
                    delta * POINTS_PER_NOTCH
                };
                let is_wheel = source == MouseWheelSource::Wheel
                    || source == MouseWheelSource::Unknown && unit != MouseWheelUnit::Point;
                Some(if modifiers.command || is_wheel && delta.x == 0.0 {
                    Command::Zoom(
                        ZOOM_PER_NOTCH.powf((points.y / POINTS_PER_NOTCH).into()),
                        Some(about),
                    )
                } else {
                    let Vec2 { x, y } = points * canvas.scale();
                    Command::Pan(x.into(), y.into())
                })
            }
            _ => None,
        }
    }
}

/// None if the event is not the board's. Some(None) if it is, but asks for nothing.
fn read_key(event: &Event, table: &Table, focus: Focus) -> Option<Option<Intent>> {
    let find = |matches: &dyn Fn(&Shortcut) -> bool| -> Option<&Action> {
        table
            .actions()
            .into_iter()
            .find(|action| action.shortcuts.iter().any(matches))
    };
    // An action that looks disabled is sent too: the game may be ahead of the menus, and answers.
    match event {
        &Event::Key {
            key,
            modifiers,
            pressed: true,
            repeat,
            ..
        } if focus.leaves(key, modifiers) => {
            let action = find(
                &|shortcut| matches!(shortcut, Shortcut::Keys(keys) if keys.logical_key == key && modifiers.matches_exact(keys.modifiers)),
            )?;
            Some((action.repeats || !repeat).then(|| action.intent.clone()))
        }
        _ if focus.is_typing => None,
        Event::Text(text) => {
            let symbol = Shortcut::Symbol(text.parse().ok()?);
            Some(Some(find(&|shortcut| *shortcut == symbol)?.intent.clone()))
        }
        Event::Copy => Some(Some(Command::Copy.into())),
        Event::Cut => Some(Some(Command::Cut.into())),
        Event::Paste(text) => Some(Some(Request::Paste(text.clone()).into())),
        _ => None,
    }
}
